import { parse } from 'csv-parse/sync'
import { plural } from '../../../base/wording'
import { isInputColumn } from '../layouts/records'
import { columnName, digitsAsName } from '../numbered-columns'
import type { Problems } from '../problems'
import {
  DELIMITERS,
  filled,
  OPTIONS,
  parseRecords,
  toTable,
  widthProblem,
  withPlainLineEnds,
  type Table,
} from './csv'

const SAMPLED_ROWS = 100

/** A table whose every row is a case. `numbers` are the chosen columns, the input's first. */
export function parseHeadless(
  saved: string,
  isTsv: boolean,
  numbers: readonly number[],
  problems: Problems,
): Table | undefined {
  const whole = withPlainLineEnds(saved)
  // Excel's way to state the delimiter. Its line stays, blank, so that the others keep their numbers.
  const [line = '', stated] = /^sep=(.)$/my.exec(whole) ?? []
  const text = whole.slice(line.length)
  const [delimiter = ',', rival] = stated ? [stated] : isTsv ? ['\t'] : likeliestDelimiters(text)
  if (rival) {
    const [one, other] = [delimiter, rival].map((each) => JSON.stringify(each))
    return problems.add(
      undefined,
      `Both ${one} and ${other} could be between its cells. Say which with a first line such as sep=${delimiter} or add a header.`,
    )
  }
  const widthWith = (separator: string): number => usualWidth(sampleRows(text, separator).rows)
  const isSpaced = delimiter !== '\t' && widthWith(`${delimiter} `) === Math.max(2, widthWith(delimiter))
  const records = parseRecords(text, { ...OPTIONS, delimiter, ltrim: isSpaced }, problems)
  if (!records) return undefined

  const rows = records.filter((cells) => filled(cells) > 0)
  const width = usualWidth(rows)
  const absent = numbers.find((number) => number < 1 || number > width)
  if (absent !== undefined)
    return problems.add(
      undefined,
      `There is no column ${absent}: it has ${plural(width, 'column')}, counted from 1. ${digitsAsName(absent)}`,
    )
  const firstInput = rows[0]?.[(numbers[0] as number) - 1]?.trim() ?? ''
  if (/^\w+$/.test(firstInput) && isInputColumn(firstInput)) {
    return problems.add(
      undefined,
      `The first row has "${firstInput}", like a header, and numbers would make a case of it. Choose the columns by name. If it is a case, move it down.`,
    )
  }
  const isUsed = (at: number): boolean =>
    numbers.includes(at + 1) || rows.some((cells) => cells.length === width && cells[at] !== '')
  const columns = Array.from({ length: width }, (_, at) => (isUsed(at) ? columnName(at + 1) : ''))
  return toTable(records, 0, columns, problems, (cells) =>
    widthProblem(cells, columns, delimiter, 'most have'),
  )
}

/** With no header to go by: those that split the rows evenly and leave no stray quotes. More than one is a tie. */
function likeliestDelimiters(text: string): string[] {
  const candidates = DELIMITERS.flatMap((delimiter) => {
    const { rows, isClean } = sampleRows(text, delimiter)
    const width = usualWidth(rows)
    const isEven = rows.every((cells) => cells.length === width)
    return width > 1 ? { delimiter, rank: 2 * Number(isClean) + Number(isEven) } : []
  })
  const best = Math.max(...candidates.map(({ rank }) => rank))
  return candidates.flatMap(({ delimiter, rank }) => (rank === best ? delimiter : []))
}

function sampleRows(text: string, delimiter: string): { rows: string[][]; isClean: boolean } {
  const options = {
    ...OPTIONS,
    delimiter,
    ltrim: delimiter !== '\t',
    to: SAMPLED_ROWS,
    skip_records_with_error: true,
  }
  let isClean = true
  parse(text, { ...options, on_skip: () => void (isClean = false) })
  return {
    rows: parse(text, { ...options, relax_quotes: true }).filter((cells) => filled(cells) > 0),
    isClean,
  }
}

/** The commonest number of cells, and the greater of two that tie. */
function usualWidth(rows: readonly string[][]): number {
  const counts = new Map<number, number>()
  for (const { length } of rows) counts.set(length, (counts.get(length) ?? 0) + 1)
  return [...counts].sort(([a, countA], [b, countB]) => countB - countA || b - a)[0]?.[0] ?? 0
}
