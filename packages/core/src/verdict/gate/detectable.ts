import { ROUNDING } from '../../base/statistics/basics'
import { addTo } from '../../base/values/records'
import type { CheckComparison, Detectable } from '../../model/records/comparison'
import type { Assessment } from './assess'
import { hasVaried } from './looks'
import type { MeasuredEvaluation, Measurements, Series } from './measurements'
import { detectableDrop, noiseOf, type Noise } from './sensitivity'

// Says of each check how large a drop the gate would catch.

function countVarying(noises: readonly (Noise | undefined)[]): number {
  return noises.filter((noise) => noise && noise.variances > 0).length
}

/** A check that starts to vary joins those that the test is corrected for. */
function amongOf(noise: Noise, varying: number): number {
  return noise.variances > 0 ? varying : varying + 1
}

/** Sets `detectable` on each check that did not move. One that did has a record that no longer describes it. */
export function addDetectable(assessments: readonly Assessment[], hasDuels: boolean): void {
  const all = assessments.flatMap(({ review, checks, sharedServers }) =>
    Array.from(review.checks.values(), (pairs, index) => {
      // One trial a side shows noise only when the two are taken together.
      const record = pairs.map(({ before, after }) =>
        before.values.length > 1 ? before : { ...after, values: [...before.values, ...after.values] },
      )
      const noise = noiseOf(record)
      if (noise && pairs.every(({ before }) => before.values.length === 1)) noise.trials = 1
      const setting = {
        repeat: pairs[0]?.testCase.runs ?? 1,
        isPaired: !!review.isOfOldCode,
        hasDuels: hasDuels && sharedServers.length === 0,
      }
      return {
        check: checks[index] as CheckComparison,
        noise,
        setting,
        steady: !pairs.some(hasVaried) || undefined,
      }
    }),
  )
  const varying = countVarying(all.map(({ noise }) => noise))
  for (const { check, noise, setting, steady } of all)
    if (noise && check.verdict === 'unchanged' && !check.drift)
      check.detectable = { ...detectableDrop(noise, { ...setting, among: amongOf(noise, varying) }), steady }
}

/** The same for the checks that vary in a baseline, before any run is compared with it. */
export function detectableIn({
  evaluations,
}: Measurements): { evaluation: MeasuredEvaluation; name: string; detectable: Detectable }[] {
  const all = evaluations.flatMap((evaluation) => {
    const records = new Map<string, Series[]>()
    for (const { checks } of evaluation.cases) for (const [key, series] of checks) addTo(records, key, series)
    return Array.from(records.values(), (record) => ({
      evaluation,
      name: record[0]?.name ?? '',
      noise: noiseOf(record),
    }))
  })
  const varying = countVarying(all.map(({ noise }) => noise))
  return all.flatMap(({ noise, ...rest }) =>
    noise && noise.variances > ROUNDING
      ? {
          ...rest,
          detectable: detectableDrop(noise, {
            repeat: 1,
            isPaired: false,
            hasDuels: false,
            among: amongOf(noise, varying),
          }),
        }
      : [],
  )
}
