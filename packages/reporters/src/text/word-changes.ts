import { diffWordsWithSpace } from 'diff'

/** Text that both sides have, and the change that follows it. */
interface Stretch {
  same: string
  removed: string
  added: string
}

/** Bounds the work on huge texts with little in common. */
const MAX_EDITS = 1000

/** `undefined` if the two have too little in common to compare word by word. */
export function wordChanges(before: string, after: string): Stretch[] | undefined {
  const changes = diffWordsWithSpace(before, after, { maxEditLength: MAX_EDITS })
  const stretches: Stretch[] = [{ same: '', removed: '', added: '' }]
  changes?.forEach(({ value, added, removed }, index) => {
    const last = stretches.at(-1) as Stretch
    // A lone space between two changes belongs to them, or a rewritten phrase would be a checkerboard.
    const isGlue = !added && !removed && value === ' ' && index > 0 && index < changes.length - 1
    if (removed || isGlue) last.removed += value
    if (added || isGlue) last.added += value
    if (added || removed || isGlue) return
    if (index === 0) last.same = value
    else stretches.push({ same: value, removed: '', added: '' })
  })
  return changes && stretches
}
