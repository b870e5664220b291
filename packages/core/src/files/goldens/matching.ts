import { addTo } from '../../base/values/records'
import type { Golden, GoldenRecord } from '../../model/golden'
import { contentOf } from './rules'

/** How a golden on each side is recognised. `undefined` matches nothing. */
type Likeness = [ours: (golden: GoldenRecord) => string | undefined, theirs: (golden: Golden) => string]

export const idOf = (golden: Golden): string => golden.id
export const inputOf = (golden: GoldenRecord): string => golden.input ?? golden.scenario

/** The platform gives turns ids of its own, which are no change. */
function comparable(golden: GoldenRecord): string {
  return contentOf(golden.turns ? { ...golden, turns: golden.turns.map(({ id, ...turn }) => turn) } : golden)
}

export const SAME_ID: Likeness = [(golden) => golden.id, idOf]
export const SAME_NAME: Likeness = [({ name }) => name ?? undefined, ({ name }) => name ?? '']
export const SAME_CONTENT: Likeness = [comparable, comparable]

/** Pairs each of ours with at most one of theirs, by the surest likeness first. */
export function matchGoldens<T extends GoldenRecord>(
  ours: readonly T[],
  theirs: readonly Golden[],
  likenesses: readonly Likeness[],
): Map<T, Golden> {
  const pairs = new Map<T, Golden>()
  for (const [ourKey, theirKey] of likenesses) {
    const taken = new Set(pairs.values())
    const free = new Map<string | undefined, Golden[]>()
    for (const golden of theirs) {
      const key = taken.has(golden) ? undefined : theirKey(golden)
      if (key !== undefined) addTo(free, key, golden)
    }
    for (const golden of ours) {
      const match = pairs.has(golden) ? undefined : free.get(ourKey(golden))?.shift()
      if (match) pairs.set(golden, match)
    }
  }
  return pairs
}

/** What an import, a pull or a push does. */
export interface Transfer {
  added: GoldenRecord[]
  updated: GoldenRecord[]
  removed: GoldenRecord[]
  unchanged: number
  note?: string
}

/** An updated golden takes the id that it has at the destination. */
export function planTransfer(
  source: readonly GoldenRecord[],
  pairs: ReadonlyMap<GoldenRecord, Golden>,
): Transfer {
  const added = source.filter((golden) => !pairs.has(golden))
  const updated = [...pairs].flatMap(([golden, old]) =>
    comparable(golden) === comparable(old) ? [] : { ...golden, id: old.id },
  )
  return { added, updated, removed: [], unchanged: pairs.size - updated.length }
}
