import type { Interval } from '../../base/statistics/intervals'
import type { TrialUsage } from './usage'

export interface Mean {
  /** Each case's trials are averaged first, so every case weighs the same. */
  mean: number
  /** The trials that had a value. */
  count: number
  /** For a score with two cases or more. It counts cases, not repeats. */
  interval?: Interval
}

export interface AssertionSummary {
  passed: number
  /** The trials that had this assertion, and every errored or unchecked trial. */
  count: number
  passRate: number
}

export interface Summary {
  cases: number
  runs: number
  passed: number
  failed: number
  errored: number
  /** Trials on which no evaluator gave a result. They count against the pass rate. */
  unchecked: number
  /** Trials among `passed` that had only scores or labels. They are left out of the pass rate. */
  scored: number
  flaky: number
  retries: number
  /** `null` if there is no assertion to pass. */
  passRate: number | null
  /** It counts cases, not repeats. */
  passRateInterval?: Interval
  /** With repeats, by k: the chance that at least one of k trials of a case passes. */
  passAtK?: Record<string, number>
  /** With repeats, by k: the chance that all of k trials of a case pass. */
  passPowK?: Record<string, number>
  /** The evaluators that gave no result on any trial. */
  silent?: string[]
  assertions: Record<string, AssertionSummary>
  scores: Record<string, Mean>
  /** By label name, the share of each value. */
  labels: Record<string, Record<string, number>>
  metrics: Record<string, Mean>
  /** In all, re-runs and pairwise judges included. */
  usage?: TrialUsage
  durationMs: number
  totalDurationMs: number
}
