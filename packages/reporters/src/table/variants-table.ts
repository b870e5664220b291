import type { EvaluationReport, VariantGroup } from '@evals/core'
import { variantHeaders, variantRows, type VariantCell } from '../account'
import { boxTable } from '../text/box-table'
import { clip } from '../text/clip'
import { safeLine } from '../text/safe-text'
import type { Style } from '../text/style'

export function variantLines(
  group: VariantGroup,
  evaluations: readonly EvaluationReport[],
  style: Style,
): string[] {
  const { colors } = style
  const paints = { improved: colors.green, regressed: colors.red, unchanged: colors.dim }
  const show = ({ value, change }: VariantCell): string =>
    [value, ...(change ? [change.amount, change.finding].map(paints[change.verdict]) : [])].join('\n')
  const headers = ['', ...variantHeaders(group, (name) => safeLine(clip(name, 60)))]
  const columns = headers.map((header) => ({ header, align: header ? ('right' as const) : undefined }))
  const rows = variantRows(group, evaluations).map(({ label, cells }) => [
    colors.bold(safeLine(label)),
    ...cells.map(show),
  ])
  const title = `Variants of ${group.name}, each against ${group.variants[0]?.name}`
  return boxTable(colors.italic(safeLine(title)), columns, rows, style)
}
