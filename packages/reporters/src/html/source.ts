import type {
  Bin,
  CaseReport,
  CheckComparison,
  EvaluationRef,
  EvaluationReport,
  Json,
  Report,
  Summary,
} from '@evals/core'
import type { Move } from '../account/cases'
import type { Account, CaseAccount, EvaluationAccount } from '../account/types'

/** All that the page can ask of a run. Every question and answer is plain JSON, so a server can stand between. */
export interface RunSource {
  overview(): Promise<RunOverview>
  rows(query: RowQuery): Promise<RowPage>
  /** `null` if the run does not have the case, or not yet. */
  case(query: CaseQuery): Promise<CaseDetail | null>
}

/** How an address or a query names an evaluation. */
export function keyOf({ file, name }: EvaluationRef): string {
  return `${file} > ${name}`
}

/** Its size does not grow with the number of cases. */
export interface RunOverview extends Pick<Report, 'id' | 'startedAt' | 'commit' | 'origin' | 'variants'> {
  account: Omit<Account, 'evaluations'>
  /** How many of the run's own causes `account` has no room for. */
  moreCauses: number
  evaluations: EvaluationOverview[]
  /** Set by `evals view` while the run goes on. */
  running?: boolean
}

type PerCase =
  'cases' | 'comparison' | 'problems' | 'errors' | 'skipped' | 'evaluatorsByCase' | 'summary' | 'slices'

export interface EvaluationOverview extends Omit<EvaluationReport, PerCase> {
  account: EvaluationAccount
  /** Its `labels` are empty, since every case may have a value of its own. */
  summary: Summary
  /** Against the baseline or the compared run. */
  checks: CheckComparison[]
  scores: ScoreOverview[]
  labels: (Tally & { name: string })[]
  tags: Tally
}

export interface ScoreOverview {
  name: string
  isLowerBetter: boolean
  bins: Bin[]
}

/** The commonest values, with the number of cases that have each. */
export interface Tally {
  values: [value: string, cases: number][]
  /** How many rarer values there are. */
  more: number
}

/** All that filters, sorts and counts need of a case. */
export interface CaseEntry extends CaseAccount {
  passRate: number | null
  /** Means over its trials. */
  scores: Record<string, number>
  durationMs: number
  /** Each as `name: value`. */
  labels?: string[]
  tags?: string[]
  /** The names of its other slices. */
  slices?: string[]
  /** What the first cause that names it says of it. */
  note?: string
  /** Against the baseline or the compared run. */
  moves?: Move[]
}

export interface WholeCase extends CaseReport {
  /** The output of the old code or the compared run, if that differs. */
  before?: Json
}

export interface CaseTable {
  entries: readonly CaseEntry[]
  /** The only way to outputs, which may be on disk. A skipped case has nothing to read. */
  read(index: number): WholeCase | undefined
}

/** What `createSource` answers from: a table per evaluation, in the overview's order. */
export interface PageRun {
  overview: RunOverview
  tables: CaseTable[]
}

/** A run as the HTML report holds it. */
export interface EmbeddedRun {
  overview: RunOverview
  tables: { entries: readonly CaseEntry[]; cases: WholeCase[] }[]
}

export interface Selection {
  /** A state, a mark, or among variants `behind` or `ahead`. */
  show?: string
  search?: string
  tag?: string
  slice?: string
  label?: string
  /** An index into the evaluation's causes. */
  cause?: string
  /** `name`, `status`, `duration` or `score:<name>`, with a `-` in front for the reverse. */
  sort?: string
  /** The variant to compare with. Without it, whichever of the others did best on each case. */
  versus?: string
  /** The score to compare variants by. Without it, the pass rate, or else the first score. */
  by?: string
}

export interface RowQuery extends Selection {
  evaluation: string
  offset: number
  limit: number
  /** The id of a case whose position is wanted. */
  locate?: string
}

export interface Row extends CaseEntry {
  /** These three are a short line each. */
  input: string
  output: string
  why: string
  standing?: Standing
  /** How the evaluation's other variants did on it. */
  rivals: { name: string; entry?: CaseEntry }[]
}

export type Standing = 'behind' | 'ahead'

export interface RowPage {
  offset: number
  rows: Row[]
  /** How many cases the query selects. */
  total: number
  /** How many each value of `show` would select. All are under `''`. */
  counts: Record<string, number>
  /** Of `locate` among the selected cases, or -1. */
  position: number
}

export interface CaseQuery {
  evaluation: string
  id: string
}

export interface CaseDetail {
  entry: CaseEntry
  whole?: WholeCase
  /** The first variant, if this one's outputs were judged against it. Its outputs are by trial number. */
  against?: { name: string; evaluation: string; outputs: Record<number, Json | undefined> }
  /** Every variant's go at it, this one's included. */
  variants: (Pick<CaseReport, 'media'> & {
    name: string
    evaluation: string
    entry?: CaseEntry
    output?: Json
    error?: string
  })[]
}
