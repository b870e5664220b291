import { greatest, sum } from '@evals/core'
import { indent, pad, widthOf, wrap } from './layout'
import type { Style } from './style'

export interface Column {
  header: string
  align?: 'left' | 'right'
}

/** A cell per column, or one text across them all. Every text is safe to print already. */
export type Row = string[] | string

/** Words up to this long are never broken. If they cannot fit side by side, a list reads better. */
const LONGEST_WHOLE_WORD = 20

export function boxTable(
  title: string,
  columns: readonly Column[],
  rows: readonly Row[],
  style: Style,
): string[] {
  const widths = fitColumns(columns, rows, style.width)
  if (!widths) return [...wrap(title, style.width), ...stacked(columns, rows, style)]
  const inner = sum(widths) + 3 * (widths.length - 1)
  const rule = (left: string, line: string, joint: string, right: string): string =>
    left + widths.map((width) => line.repeat(width + 2)).join(joint) + right

  function draw(row: Row, bar: string): string[] {
    if (typeof row === 'string') return wrap(row, inner).map((line) => `${bar} ${pad(line, inner)} ${bar}`)
    const cells = row.map((cell, index) => wrap(cell, widths?.[index] ?? 0))
    return Array.from({ length: Math.max(...cells.map((lines) => lines.length)) }, (_, line) => {
      const parts = cells.map((lines, index) =>
        pad(lines[line] ?? '', widths?.[index] ?? 0, columns[index]?.align),
      )
      return `${bar} ${parts.join(` ${bar} `)} ${bar}`
    })
  }

  const spans = (index: number): boolean => typeof rows[index] === 'string'
  const headers = columns.map(({ header }) => style.colors.bold(header))
  const titleWidth = Math.min(style.width, Math.max(inner + 4, widthOf(title)))
  return [
    ...(title ? wrap(title, titleWidth).map((line) => pad(line, titleWidth, 'center').trimEnd()) : []),
    rule('┏', '━', '┳', '┓'),
    ...draw(headers, '┃'),
    rule('┡', '━', spans(0) ? '┻' : '╇', '┩'),
    ...rows.flatMap((row, index) => [
      ...(index > 0 ? [rule('├', '─', spans(index) ? '┴' : spans(index - 1) ? '┬' : '┼', '┤')] : []),
      ...draw(row, '│'),
    ]),
    rule('└', '─', spans(rows.length - 1) ? '─' : '┴', '┘'),
  ]
}

/** Narrows the widest columns until the table fits; `undefined` if it cannot. */
function fitColumns(
  columns: readonly Column[],
  rows: readonly Row[],
  available: number,
): number[] | undefined {
  const widest = (separator: RegExp): number[] =>
    columns.map(({ header }, index) => {
      const texts = [header, ...rows.map((row) => (typeof row === 'string' ? '' : (row[index] ?? '')))]
      return greatest(texts.flatMap((text) => text.split(separator)).map(widthOf))
    })
  const natural = widest(/\n/)
  const room = available - (3 * columns.length + 1)
  const words =
    sum(natural) > room ? widest(/\s/).map((width) => Math.min(width, LONGEST_WHOLE_WORD)) : natural
  for (let cap = available; cap > 0; cap--) {
    const widths = natural.map((width, index) => Math.min(width, Math.max(cap, words[index] ?? 0)))
    if (sum(widths) > room) continue
    const note = rows.find((row) => typeof row === 'string') ?? ''
    const spare = Math.min(room - sum(widths), widthOf(note) - sum(widths) - 3 * (columns.length - 1))
    return widths.map((width, index) => (index === 0 ? width + Math.max(0, spare) : width))
  }
  return undefined
}

function stacked(columns: readonly Column[], rows: readonly Row[], { width, colors }: Style): string[] {
  return rows.flatMap((row) => {
    const [name = '', ...cells] = typeof row === 'string' ? [row] : row
    const fields = cells.flatMap((cell, index) =>
      wrap(`${colors.dim(`${columns[index + 1]?.header}:`)} ${cell}`, width - 2),
    )
    return ['─'.repeat(width), ...wrap(name, width), ...indent(fields)]
  })
}
