import { groupDigits, plural, type Analysis, type TableAnalysis } from '@evals/core'
import { boxTable } from '../text/box-table'
import { clip } from '../text/clip'
import { wrap } from '../text/layout'
import { formatFloat, formatNumber } from '../text/numbers'
import { safeLine } from '../text/safe-text'
import type { Style } from '../text/style'

const MAX_ROWS = 30

/** A block per table, and one for all the single figures. Curves are for the HTML report. */
export function analysisBlocks(analyses: readonly Analysis[], style: Style): string[][] {
  const figures = analyses.flatMap((each) => {
    if (each.type !== 'scalar') return []
    const value =
      each.value === null ? 'undefined for this data' : [formatNumber(each.value), each.unit].join(' ').trim()
    const about = each.description ? ` ${style.colors.dim(`(${safeLine(each.description)})`)}` : ''
    return wrap(`${safeLine(each.title)}: ${style.colors.bold(safeLine(value))}${about}`, style.width)
  })
  const tables = analyses.flatMap((each) => {
    if (each.type === 'table') return [tableLines(each, style)]
    if (each.type !== 'confusion_matrix') return []
    const rows = each.matrix.map((row, index) => [each.classLabels[index] ?? '', ...row])
    return [
      tableLines({ title: each.title, columns: ['Expected \\ Predicted', ...each.classLabels], rows }, style),
    ]
  })
  return figures.length > 0 ? [...tables, figures] : tables
}

function tableLines({ title, columns, rows }: Omit<TableAnalysis, 'type'>, style: Style): string[] {
  if (columns.length > MAX_ROWS)
    return wrap(`${safeLine(title)}: too wide to show; see the HTML or JSON report.`, style.width)
  const valuesOf = (index: number): unknown[] => rows.map((row) => row[index] ?? 0)
  const cellsOf = (row: TableAnalysis['rows'][number]): string[] =>
    columns.map((_, index) => {
      const value = row[index] ?? '-'
      if (typeof value !== 'number') return safeLine(clip(String(value), 100))
      return valuesOf(index).every(Number.isInteger) ? groupDigits(value) : formatFloat(value)
    })
  const headers = columns.map((name, index) => ({
    header: safeLine(clip(name, 40)),
    align: valuesOf(index).every(Number.isFinite) ? ('right' as const) : undefined,
  }))
  const more = rows.length > MAX_ROWS ? [`… and ${plural(rows.length - MAX_ROWS, 'more row')}`] : []
  return boxTable(
    style.colors.italic(safeLine(title)),
    headers,
    [...rows.slice(0, MAX_ROWS).map(cellsOf), ...more],
    style,
  )
}
