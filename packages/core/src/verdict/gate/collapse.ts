import { greatest, least } from '../../base/statistics/basics'
import { upwards } from './measurements'
import type { PairedSeries } from './review'
import { allFailed, type Suspect } from './suspect'

// A few cases can never make rule 2's test significant, however far they fall. So where a check
// fell on all of an evaluation's cases at once, they are confirmed one by one, as in rule 1.

/** The suspects of a check that no case holds up any more. */
export function suspectsOfCollapse(pairs: readonly PairedSeries[]): Suspect[] {
  const isDown = ({ suspect, first }: PairedSeries): boolean =>
    (suspect?.isBad(first.values) ?? false) || (first.kind === 'assertion' && allFailed(first.values))
  return pairs.every(isDown) ? pairs.flatMap(({ suspect }) => suspect ?? []) : []
}

/** The suspects that make a collapse red. If no more re-runs will come, unconfirmed ones do too, after a fall by over half on every case. */
export function blamedForCollapse(pairs: readonly PairedSeries[], isFinal: boolean): Suspect[] {
  const suspects = suspectsOfCollapse(pairs)
  const isBeyondDoubt =
    isFinal &&
    suspects.every(({ state }) => state === 'open' || state === 'confirmed') &&
    pairs.every(lostOverHalf)
  return suspects.filter(({ state }) => isBeyondDoubt || state === 'confirmed')
}

function lostOverHalf({ before, after }: PairedSeries): boolean {
  const worst = least(upwards(before.values, after))
  return worst - greatest(upwards(after.values, after)) > Math.abs(worst) / 2
}
