import { isAtLeast } from '../../base/statistics/limits'
import { compareText } from '../../base/values/names'
import { getOwn } from '../../base/values/records'
import type { CaseReport, EvaluationFacts } from '../../model/records/report'
import { sliceKey, sliceName, type Slice, type SliceRef } from '../../model/records/slices'
import { slicesOfCase } from '../../model/slicing'
import { summarizePart } from './summary'

type Sliceable = Pick<EvaluationFacts, 'cases' | 'sliceKeys' | 'threshold'>

/** Empty if there is nothing to slice by. */
export function groupBySlice({ cases, sliceKeys, threshold }: Sliceable): [SliceRef, CaseReport[]][] {
  if (!sliceKeys && threshold?.perSlice === undefined && !cases.some(({ tags }) => tags)) return []
  const groups = new Map<string, [SliceRef, CaseReport[]]>()
  for (const testCase of cases) {
    for (const slice of slicesOfCase(testCase, sliceKeys ?? [])) {
      const key = sliceKey(slice)
      if (!groups.get(key)?.[1].push(testCase)) groups.set(key, [slice, [testCase]])
    }
  }
  return [...groups.values()]
}

/** The worst first: by pass rate, then by the first score, then the largest. */
export function slicesOf(facts: EvaluationFacts): Slice[] | undefined {
  const groups = groupBySlice(facts)
  if (groups.length === 0) return undefined
  const { summary, threshold: { perSlice = 0 } = {}, comparison } = facts
  const before = new Map(comparison?.slices?.map(({ baseline, ...slice }) => [sliceKey(slice), baseline]))
  const slices = groups.map(([slice, cases]): Slice => {
    const part = summarizePart(cases, summary.passRate !== null)
    const missed = part.passRate !== null && !isAtLeast(part.passRate, perSlice)
    return { ...slice, ...part, missed: missed || undefined, baseline: before.get(sliceKey(slice)) }
  })
  const meritOf = leadingScoreOf(facts)
  return slices.sort(
    (a, b) =>
      (a.passRate ?? 2) - (b.passRate ?? 2) ||
      meritOf(a) - meritOf(b) ||
      b.cases - a.cases ||
      compareText(sliceName(a), sliceName(b)),
  )
}

/** A slice's mean of the first score, turned so that higher is better. */
function leadingScoreOf({ summary, cases }: EvaluationFacts): (slice: Slice) => number {
  const [name] = Object.keys(summary.scores)
  if (name === undefined) return () => 0
  const isLowerBetter = cases.some(({ runs }) =>
    runs.some(({ scores }) => getOwn(scores, name)?.direction === 'lower'),
  )
  return ({ scores }) => {
    const mean = getOwn(scores, name)?.mean
    return mean === undefined ? Number.MAX_VALUE : isLowerBetter ? -mean : mean
  }
}
