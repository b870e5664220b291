import { plural } from '@evals/core/portable'

/** Cutting less than this would only make the text longer. */
const NOTE_LENGTH = 40

/** Keeps both ends of a long text, because a model's answer usually comes last. */
export function clip(text: string, maxCharacters: number, maxLines = Infinity): string {
  const lines =
    text.length > maxCharacters + NOTE_LENGTH ? cutMiddle(text, maxCharacters).split('\n') : text.split('\n')
  if (lines.length <= maxLines) return lines.join('\n')
  const head = lines.slice(0, Math.floor(maxLines / 2))
  const tail = lines.slice(lines.length - (maxLines - head.length - 1))
  const left = text.split('\n').length - head.length - tail.length
  return [...head, `… ${plural(left, 'more line')} …`, ...tail].join('\n')
}

function cutMiddle(text: string, maxCharacters: number): string {
  const half = Math.floor(maxCharacters / 2)
  const head = text.slice(0, half).replace(/\p{Surrogate}$/u, '')
  const tail = text.slice(-half).replace(/^\p{Surrogate}/u, '')
  return `${head} … ${plural(text.length - head.length - tail.length, 'more character')} … ${tail}`
}
