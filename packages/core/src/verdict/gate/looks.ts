import { ROUNDING } from '../../base/statistics/basics'
import { isAtMost } from '../../base/statistics/limits'
import type { CheckComparison } from '../../model/records/comparison'
import { disagrees, rerunsOf, valuesIn, type MeasuredEvaluation, type Series } from './measurements'
import type { PairedSeries } from './review'

// A look is one more go at all of an evaluation's cases, when rule 2 is in doubt.

/**
 * Stricter than for a single test, since each look is another chance of a false alarm.
 * Passes and failures give few possible values of p, and so use up less of their level than finer scores do.
 */
export function lookSignificance(isPassFail: boolean): number {
  return isPassFail ? 0.012 : 0.007
}

export function hasOnlyPassFail({ values }: Series): boolean {
  return values.every((value) => value === 0 || value === 1)
}

/** The greatest p that earns the second, third and fourth look. */
export const DOUBT_BOUNDS = [0.25, 0.15, 0.08]

/** The looks that were begun, counting the first. */
export function looksAt({ cases }: MeasuredEvaluation): number {
  return (
    1 + cases.reduce((most, each) => Math.max(most, Math.ceil(rerunsOf(each, 'look').length / each.runs)), 0)
  )
}

/** Whether trials of the same code have disagreed. */
export function hasVaried({ testCase, key, before, after }: PairedSeries): boolean {
  if (disagrees(before) || disagrees(after)) return true
  if (!testCase.reruns) return false
  const reruns = [...rerunsOf(testCase, 'confirm'), ...rerunsOf(testCase, 'pair-new')]
  return disagrees({ values: [...after.values, ...valuesIn(reruns, key)] })
}

/** Another look at a check that never varies would show the same. */
export function mayBeNoisy(pairs: readonly PairedSeries[]): boolean {
  return pairs.some((pair) => pair.before.values.length === 1 || hasVaried(pair))
}

/** How far the average fell; negative if it rose. */
export function fallOf({
  before,
  after,
  direction,
}: Pick<CheckComparison, 'before' | 'after' | 'direction'>): number {
  return direction === 'lower' ? after - before : before - after
}

/**
 * Whether a check fell by enough to be worth another look. `among` is the number of the evaluation's
 * checks that vary: each would else make a look likelier when nothing has changed.
 */
export function isSuspicious(
  check: CheckComparison,
  { tolerance = 0 }: Series,
  looks: number,
  among: number,
): boolean {
  const bound = DOUBT_BOUNDS[Math.min(looks, DOUBT_BOUNDS.length) - 1] as number
  return fallOf(check) > tolerance + ROUNDING && isAtMost(check.pValue * among, bound)
}
