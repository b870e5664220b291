import type { Analysed } from './analysis'
import type { EvaluationComparison } from './comparison'
import type { ErrorRecord } from './error-record'
import type { Spending, Waiting } from './pacing'
import type { JudgedPair } from './pairwise'
import type { CaseInfo, EvaluationInfo, EvaluationRef, GateReport, RunInfo } from './report'
import type { CallCounts, TrialResult } from './trial-result'

export const JOURNAL_FORMAT_VERSION = 2

/**
 * Everything that happens in a run; a journal has one per line.
 * `evaluation` is a position among the `planned` events, which come in path order.
 */
export type RunEvent =
  | { type: 'started'; formatVersion: number; run: RunInfo; skipped: EvaluationRef[] }
  | { type: 'planned'; info: EvaluationInfo; cases: CaseInfo[] }
  | { type: 'result'; evaluation: number; caseId: string; run: TrialResult }
  | { type: 'rerun'; evaluation: number; caseId: string; run: TrialResult }
  | { type: 'judged'; evaluation: number; caseId: string; pair: JudgedPair }
  | ({ type: 'analysed'; evaluation: number } & Analysed)
  | ({ type: 'compared' } & Compared)
  | { type: 'error'; evaluation?: number; error: ErrorRecord }
  /** Calls wait for this host's rate limit, or without it no longer do. No journal keeps this. */
  | { type: 'waiting'; host?: string }
  /** The gate asks for that many more trials. `why` completes "Running again, …". No journal keeps this. */
  | { type: 'asking'; why: string; trials: number }
  | {
      type: 'finished'
      durationMs: number
      interrupted: boolean
      calls: CallCounts
      spent?: Spending
      waited?: Waiting
    }

/** What the gate said, with a comparison per evaluation in order. */
export interface Compared {
  gate: GateReport
  comparisons: EvaluationComparison[]
}
