import { areShares, mean, sum } from '../../base/statistics/basics'
import { meanInterval, rateInterval, type Interval } from '../../base/statistics/intervals'
import { passAtK, passPowK } from '../../base/statistics/pass-at-k'
import { getOwn, isEmpty } from '../../base/values/records'
import type { CaseInfo, CaseReport } from '../../model/records/report'
import type { Slice, SliceRef } from '../../model/records/slices'
import type { AssertionSummary, Mean, Summary } from '../../model/records/summary'
import { isOnlyScored, type TrialResult } from '../../model/records/trial-result'
import { totalTrialUsage } from '../../model/records/usage'

function tally(trials: readonly TrialResult[]): Record<TrialResult['status'] | 'passes' | 'counted', number> {
  const counts = { passed: 0, failed: 0, errored: 0, unchecked: 0, passes: 0, counted: 0 }
  for (const result of trials) {
    counts[result.status]++
    if (isOnlyScored(result)) continue
    counts.counted++
    if (result.status === 'passed') counts.passes++
  }
  return counts
}

export function summarizeCase(
  info: CaseInfo & Pick<CaseReport, 'pairs' | 'oldRuns'>,
  trials: TrialResult[],
  reruns?: TrialResult[],
): CaseReport {
  const { passes, counted } = tally(trials)
  const { id, name, fingerprint, input, expected, metadata, tags, conversation, media, position } = info
  const [passRate, flaky] = [counted > 0 ? passes / counted : null, passes > 0 && passes < counted]
  // Spelt out, because a spread makes a larger and slower object, and there may be 100,000.
  const report: CaseReport = {
    id,
    name,
    fingerprint,
    input,
    expected,
    metadata,
    tags,
    conversation,
    media,
    position,
    passRate,
    flaky,
    runs: trials,
    reruns,
  }
  if (info.pairs) report.pairs = info.pairs
  if (info.oldRuns) report.oldRuns = info.oldRuns
  return report
}

export function summarize(cases: readonly CaseReport[]): Summary {
  const trials: TrialResult[] = []
  for (const testCase of cases) for (const result of testCase.runs) trials.push(result)
  const { passed, failed, errored, unchecked, passes, counted } = tally(trials)
  const assertions = summarizeAssertions(trials, errored + unchecked)
  const hasPassRate = counted > 0 && (!isEmpty(assertions) || errored === trials.length)
  const total = (of: (result: TrialResult) => number): number =>
    trials.reduce((all, result) => all + of(result), 0)
  const reruns = cases
    .filter((each) => each.reruns ?? each.oldRuns)
    .flatMap(({ reruns = [], oldRuns = [] }) => [...reruns, ...oldRuns])
  const pairs = cases.filter((each) => each.pairs).flatMap((each) => each.pairs ?? [])
  return {
    cases: cases.length,
    runs: trials.length,
    passed,
    failed,
    errored,
    unchecked,
    scored: trials.length - counted,
    flaky: cases.filter(({ flaky }) => flaky).length,
    retries: total(({ retries }) => retries?.length ?? 0),
    ...passRateOf(cases, hasPassRate ? passes / counted : null),
    ...(hasPassRate && trials.length > cases.length ? summarizeRepeats(cases) : {}),
    silent: silentIn(trials),
    assertions,
    scores: scoreMeans(cases),
    labels: summarizeLabels(cases),
    metrics: means(
      cases,
      (result) => result.metrics,
      (value) => value,
    ),
    usage: totalTrialUsage([
      ...[...trials.filter(({ usage }) => usage), ...reruns].map(({ usage }) => usage),
      ...pairs.map(({ usage }) => usage && { judges: usage }),
    ]),
    durationMs: total((result) => result.durationMs) / (trials.length || 1),
    totalDurationMs: total((result) => result.totalDurationMs) / (trials.length || 1),
  }
}

/** For some of an evaluation's cases. They have a pass rate only if the whole has. */
export function summarizePart(
  cases: readonly CaseReport[],
  hasPassRate: boolean,
): Omit<Slice, keyof SliceRef> {
  const { passes, counted } = tally(cases.flatMap(({ runs }) => runs))
  return {
    cases: cases.length,
    counted,
    passed: passes,
    ...passRateOf(cases, hasPassRate && counted > 0 ? passes / counted : null),
    scores: scoreMeans(cases),
  }
}

function passRateOf(
  cases: readonly CaseReport[],
  passRate: number | null,
): Pick<Summary, 'passRate' | 'passRateInterval'> {
  if (passRate === null) return { passRate, passRateInterval: undefined }
  return {
    passRate,
    passRateInterval: rateInterval(passRate, cases.filter((each) => each.passRate !== null).length),
  }
}

function scoreMeans(cases: readonly CaseReport[]): Summary['scores'] {
  return means(
    cases,
    (result) => result.scores,
    ({ value }) => value,
    scoreInterval,
  )
}

/** The evaluators, and the keys of those with several results, that gave no result on any trial that they had. */
function silentIn(trials: readonly TrialResult[]): string[] | undefined {
  const names = [...new Set(trials.filter(({ silent }) => silent).flatMap(({ silent = [] }) => silent))]
  const always = names.filter((name) => {
    const isKey = trials.some(({ silent, sources = {} }) => silent?.includes(name) && getOwn(sources, name))
    if (isKey)
      return !trials.some((each) =>
        [each.assertions, each.scores, each.labels].some((results) => Object.hasOwn(results, name)),
      )
    const owners = trials.filter(({ caseEvaluators }) => caseEvaluators?.includes(name))
    return (owners.length > 0 ? owners : trials).every(({ silent }) => silent?.includes(name))
  })
  return always.length > 0 ? always : undefined
}

/** An errored or unchecked trial counts against every assertion. */
function summarizeAssertions(
  trials: readonly TrialResult[],
  unanswered: number,
): Record<string, AssertionSummary> {
  const byName = new Map<string, AssertionSummary>()
  for (const { assertions, status } of trials) {
    for (const name in assertions) {
      if (!byName.has(name)) byName.set(name, { passed: 0, count: unanswered, passRate: 0 })
      const entry = byName.get(name) as AssertionSummary
      if (status === 'errored') continue
      entry.count++
      if (assertions[name]?.value) entry.passed++
      entry.passRate = entry.passed / entry.count
    }
  }
  return Object.fromEntries(byName)
}

/** Calls back with each case's values of each name that the case has. */
function forEachCaseValues<T>(
  cases: readonly CaseReport[],
  field: (result: TrialResult) => Record<string, T>,
  visit: (name: string, values: T[]) => void,
): void {
  for (const { runs: trials } of cases) {
    if (trials.every((result) => isEmpty(field(result)))) continue
    const records = trials.map(field)
    for (const name of new Set(records.flatMap((record) => Object.keys(record)))) {
      visit(
        name,
        records.map((record) => getOwn(record, name)).filter((value) => value !== undefined),
      )
    }
  }
}

function means<T>(
  cases: readonly CaseReport[],
  field: (result: TrialResult) => Record<string, T>,
  toNumber: (value: T) => number,
  intervalOf?: (caseMeans: number[]) => Interval | undefined,
): Record<string, Mean> {
  const byName = new Map<string, { caseMeans: number[]; count: number }>()
  forEachCaseValues(cases, field, (name, values) => {
    const entry = byName.get(name) ?? { caseMeans: [], count: 0 }
    byName.set(name, entry)
    entry.caseMeans.push(mean(values.map(toNumber)))
    entry.count += values.length
  })
  return Object.fromEntries(
    Array.from(byName, ([name, { caseMeans, count }]) => [
      name,
      { mean: mean(caseMeans), count, interval: intervalOf?.(caseMeans) },
    ]),
  )
}

/** Scores that all lie from 0 to 1 are taken to be on that scale, which their mean cannot leave. */
function scoreInterval(caseMeans: number[]): Interval | undefined {
  // Equal scores show no spread to go by, and an interval of no width would claim certainty.
  if (caseMeans.every((each) => each === caseMeans[0])) return undefined
  const interval = meanInterval(caseMeans)
  return interval && areShares(caseMeans) ? [Math.max(0, interval[0]), Math.min(1, interval[1])] : interval
}

function summarizeLabels(cases: readonly CaseReport[]): Summary['labels'] {
  const byName = new Map<string, Map<string, number>>()
  forEachCaseValues(
    cases,
    (result) => result.labels,
    (name, values) => {
      const weights = byName.get(name) ?? new Map<string, number>()
      byName.set(name, weights)
      for (const { value } of values) weights.set(value, (weights.get(value) ?? 0) + 1 / values.length)
    },
  )
  return Object.fromEntries(
    Array.from(byName, ([name, weights]) => {
      const total = sum([...weights.values()])
      return [name, Object.fromEntries(Array.from(weights, ([value, weight]) => [value, weight / total]))]
    }),
  )
}

function summarizeRepeats(cases: readonly CaseReport[]): Pick<Summary, 'passAtK' | 'passPowK'> {
  const tallies = cases.map(({ runs }) => tally(runs)).filter(({ counted }) => counted > 0)
  const largestK = tallies.reduce((least, { counted }) => Math.min(least, counted), Infinity)
  const byK = (estimate: typeof passAtK): Record<string, number> =>
    Object.fromEntries(
      Array.from({ length: largestK }, (_, index) => [
        index + 1,
        mean(tallies.map(({ passes, counted }) => estimate(passes, counted, index + 1))),
      ]),
    )
  return { passAtK: byK(passAtK), passPowK: byK(passPowK) }
}
