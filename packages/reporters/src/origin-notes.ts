import type { Origin } from '@evals/core'

/** What sets a run apart from a plain one of its commit. */
export function originNotes({
  uncommitted,
  rescored,
  resumed,
  watch,
  filters = [],
}: Partial<Origin> = {}): string[] {
  return [
    uncommitted?.count && 'uncommitted changes',
    rescored && 'rescored',
    resumed && 'resumed',
    watch && 'watch mode',
    filters.join(' '),
  ].flatMap((note) => note || [])
}
