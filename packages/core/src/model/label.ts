import type { Json } from '../base/values/json'
import type { CaseInfo, EvaluationRef } from './records/report'
import type { TrialResult } from './records/trial-result'

export const LABELS = ['pass', 'fail'] as const
export type Label = (typeof LABELS)[number]

/** One output, with all that is needed to judge it again when its run is gone. */
export interface Subject extends Pick<TrialResult, 'retrieval' | 'toolCalls'> {
  /** A hash of the evaluation, the case and the output. */
  id: string
  evaluation: EvaluationRef
  case: Omit<CaseInfo, 'fingerprint' | 'position'>
  output?: Json
  run: string
  /** What each assertion said of it in that run. `judge` changes with the evaluator's model, prompt and options. */
  verdicts: Record<string, { pass: boolean; judge: string }>
}

export interface Answer {
  /** `null` takes the person's earlier answer back. */
  label: Label | null
  note?: string
  by: string
  /** The evaluators' verdicts were not shown. */
  blind: boolean
}

/** Never changed once written: a later record by the same person takes its place. */
export interface LabelRecord extends Subject, Answer {
  at: string
}

/** What people said of a case's stored output. Its evaluators are then what is under test. */
export interface CaseLabel {
  label: Label
  note?: string
}

/** The key of such a case's metadata that repeats its label, for report evaluators and slices. */
export const LABEL_KEY = 'humanLabel'

/** The assertion that a judge said what people said. */
export const agreesName = (result: string): string => `${result} agrees`
