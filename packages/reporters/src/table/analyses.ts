import { plural, type Analysis } from '@evals/core'
import { analysisTables, scalarText, type AnalysisTable } from '../account'
import { boxTable } from '../text/box-table'
import { clip } from '../text/clip'
import { wrap } from '../text/layout'
import { safeLine } from '../text/safe-text'
import type { Style } from '../text/style'

const MAX_ROWS = 30

/** A block per table, and one for all the single figures. */
export function analysisBlocks(analyses: readonly Analysis[], style: Style): string[][] {
  const { colors, width } = style
  const figures = analyses.flatMap((each) => {
    if (each.type !== 'scalar') return []
    const about = each.description ? ` ${colors.dim(`(${safeLine(each.description)})`)}` : ''
    return wrap(`${safeLine(each.title)}: ${colors.bold(safeLine(scalarText(each)))}${about}`, width)
  })
  const tables = analysisTables(analyses).map((table) => tableLines(table, style))
  return figures.length > 0 ? [...tables, figures] : tables
}

function tableLines({ title, columns, rows }: AnalysisTable, style: Style): string[] {
  if (columns.length > MAX_ROWS)
    return wrap(`${safeLine(title)}: too wide to show; see the HTML or JSON report.`, style.width)
  const headers = columns.map(({ header, isNumeric }) => ({
    header: safeLine(clip(header, 40)),
    align: isNumeric ? ('right' as const) : undefined,
  }))
  const shown = rows.slice(0, MAX_ROWS).map((row) => row.map((cell) => safeLine(clip(cell, 100))))
  const more = rows.length > MAX_ROWS ? [`… and ${plural(rows.length - MAX_ROWS, 'more row')}`] : []
  return boxTable(style.colors.italic(safeLine(title)), headers, [...shown, ...more], style)
}
