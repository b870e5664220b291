import { plural } from '@evals/core'
import type { SliceTable } from '../account'
import { boxTable, type Row } from '../text/box-table'
import { clip } from '../text/clip'
import { safeLine } from '../text/safe-text'
import { mark, type Style } from '../text/style'

const MAX_SLICES = 10

export function sliceLines(
  { columns, rows, count }: SliceTable,
  all: boolean | undefined,
  style: Style,
): string[] {
  const { colors } = style
  const shown = all ? rows : rows.slice(0, MAX_SLICES)
  const lines: Row[] = shown.map(({ name, missed, cells }) => [
    `${missed ? `${mark(false, colors)} ` : ''}${colors.bold(safeLine(clip(name, 80)))}`,
    ...cells.map(([value = '-', ...notes]) => [value, ...notes.map(colors.dim)].join('\n')),
  ])
  if (shown.length < count)
    lines.push(colors.dim(`… and ${plural(count - shown.length, 'more slice')}; --all lists them`))
  const headers = columns.map((name) => ({ header: safeLine(clip(name, 40)), align: 'right' as const }))
  return boxTable(colors.italic('Slices, the worst first'), [{ header: 'Slice' }, ...headers], lines, style)
}
