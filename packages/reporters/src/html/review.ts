import type { CaseInfo, Json } from '@evals/core'

// What the review page and the server of `evals view` say to each other.

/** `evaluation` is `keyOf` its file and name. */
export interface ReviewPlace {
  run: string
  evaluation: string
}

/** An output to label. It says nothing of what the evaluators made of it. */
export interface ReviewItem extends Pick<CaseInfo, 'name' | 'input' | 'expected' | 'media' | 'conversation'> {
  id: string
  output?: Json
  retrieval?: string[]
}

export interface ReviewQueue {
  name: string
  /** The dataset to offer for a golden. */
  dataset: string
  by: string
  /** The first that still needs a label, from the position that was asked for. */
  next: (ReviewItem & { position: number }) | null
  done: number
  total: number
  /** How many labels of the random sample there are, and how many a corrected pass rate needs. */
  sampled: number
  needed: number
}

export interface LabelRequest extends ReviewPlace {
  /** The output's id. */
  output: string
  /** `null` takes an answer back. */
  label: 'pass' | 'fail' | null
  note?: string
  /** The page showed no verdict. */
  blind: boolean
}

export interface LabelReply {
  verdicts: { result: string; pass: boolean; reason?: string }[]
}

export interface GoldenRequest extends ReviewPlace {
  output: string
  dataset: string
  expected: Json
}

export interface GoldenReply {
  outcome: 'added' | 'updated'
}

/** What people have said of one trial's output. */
export interface TrialLabels {
  dataset: string
  by: string
  /** `null` if the task failed. */
  item: ReviewItem | null
  answers: { by: string; label: 'pass' | 'fail'; note?: string }[]
}
