import { mean } from '../../base/statistics/basics'
import { evaluationKey, upwards, type MeasuredCase, type Measurements, type Series } from './measurements'

/** No case has this fingerprint, so a sync takes it for edited, and runs it. */
const DISPUTED = 'conflict'

/** One baseline from the two sides of a merge conflict. It has all that either has. */
export function reconcile(ours: Measurements, theirs: Measurements): Measurements {
  const evaluations = union(ours.evaluations, theirs.evaluations, evaluationKey, (a, b) => ({
    ...a,
    booleanChecks: [...(a.booleanChecks ?? []), ...(b.booleanChecks ?? [])],
    cases: union(a.cases, b.cases, ({ id }) => id, reconcileCase),
  }))
  return { evaluations }
}

function union<T>(
  ours: readonly T[],
  theirs: readonly T[],
  keyOf: (item: T) => string,
  join: (a: T, b: T) => T,
): T[] {
  const all = new Map(ours.map((each) => [keyOf(each), each]))
  for (const each of theirs) {
    const own = all.get(keyOf(each))
    all.set(keyOf(each), own === undefined ? each : join(own, each))
  }
  return [...all.values()]
}

/** It keeps the better values of each check, so that a merge which undoes either side's fix is not accepted. */
function reconcileCase(a: MeasuredCase, b: MeasuredCase): MeasuredCase {
  const textOf = (each: MeasuredCase): string => JSON.stringify({ ...each, checks: [...each.checks] })
  if (textOf(a) === textOf(b)) return a
  const merit = (series: Series): number => mean(upwards(series.values, series))
  const checks = union(
    [...a.checks],
    [...b.checks],
    ([key]) => key,
    (ours, theirs) => (merit(theirs[1]) > merit(ours[1]) ? theirs : ours),
  )
  return {
    id: a.id,
    fingerprint: DISPUTED,
    runs: Math.max(a.runs, b.runs),
    unchecked: Math.min(a.unchecked ?? 0, b.unchecked ?? 0),
    checks: new Map(checks),
  }
}
