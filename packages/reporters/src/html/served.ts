// What `evals view` tells its page, besides the run on show.
import type { CaseInfo, EvaluationRef, Json, OutputSource, RunInfo, Status, TrialResult } from '@evals/core'
import type { LiveContext } from './live'
import type { RunOverview } from './source'

/** All that is known of a run from its first line. */
export type RunHead = Pick<RunInfo, 'id' | 'startedAt' | 'commit' | 'origin' | 'shard'>

export interface EvaluationSummary extends EvaluationRef {
  /** Only some of its cases ran. */
  isPart: boolean
  source: OutputSource
  runs: number
  passed: number
  errored: number
  /** Of the trials that did not error, since an outage says nothing of quality. */
  passRate: number | null
  scores: { name: string; mean: number; isLowerBetter: boolean }[]
  /** Some trial failed only by what the other cases show of a check, so one case cannot be read alone. */
  isInterdependent: boolean
}

/** A stored run, in a size that does not grow with its cases. */
export interface RunSummary extends RunHead {
  status: Status | 'running' | 'damaged' | 'unreadable'
  /** Why it cannot be read. */
  problem?: string
  /** It has a sound result for all that it was asked, and is no shard. */
  isComplete: boolean
  /** It stands for only part of the suite. */
  isPart: boolean
  evaluations: EvaluationSummary[]
}

export interface ViewerState {
  project: string
  latest?: string
  /** It changes whenever a run is added, pruned or finished. */
  listRevision: string
  /** Of the run that was asked about, or else the latest. */
  run?: { id: string; revision: string }
  /** Set if there are live calls. It changes with each. */
  live?: string
}

/** What the run on show is, and what it is shown with. */
export interface RunContext {
  head: RunHead
  against?: RunHead
  outputsFrom?: OutputSource
  /** In watch mode, how many evaluations are from earlier saves. `'lost'` if those can no longer be read. */
  carried: number | 'lost'
  live?: LiveContext
}

export interface ServedOverview {
  overview: RunOverview
  context: RunContext
}

export interface RunList {
  total: number
  /** How many runs have yet to be read. They are missing from the list and the charts until then. */
  unread: number
  runs: RunSummary[]
  histories: EvaluationHistory[]
}

/** One state of the code, and how an evaluation did on it. */
export interface HistoryPoint extends Pick<
  EvaluationSummary,
  'source' | 'runs' | 'errored' | 'passRate' | 'scores'
> {
  run: string
  /** How `run` came by outputs of the `source`, if it did not make them all itself. */
  carried?: 'rescored' | 'resumed'
  /** How many earlier saves it stands in for. */
  saves: number
}

/** A measure that is worse today than it once was, and the step at which it lost the most. */
export interface Fall {
  /** A score's name. Absent for the pass rate. */
  score?: string
  before: number
  after: number
  from: HistoryPoint
  to: HistoryPoint
}

export interface EvaluationHistory extends EvaluationRef {
  /** In the order of their commits. */
  points: HistoryPoint[]
  /** How many points come before these. */
  earlier: number
  falls: Fall[]
}

/** A case's result at one point, and at those after it that gave the same. */
export interface CaseStretch {
  first: HistoryPoint
  last: HistoryPoint
  count: number
  status: TrialResult['status'] | 'scored'
  passed: number
  trials: number
  /** Of the gravest trial. */
  output?: Json
  media?: CaseInfo['media']
  error?: string
  scores: Record<string, number>
  /** Its input, expected value or metadata is not what it was in the stretch before. */
  isEdited: boolean
}

export interface CaseHistory {
  /** Oldest first. */
  stretches: CaseStretch[]
  /** The stretches between which it stopped passing, or else `score` got worse. */
  turn?: { from: number; to: number; score?: string }
  /** How many earlier points were not looked at. */
  earlier: number
}
