import stringWidth from 'string-width'
import wrapAnsi from 'wrap-ansi'

/** ASCII, the table's own signs and its lines. The general rule takes long to warm up. */
const ONE_COLUMN_EACH = /^[ -~µ·×…›→✓✔✗─-╿]*$/

export function widthOf(text: string): number {
  return ONE_COLUMN_EACH.test(text) ? text.length : stringWidth(text)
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
      return wrapAnsi(line, width - margin.length, { hard: true })
        .split('\n')
        .map((part) => margin + part)
    })
}

/** The start of a text, in one line. */
export function oneLine(text: string, width: number): string {
  if (widthOf(text) <= width) return text
  return `${wrapAnsi(text, width - 1, { hard: true, wordWrap: false, trim: false }).split('\n', 1)[0]}…`
}

export function pad(text: string, width: number, align: 'left' | 'right' | 'center' = 'left'): string {
  const room = Math.max(0, width - widthOf(text))
  const before = { left: 0, center: Math.floor(room / 2), right: room }[align]
  return ' '.repeat(before) + text + ' '.repeat(room - before)
}

export function indent(lines: readonly string[], by = 2): string[] {
  return lines.map((line) => (line ? ' '.repeat(by) + line : line))
}
