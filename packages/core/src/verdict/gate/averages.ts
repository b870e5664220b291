import { areShares, mean, ROUNDING } from '../../base/statistics/basics'
import { meanInterval, rateChangeInterval, type Interval } from '../../base/statistics/intervals'
import { holm, permutationTest } from '../../base/statistics/permutation'
import type { CheckComparison } from '../../model/records/comparison'
import { upwards, type Series } from './measurements'

/** For a test that is made once. */
export const SIGNIFICANCE = 0.02

export type SeriesPairs = readonly { before: Series; after: Series }[]

/** How much better one case got; negative if worse. */
export function gainOf({ before, after }: SeriesPairs[number]): number {
  const gain = mean(upwards(after.values, after)) - mean(upwards(before.values, after))
  return Math.abs(gain) > ROUNDING ? gain : 0
}

/** Rule 2, for every check of a run at once: whether its average moved by more than noise would. */
export function compareAverages(
  checks: readonly SeriesPairs[],
  /** Each check's own level for a fall, before the correction for their number. */
  levels: readonly number[] = [],
): CheckComparison[] {
  const tested = checks.map((pairs) => {
    const traits = (pairs[0] as SeriesPairs[number]).after
    const gains = pairs.map(gainOf)
    const tails = permutationTest(
      pairs.map(({ before, after }) => ({
        before: upwards(before.values, after),
        after: upwards(after.values, after),
      })),
    )
    return { pairs, traits, gain: mean(gains), moved: gains.some((gain) => gain !== 0), ...tails }
  })
  // A check on which nothing moved can raise no false alarm, and must not make the others harder to fail.
  const moved = tested.filter((check) => check.moved)
  const verdicts = new Map<string, Set<unknown>>()
  const significant = (tail: 'fell' | 'rose', level: number): Set<unknown> => {
    const key = `${tail} ${level}`
    if (!verdicts.has(key)) {
      const counts = holm(
        moved.map((check) => check[tail]),
        level,
      )
      verdicts.set(key, new Set(moved.filter((_, index) => counts[index])))
    }
    return verdicts.get(key) as Set<unknown>
  }

  return tested.map((check, index) => {
    const { name, kind, direction, tolerance = 0 } = check.traits
    const [before, after] = (['before', 'after'] as const).map((side) =>
      check.pairs.map((pair) => mean(pair[side].values)),
    ) as [number[], number[]]
    const changes = after.map((value, index) => value - (before[index] as number))
    const isLarge = Math.abs(check.gain) > tolerance + ROUNDING
    const tail =
      check.gain < 0 ? significant('fell', levels[index] ?? SIGNIFICANCE) : significant('rose', SIGNIFICANCE)
    const isReal = tail.has(check)
    return {
      name,
      kind,
      direction,
      cases: changes.length,
      before: mean(before),
      after: mean(after),
      interval:
        kind === 'assertion'
          ? rateChangeInterval(changes)
          : scoreChangeInterval(changes, [...before, ...after]),
      pValue: check.fell,
      verdict: !isLarge || !isReal ? 'unchanged' : check.gain < 0 ? 'regressed' : 'improved',
    }
  })
}

/** Scores that all lie from 0 to 1 are taken to be on that scale, and cannot move by more than its length. */
function scoreChangeInterval(changes: readonly number[], scores: readonly number[]): Interval | undefined {
  const interval = meanInterval(changes)
  return interval && areShares(scores) ? [Math.max(-1, interval[0]), Math.min(1, interval[1])] : interval
}
