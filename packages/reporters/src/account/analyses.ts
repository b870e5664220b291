import type { Analysis, ScalarAnalysis, TableAnalysis } from '@evals/core'
import { groupDigits } from '@evals/core/portable'
import { formatFloat, formatNumber } from '../text/numbers'

// What report evaluators gave, as text. Curves are for the page alone.

export interface AnalysisTable {
  title: string
  columns: { header: string; isNumeric: boolean }[]
  rows: string[][]
}

export function scalarText({ value, unit }: ScalarAnalysis): string {
  return value === null ? 'undefined for this data' : [formatNumber(value), unit].join(' ').trim()
}

export function analysisTables(analyses: readonly Analysis[]): AnalysisTable[] {
  return analyses.flatMap((each) => {
    if (each.type === 'table') return tableOf(each)
    if (each.type !== 'confusion_matrix') return []
    const rows = each.matrix.map((row, index) => [each.classLabels[index] ?? '', ...row])
    return tableOf({ title: each.title, columns: ['Expected \\ Predicted', ...each.classLabels], rows })
  })
}

export function tableOf({ title, columns, rows }: Omit<TableAnalysis, 'type'>): AnalysisTable {
  const areAll = (test: (value: unknown) => boolean): boolean[] =>
    columns.map((_, index) => rows.every((row) => test(row[index] ?? 0)))
  const [isWhole, isNumeric] = [areAll(Number.isInteger), areAll(Number.isFinite)]
  const textOf = (value: TableAnalysis['rows'][number][number] | undefined, index: number): string => {
    if (typeof value !== 'number') return String(value ?? '-')
    return isWhole[index] ? groupDigits(value) : formatFloat(value)
  }
  return {
    title,
    columns: columns.map((header, index) => ({ header, isNumeric: !!isNumeric[index] })),
    rows: rows.map((row) => columns.map((_, index) => textOf(row[index], index))),
  }
}
