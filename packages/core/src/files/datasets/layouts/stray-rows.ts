// A spreadsheet often has rows that are not cases: totals below them, or units above.
import { preview } from '../../../base/values/preview'
import type { Problems } from '../problems'
import type { Records } from './records'

/** How a table says that an input is empty on purpose. */
export const EMPTY_INPUT = '(empty)'

const TOTAL = /^(?:(?:grand |sub-? ?)?totals?|sum|average|mean)\s*:?$/i
const FIGURE = /^[-+(\p{Sc}\s]*\d[\d.,'\s]*[%)\p{Sc}]?$|^=/u
const UNIT = /^(?:\(.{1,20}\)|\[.{1,20}\])$/

type Row = Records['rows'][number]

const textOf = (cell: unknown): string => (typeof cell === 'string' ? cell.trim() : '')
const cellsOf = (row: Row, columns: readonly string[]): string[] =>
  columns.map((column) => textOf(row[column])).filter(Boolean)

export function findStrayRows(records: Records, input: string, problems: Problems): void {
  records.rows.forEach((row, index) => {
    // What a nested name finds in a cell's JSON need not be text.
    if (typeof row[input] !== 'string' || textOf(row[input]) !== '') return
    problems.add(
      [index],
      `This row has nothing under "${input}": ${preview(cellsOf(row, records.columns), 80)}. Remove it if it is totals, units or a note. For an input that is empty on purpose, write ${EMPTY_INPUT} in the cell.`,
    )
  })
  findSummaryRows(records, input, problems)
}

/** Those that have something in the input's column. Only the last row can be totals, and only the first units. */
export function findSummaryRows({ rows, columns }: Records, input: string, problems: Problems): void {
  if (rows.length < 2) return
  const check = (
    index: number,
    kind: string,
    move: string,
    fits: (cells: string[], row: Row) => boolean,
  ): void => {
    const row = rows[index] as Row
    const cells = cellsOf(row, columns)
    if (textOf(row[input]) === '' || !fits(cells, row)) return
    problems.add(
      [index],
      `This row looks like ${kind}: ${preview(cells, 80)}. Remove it, or if it is a case, move it ${move}.`,
    )
  }
  check(
    rows.length - 1,
    'totals',
    'up',
    ([label = '', ...rest]) => TOTAL.test(label) && rest.every((cell) => FIGURE.test(cell)),
  )
  check(0, 'units', 'down', (cells, row) => {
    const isAlone = rows.every((other) => other === row || !/^[([]/.test(textOf(other[input])))
    return row[input] !== EMPTY_INPUT && cells.length > 1 && cells.every((cell) => UNIT.test(cell)) && isAlone
  })
}
