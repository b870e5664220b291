import { isEmpty } from '../../base/values/records'
import type { CaseReport, ErrorRecord, TrialResult } from './report'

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
