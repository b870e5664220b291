import type { Interval } from '../../base/statistics/intervals'
import type { EvaluationRef, Problem } from './report'
import type { SliceBefore, SliceRef } from './slices'

export type CheckKind = 'assertion' | 'score'

export const GATE_MODES = ['cases', 'average'] as const
/** `'average'` lets single cases get worse, as long as no average falls. */
export type GateMode = (typeof GATE_MODES)[number]

export const CHANGES = ['regressed', 'unchanged', 'improved'] as const
export type Change = (typeof CHANGES)[number]

/** The least even drop, as a share of the mean, that the gate catches four times in five. 1 if there is none. */
export interface Detectable {
  drop: number
  moreCases: { cases: number; drop: number }
  moreRepeats: { repeat: number; drop: number }
  /** No two trials of the same code disagreed, so no noise was seen. */
  steady?: true
}

export const GATE_NOTE_KINDS = ['drift', 'doubt', 'looked-again', 'renamed', 'not-compared'] as const

/** Something that the gate found, and that is not red. */
export interface GateNote extends Omit<Problem, 'code' | 'accept'> {
  kind: (typeof GATE_NOTE_KINDS)[number]
}

/** One check, over the cases that both sides have. */
export interface CheckComparison {
  name: string
  kind: CheckKind
  direction?: 'higher' | 'lower'
  cases: number
  before: number
  after: number
  /** For `after - before`. */
  interval?: Interval
  /** The chance of a change this bad, or worse, from noise alone. Not corrected for the number of checks. */
  pValue: number
  verdict: Change
  /** It fell by too much to dismiss, and by too little to be red. */
  inDoubt?: true
  /** It is worse than the baseline, and so is the old code. */
  drift?: true
  /** The old code's mean, if it was asked, and the chance that noise alone puts the new code this far behind it. */
  old?: { mean: number; pValue: number }
  detectable?: Detectable
}

export interface CaseRef {
  id: string
  name: string
}

export const SUSPICIONS = ['confirmed', 'unconfirmed', 'cleared', 'drift'] as const

export interface CaseChange extends CaseRef {
  check: string
  kind: CheckKind
  before: number
  after: number
  confirmed: boolean
  /** Its input, expected value or metadata changed too. */
  edited?: true
  /** Absent if the change was too small or too usual to re-run. */
  suspicion?: (typeof SUSPICIONS)[number]
}

export interface EvaluationComparison {
  verdict: Change
  checks: CheckComparison[]
  cases: {
    /** The surest and largest changes come first. */
    worse: CaseChange[]
    better: CaseChange[]
    added: CaseRef[]
    removed: CaseRef[]
    edited: CaseRef[]
  }
  /** The rules that fired. */
  findings: Problem[]
  /** Ids of the cases that make the verdict red. */
  blamed: string[]
  /** Suspects that were not re-run to the end, and do not count. */
  unconfirmed: CaseRef[]
  notes?: GateNote[]
  /** The slices of which the baseline has a case. */
  slices?: (SliceRef & { baseline: SliceBefore })[]
}

export interface MissingEvaluation extends EvaluationRef {
  cases: CaseRef[]
  /** A filter left the evaluation out, and only these cases of it are gone. */
  partly?: true
}

export interface GateResult {
  verdict: Change
  mode: GateMode
  /** The baseline's evaluations that the run lacks. */
  missing: MissingEvaluation[]
  notes?: GateNote[]
  /** Neither side has repeats or re-runs, so noise cannot be told from change. */
  singleRuns: boolean
}

/** What the gate says of a run, with one comparison per evaluation in order. */
export interface Comparison extends GateResult {
  evaluations: EvaluationComparison[]
}
