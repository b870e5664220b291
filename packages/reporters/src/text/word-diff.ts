import { diffWordsWithSpace } from 'diff'
import { clip } from './layout'
import { safeText } from './safe-text'
import type { Colors } from './style'

const MAX_EDITS = 500
const CONTEXT = 60
const MAX_CHANGE = 300

/** One text with the removed and added words marked: by colour, or else as `[-old-]{+new+}`. */
export function wordDiff(before: string, after: string, colors: Colors): string {
  const removed = (text: string): string =>
    colors.isColorSupported ? colors.red(colors.strikethrough(text)) : `[-${text}-]`
  const added = (text: string): string => (colors.isColorSupported ? colors.green(text) : `{+${text}+}`)
  const show = (text: string, paint: typeof added): string =>
    text ? paint(safeText(clip(text, MAX_CHANGE))) : ''
  const changes = diffWordsWithSpace(before, after, { maxEditLength: MAX_EDITS })
  if (!changes) return show(before, removed) + show(after, added)

  let result = ''
  let [old, current] = ['', '']
  changes.forEach((change, index) => {
    // A lone space between two changes is part of one changed phrase.
    const isGlue =
      !change.added &&
      !change.removed &&
      change.value === ' ' &&
      (old || current) &&
      index < changes.length - 1
    if (change.removed || isGlue) old += change.value
    if (change.added || isGlue) current += change.value
    if (change.added || change.removed || isGlue) return
    const { value } = change
    const [head, tail] = [
      index > 0 ? value.slice(0, CONTEXT) : '',
      index < changes.length - 1 ? value.slice(-CONTEXT) : '',
    ]
    result +=
      show(old, removed) +
      show(current, added) +
      safeText(value.length > 2 * CONTEXT + 10 ? `${head}…${tail}` : value)
    old = current = ''
  })
  return result + show(old, removed) + show(current, added)
}
