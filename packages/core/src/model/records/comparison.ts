import type { Interval } from '../../base/statistics/intervals'
import type { EvaluationRef, Problem } from './report'
import type { SliceBefore, SliceRef } from './slices'

export type CheckKind = 'assertion' | 'score'

export const GATE_MODES = ['cases', 'average'] as const
/** `'average'` lets single cases get worse, as long as no average falls. */
export type GateMode = (typeof GATE_MODES)[number]

export const CHANGES = ['regressed', 'unchanged', 'improved'] as const
export type Change = (typeof CHANGES)[number]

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
}

export interface CaseRef {
  id: string
  name: string
}

export const SUSPICIONS = ['confirmed', 'unconfirmed', 'cleared'] as const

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
  /** Neither side has repeats or re-runs, so noise cannot be told from change. */
  singleRuns: boolean
}

/** What the gate says of a run, with one comparison per evaluation in order. */
export interface Comparison extends GateResult {
  evaluations: EvaluationComparison[]
}
