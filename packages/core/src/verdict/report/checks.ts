import { preview } from '../../base/values/preview'
import { getOwn, mapValues } from '../../base/values/records'
import type { CaseReport } from '../../model/records/report'
import { booleanChecksOf, statusOf, type TrialResult } from '../../model/records/trial-result'
import { summarizeCase } from './summary'

// A `check()` that returns nothing has passed if it works by throwing, and has not if it works by
// returning a boolean, as with `output.text?.includes('a')`. Only its other trials can tell which it is.

const REASON = 'Returned undefined, though this check returns true or false elsewhere.'

/** Gives the same object unless one of these checks returned nothing. */
export function settleResult(trialResult: TrialResult, booleanChecks: ReadonlySet<string>): TrialResult {
  const isUnanswered = (name: string): boolean =>
    booleanChecks.has(name) && getOwn(trialResult.assertions, name)?.returned === 'nothing'
  if (!Object.keys(trialResult.assertions).some(isUnanswered)) return trialResult
  const assertions = mapValues(trialResult.assertions, (result, name) =>
    isUnanswered(name) ? { ...result, value: false, reason: REASON } : result,
  )
  return { ...trialResult, assertions, status: statusOf({ ...trialResult, assertions }) }
}

/** The results that are an assertion, and nothing else, on some trial. */
function plainAssertionsOf(cases: readonly CaseReport[]): Set<string> {
  const names = new Set<string>()
  for (const { runs } of cases)
    for (const { assertions, scores, caseEvaluators } of runs)
      for (const name in assertions) if (!caseEvaluators && !getOwn(scores, name)) names.add(name)
  return names
}

/** `output && output.includes('a')` gives '' for an empty output, which as a label would fail nothing. */
function settleKinds(result: TrialResult, plainAssertions: ReadonlySet<string>): TrialResult {
  // Beside a case's own evaluators, a name may be another evaluator's than elsewhere.
  if (result.caseEvaluators) return result
  let settled = result
  for (const others of [result.scores, result.labels]) {
    for (const name in others) {
      if (!plainAssertions.has(name) || getOwn(result.assertions, name)) continue
      const reason = `Returned ${preview(others[name]?.value)}, though this evaluator returns true or false elsewhere.`
      settled = { ...settled, assertions: { ...settled.assertions, [name]: { value: false, reason } } }
      settled.status = statusOf(settled)
    }
  }
  return settled
}

/** Settles any trial of an evaluation by what these cases show. `known` names the checks that a baseline shows to return booleans. */
export function settlerFor(
  cases: readonly CaseReport[],
  known?: readonly string[],
): (result: TrialResult) => TrialResult {
  const [checks, assertions] = [booleanChecksOf(cases, known), plainAssertionsOf(cases)]
  return (result) => settleKinds(checks.size > 0 ? settleResult(result, checks) : result, assertions)
}

export function settleChecks(cases: CaseReport[], known?: readonly string[]): CaseReport[] {
  const settle = settlerFor(cases, known)
  const isUnsettled = (result: TrialResult): boolean => settle(result) !== result
  return cases.map((each) =>
    each.runs.some(isUnsettled) || each.reruns?.some(isUnsettled)
      ? summarizeCase(each, each.runs.map(settle), each.reruns?.map(settle))
      : each,
  )
}
