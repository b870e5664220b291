import { hashOfName } from '../../base/secrets/mask'
import { addTo } from '../../base/values/records'
import type { MeasuredCase } from './measurements'

type Identified = Pick<MeasuredCase, 'id' | 'fingerprint'>

interface Pair<Current> {
  after: Current
  /** Absent for a new case. */
  before: MeasuredCase | undefined
  edited: boolean
}

interface Pairing<Current> {
  pairs: Pair<Current>[]
  removed: MeasuredCase[]
}

/** Unnamed cases with equal inputs differ only by a counter, which follows their order. */
export function twinStem(id: string): string {
  return /^([\da-f]{12})-\d+$/.exec(id)?.[1] ?? id
}

function twinKey({ id, fingerprint }: Identified): string {
  return `${hashOfName(twinStem(id))} ${fingerprint}`
}

/** Pairs cases by id, and those with equal inputs by content, so that shuffling rows changes nothing. */
export function pairCases<Current extends Identified>(
  baseline: readonly MeasuredCase[],
  current: readonly Current[],
): Pairing<Current> {
  const places = new Map<string, number>()
  baseline.forEach(({ id }, place) => places.set(id, place))
  // Not deleted from the map, which would be copied each time that it shrinks.
  const unpaired: (MeasuredCase | undefined)[] = baseline.slice()
  const withId = (id: string): MeasuredCase | undefined => unpaired[places.get(id) ?? -1]
  const take = (before: MeasuredCase | undefined): MeasuredCase | undefined => {
    if (before) unpaired[places.get(before.id) as number] = undefined
    return before
  }

  const pairs = current.map((after): Pair<Current> => {
    const known = withId(after.id)
    return {
      after,
      before: known?.fingerprint === after.fingerprint ? take(known) : undefined,
      edited: false,
    }
  })
  const twins = new Map<string, MeasuredCase[]>()
  for (const before of unpaired) if (before) addTo(twins, twinKey(before), before)
  for (const pair of pairs) pair.before ??= take(twins.get(twinKey(pair.after))?.shift())
  for (const pair of pairs) {
    if (pair.before) continue
    pair.before = take(withId(pair.after.id))
    pair.edited = !!pair.before
  }
  return { pairs, removed: unpaired.filter((each) => !!each) }
}
