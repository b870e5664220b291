import { createRequire } from 'node:module'
import type StringWidth from 'string-width'
import type WrapAnsi from 'wrap-ansi'

// Loaded when first needed: their tables of Unicode take longer to build than a small run takes to print.
const require = createRequire(import.meta.url)
let stringWidth: typeof StringWidth | undefined
let wrapAnsi: typeof WrapAnsi | undefined
const load = <T>(name: string): T => (require(name) as { default: T }).default

const wrapped: typeof WrapAnsi = (...args) => (wrapAnsi ??= load<typeof WrapAnsi>('wrap-ansi'))(...args)

/** ASCII, the table's own signs and its lines. */
const ONE_COLUMN_EACH = /^[ -~µ·×…›→✓✔✗─-╿]*$/

export function widthOf(text: string): number {
  if (ONE_COLUMN_EACH.test(text)) return text.length
  return (stringWidth ??= load<typeof StringWidth>('string-width'))(text)
}

/** Breaks at spaces where it can. Colours carry over to the next line. */
export function wrap(text: string, width: number): string[] {
  return text
    .replaceAll('\t', '  ')
    .split('\n')
    .flatMap((line) => {
      if (widthOf(line) <= width) return [line]
      // Trimming drops the spaces at each break, and would take the line's own indentation with them.
      const margin = ' '.repeat(Math.min(line.search(/\S|$/), Math.floor(width / 2)))
      return wrapped(line, width - margin.length, { hard: true })
        .split('\n')
        .map((part) => margin + part)
    })
}

/** The start of a text, in one line. */
export function oneLine(text: string, width: number): string {
  if (widthOf(text) <= width) return text
  return `${wrapped(text, width - 1, { hard: true, wordWrap: false, trim: false }).split('\n', 1)[0]}…`
}

export function pad(text: string, width: number, align: 'left' | 'right' | 'center' = 'left'): string {
  const room = Math.max(0, width - widthOf(text))
  const before = { left: 0, center: Math.floor(room / 2), right: room }[align]
  return ' '.repeat(before) + text + ' '.repeat(room - before)
}

export function indent(lines: readonly string[], by = 2): string[] {
  return lines.map((line) => (line ? ' '.repeat(by) + line : line))
}
