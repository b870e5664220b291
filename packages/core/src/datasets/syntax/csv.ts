import { CsvError, parse, type Options } from 'csv-parse/sync'
import { stringify } from 'csv-stringify/sync'
import { plural } from '../../report/wording'
import { setOwn } from '../../values/json'
import type { Problems } from '../problems'

const SEARCHED_ROWS = 20
const OPTIONS: Options = { record_delimiter: ['\r\n', '\n', '\r'], relax_column_count: true }
/** What a spreadsheet would run, or that with the apostrophes that stop it. A negative number is harmless. */
const FORMULA = /^'*(?!-\d+(?:\.\d+)?$)[=+\-@\t\r]/

export interface Table {
  columns: string[]
  rows: Record<string, string>[]
}

interface Header {
  delimiter: string
  index: number
  /** It has a space after each delimiter, and so will the rows. */
  isSpaced?: boolean
}

const filled = (cells: readonly string[]): number => cells.filter((cell) => cell.trim() !== '').length
const unescape = (cell: string): string => (cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell)

/** `isKnown` tells the header from a title above it, and the right delimiter from the others. */
export function parseTable(
  saved: string,
  isTsv: boolean,
  isKnown: (column: string) => boolean,
  problems: Problems,
): Table | undefined {
  // Whatever turned the rows' line ends into CRLF did the same inside the cells.
  const text = /^[^\n\r]*\r/.test(saved) ? saved.replace(/\r\n?/g, '\n') : saved
  const { delimiter, index: headerIndex, isSpaced } = findHeader(text, isTsv, isKnown)
  const records = parseRecords(text, { ...OPTIONS, delimiter, ltrim: isSpaced }, problems)
  const header = records?.[headerIndex]
  if (!records || !header)
    return records && problems.add(undefined, 'The file is empty. Add a header row and a row per case.')

  const columns = header.map((name) => unescape(name).trim())
  const rows: Table['rows'] = []
  const lines: number[] = []
  let nextLine = 1
  records.forEach((cells, index) => {
    const line = nextLine
    nextLine += linesIn(cells)
    if (index === headerIndex) {
      const twice = columns.find((name, at) => name !== '' && columns.indexOf(name) < at)
      if (twice) problems.add(line, `Two columns are named "${twice}". Rename one.`)
    }
    if (index <= headerIndex || cells.every((cell) => cell.trim() === '')) return
    const problem = rowProblem(cells, columns, delimiter)
    if (problem) return problems.add(line, problem)
    const row: Record<string, string> = {}
    columns.forEach((name, at) => {
      // A column with no name, such as a data frame's index, is kept where it has a value.
      if (name || cells[at]) setOwn(row, name || `column ${at + 1}`, unescape(cells[at] ?? ''))
    })
    rows.push(row)
    lines.push(line)
  })
  problems.lineOf = ([index]) => lines[index as number]
  return { columns: columns.filter(Boolean), rows }
}

function linesIn(cells: readonly string[]): number {
  return cells.reduce((count, cell) => count + (cell.includes('\n') ? cell.split('\n').length - 1 : 0), 1)
}

function rowProblem(
  cells: readonly string[],
  columns: readonly string[],
  delimiter: string,
): string | undefined {
  const named = columns.findLastIndex(Boolean) + 1
  if (cells.length < named || (cells.length > named && filled(cells.slice(named)) > 0)) {
    const fix =
      cells.length < named
        ? 'Add the missing cells, or remove the row.'
        : `Put quotes around a cell that has ${JSON.stringify(delimiter)} in it, or name the extra column.`
    return `This row has ${plural(cells.length, 'cell')}, and the header has ${named}. ${fix}`
  }
  const isHeader = named > 1 && columns.every((name, at) => name === (cells[at] ?? '').trim())
  return isHeader ? 'This row repeats the header. Remove it.' : undefined
}

/** The row and delimiter that give the most known names; failing that, the most cells. */
function findHeader(text: string, isTsv: boolean, isKnown: (column: string) => boolean): Header {
  const candidates = (isTsv ? ['\t'] : [',', ';', '\t', '|']).flatMap((delimiter) => {
    const lenient = {
      ...OPTIONS,
      delimiter,
      to: SEARCHED_ROWS,
      relax_quotes: true,
      skip_records_with_error: true,
    }
    let widestAbove = 0
    return parse(text.slice(0, 100_000), lenient).flatMap((cells, index) => {
      const [width, known] = [filled(cells), cells.filter((cell) => isKnown(cell.trim())).length]
      // A title is narrower than the header below it. Anything else above would be a row that we drop.
      const isFirst = width > widestAbove || known > 1
      widestAbove = Math.max(widestAbove, width)
      const isSpaced = delimiter !== '\t' && width > 1 && cells.slice(1).every((cell) => cell.startsWith(' '))
      return isFirst
        ? { delimiter, index, isSpaced, rank: known * 1e4 + (known > 0 || index === 0 ? width : 0) }
        : []
    })
  })
  return candidates.sort((a, b) => b.rank - a.rank)[0] ?? { delimiter: ',', index: -1 }
}

function parseRecords(text: string, dialect: Options, problems: Problems): string[][] | undefined {
  const fix = 'Put quotes around the whole cell, and double the quotes inside it.'
  try {
    return parse(text, dialect)
  } catch (strict) {
    if (!(strict instanceof CsvError)) throw strict
    // A quote inside a cell, as in 5" nail, is only text. One that opens a cell and runs on may have swallowed rows.
    let isClosed = true
    const lenient = parse(text, {
      ...dialect,
      relax_quotes: true,
      skip_records_with_error: true,
      on_skip: () => void (isClosed = false),
    })
    const runsOn = lenient.findIndex(
      (cells, index) => index >= (strict.records as number) && cells.some((cell) => /^"[^]*\n/.test(cell)),
    )
    if (isClosed && runsOn < 0) return lenient
    const before = runsOn < 0 ? lenient : lenient.slice(0, runsOn)
    return problems.add(
      before.reduce((line, cells) => line + linesIn(cells), 1),
      `A quote opens a cell in this row and does not close it. ${fix}`,
    )
  }
}

/** With a byte order mark, without which Excel misreads anything but ASCII. */
export function formatTable({ columns, rows }: Table, isTsv: boolean): string {
  const escape = (cell = ''): string => (FORMULA.test(cell) ? `'${cell}` : cell)
  const records = [
    columns,
    ...rows.map((row) => columns.map((name) => (Object.hasOwn(row, name) ? row[name] : ''))),
  ]
  // A spreadsheet that splits on another delimiter must not find a formula after it.
  return stringify(
    records.map((cells) => cells.map(escape)),
    { bom: true, delimiter: isTsv ? '\t' : ',', quoted_match: /[\r\n,;|\t]/ },
  )
}
