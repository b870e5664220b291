import { canonicalText, type Json } from '@evals/core'
import { diffArrays, diffWordsWithSpace } from 'diff'
import { clip } from './clip'
import { safeText } from './safe-text'
import type { Colors } from './style'
import { showForDiff, showValue } from './values'

/** Bounds the work on huge texts with little in common. */
const MAX_EDITS = 1000
const MAX_LINE = 400
const LEAD_IN = 40
/** Two values up to this long are compared at a glance, one above the other. */
const SHORT = 80

/** `-` and `+` lines, or none if the two are equal or a diff would only repeat them. */
export function valueDiff(before: Json, after: Json | undefined, colors: Colors): string[] {
  if (after !== undefined && canonicalText(before) === canonicalText(after)) return []
  if (differAtAGlance(before, after)) return []
  const areTexts = typeof before === 'string' && typeof after === 'string'
  // A space at the end of a line would show as no difference at all.
  const reveal = (text: string): string =>
    text.replace(/(?<![ \t])[ \t]+$/gm, (spaces) => '·'.repeat(spaces.length))
  const [old, current] = areTexts
    ? [reveal(before), reveal(after)]
    : [showForDiff(before), showForDiff(after)]
  const changes = diffArrays(old.split('\n'), current.split('\n'), { maxEditLength: MAX_EDITS })
  const isOneLine = !old.includes('\n') && !current.includes('\n')
  // Only colour can point to a word within a line.
  if (isOneLine && !colors.isColorSupported && Math.max(old.length, current.length) <= MAX_LINE) return []
  if (!changes || (!isOneLine && changes.every(({ added, removed }) => added || removed))) return []

  return changes.flatMap(({ value: lines, added, removed }, index) => {
    const [previous, next] = [changes[index - 1], changes[index + 1]]
    if (removed) {
      return lines.map((line, at) =>
        colors.green(`- ${emphasize(line, next?.added && next.value[at], colors)}`),
      )
    }
    if (added) {
      return lines.map((line, at) =>
        colors.red(`+ ${emphasize(line, previous?.removed && previous.value[at], colors)}`),
      )
    }
    const context = lines.length > 3 ? [previous && lines[0], '…', next && lines.at(-1)] : lines
    return context
      .filter((line) => line !== undefined)
      .map((line) => colors.dim(`  ${safeText(clip(line, MAX_LINE))}`))
  })
}

/** Not if they differ only in what looks alike, such as two kinds of space. */
function differAtAGlance(before: Json, after: Json | undefined): boolean {
  const shown = [before, after].map((value) => showValue(value).normalize('NFKC'))
  return shown[0] !== shown[1] && shown.every((text) => text.length <= SHORT && !text.includes('\n'))
}

/** Marks the words of `line` that its counterpart lacks, starting near the first of them. */
function emphasize(line: string, counterpart: string | false | undefined, colors: Colors): string {
  if (!counterpart) return safeText(clip(line, MAX_LINE))
  let common = 0
  while (common < line.length && line[common] === counterpart[common]) common++
  const start = common > MAX_LINE / 2 ? common - LEAD_IN : 0
  const end = start + MAX_LINE
  const words = diffWordsWithSpace(counterpart.slice(start, end), line.slice(start, end))
    .filter(({ removed }) => !removed)
    .map(({ value, added }) => (added ? colors.inverse(safeText(value)) : safeText(value)))
  return `${start > 0 ? '…' : ''}${words.join('')}${line.length > end ? '…' : ''}`
}
