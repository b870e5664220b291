import type { Json } from '../../base/values/json'
import type { Media } from '../media'
import type { Threshold } from '../settings'
import type { WithoutContent } from '../trace'
import type { Analysis, HeldFigure } from './analysis'
import type { EvaluationComparison, GateResult } from './comparison'
import type { ErrorRecord } from './error-record'
import type { LabelCheck } from './labels'
import type { Origin, OutputSource } from './origin'
import type { Spending, Waiting } from './pacing'
import type { JudgedPair, PairwiseResult } from './pairwise'
import type { Changed, Sample } from './selection'
import type { Slice } from './slices'
import type { Summary } from './summary'
import type { CallCounts, TrialResult } from './trial-result'
import type { VariantGroup } from './variants'

export const REPORT_FORMAT_VERSION = 2

/** An evaluator's type, and its arguments as a dataset file spells them. A plain function has only its name. */
export interface EvaluatorSource {
  name: string
  arguments?: Record<string, Json>
}

export interface CaseInfo {
  id: string
  name: string
  /** A hash of input, expected value and metadata: it changes when the case is edited. */
  fingerprint: string
  input?: Json
  expected?: Json
  metadata?: Json
  tags?: string[]
  /** Its input is a scenario, and a trial's output is the turns. */
  conversation?: true
  /** What the placeholders in its text stand for. */
  media?: Record<string, Media>
  /** In a shard: its place among all the evaluation's cases, so that a merge can restore the order. */
  position?: number
}

export interface CaseReport extends CaseInfo {
  /** `null` if every trial had only scores or labels. */
  passRate: number | null
  /** Some trials passed and others did not. */
  flaky: boolean
  runs: TrialResult[]
  /** Those that the gate asked for. They are in no figure of the summary but its usage. */
  reruns?: TrialResult[]
  /** The same of the old code, with `--against`. */
  oldRuns?: TrialResult[]
  /** Its outputs as judged against the first variant's. */
  pairs?: JudgedPair[]
}

export const PROBLEM_CODES = [
  'errors',
  'assertions',
  'no-result',
  'threshold',
  'unchecked',
  'incomplete',
  'case-worse',
  'average-fell',
  'new-case-fails',
  'went-unchecked',
] as const

/** One reason why an evaluation did not pass. */
export interface Problem {
  code: (typeof PROBLEM_CODES)[number]
  message: string
  /** The cases behind it, a line each. */
  details?: string[]
  /** The ids of all those cases, where their own results do not tell. */
  cases?: string[]
  /** The assertion or score that it is about. */
  check?: string
  /** Whether `--update-baseline` or the cheaper `--sync-baseline` accepts it. */
  accept?: 'update' | 'sync'
}

export type Status = 'passed' | 'failed' | 'error' | 'interrupted'

/** What is known of an evaluation before it runs. */
export interface EvaluationInfo {
  file: string
  name: string
  /** If it is one variant of an evaluation, whose name is `of`. */
  variant?: { of: string; name: string }
  dataset: string
  /** For goldens: the version that ran, and how many were left out as not finalized. */
  datasetVersion?: string
  unfinalized?: number
  withoutContent?: WithoutContent
  taskName: string
  /** What gave each result, under the result's name unless the trial's `sources` has another key. */
  evaluators?: Record<string, EvaluatorSource>
  /** The same for the evaluators that are a case's own, by its id. */
  evaluatorsByCase?: Record<string, Record<string, EvaluatorSource>>
  hasReportEvaluators?: true
  /** Its cases are outputs that people labelled, so what it tests is its evaluators. */
  ofLabels?: true
  /** The metadata keys that it is sliced by. */
  sliceKeys?: string[]
  /** The names of its pairwise judges. */
  comparisons?: string[]
  /** It is a stored run's, which `evals compare` lays beside another. Its own results have had their verdict. */
  onlyCompared?: true
  /** Set if its outputs were rescored or resumed from an earlier run. */
  outputsFrom?: OutputSource
  metadata?: Json
  repeat: number
  threshold?: Threshold
  /** Ids of the cases marked `skip`. */
  skipped: string[]
  /** A filter or `only` left some of its cases out. */
  filtered: boolean
  /** Where `evaluate` is called. */
  line?: number
  /** What the run does with a baseline. If anything, a failed assertion alone does not fail it. */
  baseline?: 'compare' | 'update' | 'sync'
  /** The checks that returned booleans when the baseline was recorded. */
  booleanChecks?: string[]
  /** The `CI` variable was set, so it is an error if nothing could fail. */
  inCI?: true
}

export interface EvaluationReport extends EvaluationInfo {
  /** `'ungated'`: it has scores or labels, but nothing that could fail. */
  status: Status | 'ungated'
  problems: Problem[]
  /** Errors outside any case, from `afterAll` and report evaluators. */
  errors: ErrorRecord[]
  /** Trials that were planned and never finished. */
  notRun: number
  summary: Summary
  comparison?: EvaluationComparison
  /** What its report evaluators gave. */
  analyses?: Analysis[]
  /** Those of their figures that the threshold names. */
  figures?: HeldFigure[]
  /** Its results by tag and by each of `sliceKeys`, the worst first. */
  slices?: Slice[]
  /** How its outputs compare with the first variant's. */
  pairwise?: PairwiseResult[]
  /** What people's labels say of its outputs. */
  labelled?: LabelCheck
  cases: CaseReport[]
}

export interface EvaluationRef {
  file: string
  name: string
}

/** What a filtered run was asked for. Anything within it that the run neither has nor left out does not exist. */
export interface Scope {
  /** A file is within it if there are none, or if it lies under a `path` or its lower-case path contains a `text`. */
  filters: { path: string; text: string }[]
  /** If given, the only files within it. */
  paths?: string[]
  /** The ids of the cases in those files that were left out. */
  leftOut: (EvaluationRef & { cases: string[] })[]
}

export interface RunInfo {
  id: string
  startedAt: string
  /** A filter or `only` left something out. */
  filtered: boolean
  scope?: Scope
  changed?: Changed
  /** Set if `--sample` left a case out. */
  sample?: Sample
  /** The git commit that was checked out. */
  commit?: string
  /** Unknown for a run that release 0.1.0 made. */
  origin?: Origin
  /** `suite` is a hash of all that the shards share out, and must be the same in each. */
  shard?: { index: number; count: number; suite: string }
}

export interface GateReport extends GateResult {
  /** The file that the run was compared with, and a hash of its values. With none, the ref and its commit. */
  baseline: string
  baselineHash: string
  /** What `--against` named. `alone` if there was no baseline. */
  against?: { ref: string; commit: string; alone?: true }
  /** The command that accepts what the gate found. */
  acceptWith?: string
}

export interface Report extends RunInfo {
  formatVersion: typeof REPORT_FORMAT_VERSION
  status: Status
  durationMs: number
  /** Errors outside any evaluation: files that did not load, stray rejections. */
  errors: ErrorRecord[]
  evaluations: EvaluationReport[]
  /** Evaluations marked `skip`, or whose cases all are. */
  skipped: EvaluationRef[]
  gate?: GateReport
  /** Each evaluation that has variants, side by side. */
  variants?: VariantGroup[]
  /** The model calls that this invocation made, re-runs included. */
  calls?: CallCounts
  spent?: Spending
  waited?: Waiting
}

/** An evaluation before its verdict. */
export type EvaluationFacts = Omit<EvaluationReport, 'status' | 'problems'>
