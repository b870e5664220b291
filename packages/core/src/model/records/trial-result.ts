import type { Json } from '../../base/values/json'
import { isEmpty } from '../../base/values/records'
import type { EvaluatorTraits } from '../evaluator'
import type { Retrieved } from './chunk'
import type { ErrorRecord } from './error-record'
import type { ModelCallRecord } from './model-call'
import type { CaseReport } from './report'
import type { SpanRecord } from './span'
import type { ObservedToolCall } from './tool-call'
import type { TrialUsage } from './usage'

export interface Result<Value> extends Omit<EvaluatorTraits, 'version'> {
  value: Value
  reason?: string
  version?: string
  /** What the function of a `check()` returned, if it did not throw. */
  returned?: 'boolean' | 'nothing'
}

export interface LogEntry {
  stream: 'stdout' | 'stderr'
  text: string
}

export interface CallCounts {
  live: number
  replayed: number
}

/** From the gravest to the best. `'unchecked'`: no evaluator gave a result, which weighs as a failure. */
export const TRIAL_STATUSES = ['errored', 'failed', 'unchecked', 'passed'] as const

/** Why what the task did may be more than was observed. Each completes "The task …". */
export interface Unseen {
  requests?: string
  toolCalls?: string
}

/** What a trial keeps of its task's work, under the names that evaluators read it by. */
export const OBSERVED_FIELDS = [
  'output',
  'metrics',
  'attributes',
  'spans',
  'toolCalls',
  'retrieval',
  'chunks',
] as const

/** Why the gate asked for a trial: a further look at an evaluation, the old code's look, or one side of a pair. */
export const PURPOSES = ['look', 'old', 'pair-new', 'pair-old'] as const

/** What came of one trial: one go at one case. */
export interface TrialResult extends Retrieved {
  status: (typeof TRIAL_STATUSES)[number]
  trial: number
  /** Only among a case's `reruns` and `oldRuns`. A re-run without it confirms or clears a suspect. */
  purpose?: (typeof PURPOSES)[number]
  /** Absent if the task failed or returned `undefined`. */
  output?: Json
  durationMs: number
  /** With hooks, evaluators and failed attempts. */
  totalDurationMs: number
  metrics: Record<string, number>
  attributes: Record<string, Json>
  assertions: Record<string, Result<boolean>>
  scores: Record<string, Result<number>>
  labels: Record<string, Result<string>>
  errors: ErrorRecord[]
  /** The evaluators that gave no result, and the keys that gave none beside others that did. */
  silent?: string[]
  /** The evaluators that are its case's own, named as in `silent`. */
  caseEvaluators?: string[]
  /** For each result that is not named after its evaluator, that evaluator's key in the evaluation's `evaluators`. */
  sources?: Record<string, string>
  /** Attempts that failed and were made again. */
  retries?: ErrorRecord[]
  logs?: LogEntry[]
  /** The task's own spans and tool calls. */
  spans?: SpanRecord[]
  toolCalls?: ObservedToolCall[]
  /** The task's requests to models, in the order in which they began. */
  modelCalls?: ModelCallRecord[]
  unseen?: Unseen
  /** The hosts and ports that the task called, and that may run the app. */
  servers?: string[]
  /** How many of a conversation's first turns came from the golden. */
  seededTurns?: number
  /** The fields in which a secret was masked. A rescore cannot score them. */
  masked?: (typeof OBSERVED_FIELDS)[number][]
  /** Of every attempt. */
  usage?: TrialUsage
  /** The model calls of its task, hooks and evaluators. */
  calls?: CallCounts
  /** A recording answered at least one call. The duration includes the recorded latency. */
  replayed?: true
}

export function statusOf({ errors, assertions, scores, labels }: TrialResult): TrialResult['status'] {
  if (errors.length > 0) return 'errored'
  for (const name in assertions) if (!assertions[name]?.value) return 'failed'
  return isEmpty(assertions) && isEmpty(scores) && isEmpty(labels) ? 'unchecked' : 'passed'
}

/** A trial with only scores or labels has passed nothing, and must not lift a pass rate. */
export function isOnlyScored(result: TrialResult): boolean {
  return result.status === 'passed' && isEmpty(result.assertions)
}

export function isOfOldCode({ purpose }: { purpose?: string }): boolean {
  return purpose === 'old' || purpose === 'pair-old'
}

/** A trial that has errored, or has yet to start. */
export function emptyResult(trial: number, errors: ErrorRecord[] = []): TrialResult {
  return {
    status: 'errored',
    trial,
    output: undefined,
    durationMs: 0,
    totalDurationMs: 0,
    metrics: {},
    attributes: {},
    assertions: {},
    scores: {},
    labels: {},
    errors,
  }
}

/** Whether the task returned, if only `undefined`. A killed worker takes the output with it, and half a conversation is none. */
export function hasOutput({ output, errors, totalDurationMs }: TrialResult): boolean {
  const afterTask = ['prepareContext', 'evaluator', 'teardown']
  return errors.every(
    ({ phase }) => afterTask.includes(phase) && (output !== undefined || totalDurationMs > 0),
  )
}

/** The names of the `check()`s that returned a boolean on any trial. */
export function booleanChecksOf(
  cases: readonly Pick<CaseReport, 'runs'>[],
  known: readonly string[] = [],
): Set<string> {
  const names = new Set(known)
  for (const { runs } of cases)
    for (const { assertions } of runs)
      for (const name in assertions) if (assertions[name]?.returned === 'boolean') names.add(name)
  return names
}
