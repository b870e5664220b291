import type { ErrorRecord, EvaluationRef, EvaluationReport, Problem, TrialResult } from '@evals/core'

// What a reader must know of a run, as plain JSON. Text may quote users and models: it is not yet safe to show.

export type Verdict = EvaluationReport['status']

/** `'scored'`: it has only scores or labels, so it has passed nothing. */
export type CaseState = TrialResult['status'] | 'scored' | 'skipped'

/** What else is true of a case. `CASE_MARKS` says what each means. */
export type CaseMark =
  | 'regressed'
  | 'worse'
  | 'drift'
  | 'noise'
  | 'unconfirmed'
  | 'improved'
  | 'new'
  | 'edited'
  | 'known-failure'
  | 'allowed'
  | 'flaky'
  | 'disagreed'
  | 'won'
  | 'lost'
  | 'tied'
  | 'unjudged'
  | 'flipped'

export interface CaseMention {
  id: string
  name: string
  /** The trial that shows it, as an index into `[...runs, ...reruns]`. Absent if the case did not run. */
  trial?: number
  /** Such as `correct 100.0% → 0.0%`. */
  note?: string
}

/** One thing to tell the reader. Every reporter shows any kind, so a new one is added in the account alone. */
export interface Statement<Kind extends string = string> {
  kind: Kind
  /** A few words, none of them the user's. */
  title: string
  sentence: string
  /** The sentence holds none of the user's text, so it needs no quoting. */
  isOwnWords?: true
  /** What it says in a few words beside its title, in a list of totals. */
  brief?: string
  /** A command that completes the sentence. */
  command?: string
  /** Lines to show below the sentence. */
  details: string[]
  /** The first few of `cases`, a line each, for a reporter that cannot link to them. */
  caseLines: string[]
  /** The gravest first. */
  cases: CaseMention[]
  /** How many there are, even if `outline` has cut `cases` short. */
  caseCount: number
  /** The evaluation that a statement of the whole run is about. */
  about?: EvaluationRef
  error?: ErrorRecord
}

/** A reason why a run or an evaluation did not pass. */
export type Cause = Statement<Problem['code'] | 'run-error' | 'interrupted' | 'pairwise-failed'>

/** Something worth knowing, which fails nothing. */
export type Note = Statement

export interface Figure {
  kind: string
  label: string
  value: string
  /** How it reads within a line, if it belongs in the evaluation's one-line verdict. */
  phrase?: string
}

export interface CaseAccount {
  id: string
  name: string
  /** That of its worst trial. */
  state: CaseState
  marks: readonly CaseMark[]
  /** The causes that name it, as indexes into its evaluation's `causes`. */
  causes: readonly number[]
  /** The trial to open first, as an index into `[...runs, ...reruns]`. */
  trial: number
}

/** Results by slice, the worst first. */
export interface SliceTable {
  columns: string[]
  /** A cell is a value and then what qualifies it, or empty. The values are all our own words. */
  rows: { name: string; isTag: boolean; missed: boolean; cells: string[][] }[]
  /** How many there are, even if `outline` has cut `rows` short. */
  count: number
}

export interface EvaluationAccount extends EvaluationRef {
  /** `file › name`. */
  label: string
  verdict: Verdict
  /** Such as `286 of 1,319 passed (21.7%)`. */
  passCount: string
  figures: Figure[]
  slices?: SliceTable
  causes: Cause[]
  notes: Note[]
  leftOut: Note[]
  /** Only some of its cases ran. */
  isPartial: boolean
  states: Record<CaseState, number>
  marks: Partial<Record<CaseMark, number>>
  /** In the order of the report's cases, and then the skipped ones. */
  cases: CaseAccount[]
  /** The cases that need a look, the gravest first, as indexes into `cases`. A known failure is not among them. */
  troubled: number[]
}

export interface Count {
  /** A verdict, a case's state, or `'failed but allowed'`. */
  label: string
  count: number
}

export interface Account {
  /** `'ungated'` if it passed and nothing in it could have failed. */
  verdict: Verdict
  /** Such as `Failed`, or `Passed, with some left out`. */
  headline: string
  /** Something was left out, so a pass says nothing of the whole suite. */
  isPartial: boolean
  /** Those that belong to no evaluation that ran. */
  causes: Cause[]
  leftOut: Note[]
  notes: Note[]
  /** What the run was compared with, and the gate's word on it. */
  baseline?: { label: 'Baseline' | 'Against'; file: string; verdict: string }
  /** In the report's order. */
  evaluations: EvaluationAccount[]
  /** Without those that are 0, the gravest first. */
  counts: { evaluations: Count[]; cases: Count[] }
  totals: Figure[]
}
