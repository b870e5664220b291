import { areShares, mean, ROUNDING } from '../../base/statistics/basics'
import { meanInterval, rateChangeInterval, type Interval } from '../../base/statistics/intervals'
import { holm, permutationTest, type Tails } from '../../base/statistics/permutation'
import type { CheckComparison } from '../../model/records/comparison'
import { disagrees, upwards, type Series } from './measurements'

/** For a test that is made once. */
export const SIGNIFICANCE = 0.02

export type SeriesPairs = readonly { before: Series; after: Series }[]

/** How much better one case got; negative if worse. */
export function gainOf({ before, after }: SeriesPairs[number]): number {
  const gain = mean(upwards(after.values, after)) - mean(upwards(before.values, after))
  return Math.abs(gain) > ROUNDING ? gain : 0
}

/** What one check's values show, whatever the other checks are. */
interface Tested extends Tails {
  figures: Omit<CheckComparison, 'verdict'>
  gain: number
  moved: boolean
  isLarge: boolean
}

/** The gate weighs the same values again after each round of re-runs. */
const tests = new WeakMap<SeriesPairs, Tested>()

function test(pairs: SeriesPairs): Tested {
  const { name, kind, direction, tolerance = 0 } = (pairs[0] as SeriesPairs[number]).after
  const gains = pairs.map(gainOf)
  const gain = mean(gains)
  const tails = permutationTest(
    pairs
      .filter(({ before, after }) => disagrees({ values: [...before.values, ...after.values] }))
      .map(({ before, after }) => ({
        before: upwards(before.values, after),
        after: upwards(after.values, after),
      })),
  )
  const before = pairs.map((pair) => mean(pair.before.values))
  const after = pairs.map((pair) => mean(pair.after.values))
  const changes = after.map((value, index) => value - (before[index] as number))
  const figures = {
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
    pValue: tails.fell,
  }
  const [moved, isLarge] = [gains.some((each) => each !== 0), Math.abs(gain) > tolerance + ROUNDING]
  return { ...tails, figures, gain, moved, isLarge }
}

/** Rule 2, for every check of a run at once: whether its average moved by more than noise would. */
export function compareAverages(
  checks: readonly SeriesPairs[],
  /** Each check's own level for a fall, before the correction for their number. */
  levels: readonly number[] = [],
): CheckComparison[] {
  const tested = checks.map((pairs) => {
    if (!tests.has(pairs)) tests.set(pairs, test(pairs))
    return tests.get(pairs) as Tested
  })
  // A check on which nothing moved can raise no false alarm, and must not make the others harder to fail.
  const moved = tested.filter((check) => check.moved)
  const verdicts = new Map<string, Set<Tested>>()
  const significant = (tail: 'fell' | 'rose', level: number): Set<Tested> => {
    const key = `${tail} ${level}`
    if (!verdicts.has(key)) {
      const counts = holm(
        moved.map((check) => check[tail]),
        level,
      )
      verdicts.set(key, new Set(moved.filter((_, index) => counts[index])))
    }
    return verdicts.get(key) as Set<Tested>
  }

  return tested.map((check, index) => {
    const hasFallen = check.gain < 0
    const tail = hasFallen
      ? significant('fell', levels[index] ?? SIGNIFICANCE)
      : significant('rose', SIGNIFICANCE)
    const isReal = check.isLarge && tail.has(check)
    return { ...check.figures, verdict: !isReal ? 'unchanged' : hasFallen ? 'regressed' : 'improved' }
  })
}

/** Scores that all lie from 0 to 1 are taken to be on that scale, and cannot move by more than its length. */
function scoreChangeInterval(changes: readonly number[], scores: readonly number[]): Interval | undefined {
  const interval = meanInterval(changes)
  return interval && areShares(scores) ? [Math.max(-1, interval[0]), Math.min(1, interval[1])] : interval
}
