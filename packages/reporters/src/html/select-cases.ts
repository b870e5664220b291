import { getOwn } from '@evals/core/portable'
import type { CaseState } from '../account/types'
import type { CaseEntry, Selection, Standing } from './source'

export const STATES: readonly CaseState[] = ['errored', 'failed', 'unchecked', 'passed', 'scored', 'skipped']

export interface Selected {
  /** Into the entries, in the order in which to show them. */
  indexes: number[]
  counts: Record<string, number>
}

/** `found` has the indexes that the search left. */
export function selectCases(
  entries: readonly CaseEntry[],
  found: Iterable<number>,
  { show = '', tag, slice, label, cause, sort }: Selection,
  standingOf: (entry: CaseEntry) => Standing | undefined,
): Selected {
  const indexes: number[] = []
  const counts: Record<string, number> = { '': 0 }
  for (const index of found) {
    const entry = entries[index] as CaseEntry
    if (tag && !entry.tags?.includes(tag)) continue
    if (slice && !entry.slices?.includes(slice)) continue
    if (label && !entry.labels?.includes(label)) continue
    if (cause && !entry.causes.includes(Number(cause))) continue
    const words = ['', entry.state, ...entry.marks, standingOf(entry)]
    for (const word of words) if (word !== undefined) counts[word] = (counts[word] ?? 0) + 1
    if (words.includes(show)) indexes.push(index)
  }
  if (sort) {
    const compare = comparing(sort)
    indexes.sort((a, b) => compare(entries[a] as CaseEntry, entries[b] as CaseEntry))
  }
  return { indexes, counts }
}

function comparing(sort: string): (a: CaseEntry, b: CaseEntry) => number {
  const [key, sign] = sort.startsWith('-') ? [sort.slice(1), -1] : [sort, 1]
  if (key === 'name') {
    const collator = new Intl.Collator(undefined, { numeric: true })
    return (a, b) => sign * collator.compare(a.name, b.name)
  }
  const score = key.slice('score:'.length)
  const valueOf = (entry: CaseEntry): number | undefined =>
    key === 'duration' ? entry.durationMs : key === 'status' ? gravityOf(entry) : getOwn(entry.scores, score)
  // A case with no value goes last either way.
  const rank = (entry: CaseEntry): number => sign * (valueOf(entry) ?? sign * Number.MAX_VALUE)
  return (a, b) => rank(a) - rank(b)
}

/** Lower is graver, and whatever made the run red comes first. */
function gravityOf({ causes, state, passRate }: CaseEntry): number {
  return (causes.length > 0 ? 0 : STATES.length) + STATES.indexOf(state) + (passRate ?? 0) / 2
}
