import { clip } from './clip'
import { safeText } from './safe-text'
import type { Colors } from './style'
import { wordChanges } from './word-changes'

const CONTEXT = 60
const MAX_CHANGE = 300

/** One text with the removed and added words marked: by colour, or else as `[-old-]{+new+}`. */
export function wordDiff(before: string, after: string, colors: Colors): string {
  const removed = (text: string): string =>
    colors.isColorSupported ? colors.red(colors.strikethrough(text)) : `[-${text}-]`
  const added = (text: string): string => (colors.isColorSupported ? colors.green(text) : `{+${text}+}`)
  const show = (text: string, paint: typeof added): string =>
    text ? paint(safeText(clip(text, MAX_CHANGE))) : ''
  const stretches = wordChanges(before, after) ?? [{ same: '', removed: before, added: after }]
  return stretches
    .map(({ same, removed: old, added: current }, index) => {
      const head = index > 0 ? same.slice(0, CONTEXT) : ''
      const tail = old || current ? same.slice(-CONTEXT) : ''
      const context = same.length > 2 * CONTEXT + 10 ? `${head}…${tail}` : same
      return safeText(context) + show(old, removed) + show(current, added)
    })
    .join('')
}
