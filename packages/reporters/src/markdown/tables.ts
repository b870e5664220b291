import {
  describeDifference,
  describeLevel,
  describeMove,
  groupDigits,
  plural,
  type EvaluationReport,
  type VariantGroup,
} from '@evals/core'
import {
  analysisTables,
  scalarText,
  variantHeaders,
  variantRows,
  type AnalysisTable,
  type EvaluationAccount,
} from '../account'
import { coverage } from '../text/numbers'
import { code, ICONS, table } from './syntax'

const MAX_EVALUATIONS = 50
const MAX_CHECKS = 5
const MAX_SLICES = 10
/** Of an analysis: its rows, and its columns. */
const MAX_SIDE = 30

/** An evaluation's account, and the results that it points into. */
export type Part = EvaluationAccount & { report: EvaluationReport }

export function overview(evaluations: readonly Part[]): string {
  const rows = evaluations.slice(0, MAX_EVALUATIONS).map(({ verdict, label, passCount, figures, report }) => {
    const facts = figures.flatMap(({ kind, value, phrase }) =>
      kind === 'interval' ? `95%: ${value}` : phrase ? code(phrase) : [],
    )
    return [ICONS[verdict], code(label), [passCount, ...facts].join('<br>'), checksCell(report)]
  })
  if (rows.length < evaluations.length)
    rows.push(['', plural(evaluations.length - rows.length, 'more evaluation')])
  return table(['', 'Evaluation', 'Result', 'Checks'], rows, () => false)
}

function checksCell({ comparison, summary }: EvaluationReport): string {
  const moved = (comparison?.checks ?? []).filter(
    ({ before, after, kind, verdict }) =>
      verdict !== 'unchanged' || describeLevel(before, kind) !== describeLevel(after, kind),
  )
  const steady = Object.entries(summary.scores).filter(
    ([name]) => !moved.some((check) => check.kind === 'score' && check.name === name),
  )
  const all = [
    ...moved.map((check) => `${code(check.name)} ${describeMove(check)}, ${describeDifference(check)}`),
    ...steady.map(
      ([name, { mean, count }]) =>
        `${code(name)} ${describeLevel(mean, 'score')}${coverage(count, summary.runs)}`,
    ),
  ]
  const more = all.length > MAX_CHECKS ? [`and ${groupDigits(all.length - MAX_CHECKS)} more`] : []
  return [...all.slice(0, MAX_CHECKS), ...more].join('<br>')
}

export function variantBlock(group: VariantGroup, evaluations: readonly EvaluationReport[]): string {
  const rows = variantRows(group, evaluations).map(({ label, cells }) => [
    code(label),
    ...cells.map(({ value, change }) =>
      change ? `${value}<br>${change.amount}<br>${change.finding}` : value,
    ),
  ])
  const title = `Variants of ${code(group.name)}, each against ${code(group.variants[0]?.name ?? '')}`
  return `### ${title}\n\n${table(['', ...variantHeaders(group, code)], rows, (column) => column > 0)}`
}

export function sliceBlock({ label, slices, report }: Part): string[] {
  if (!slices) return []
  const { columns, rows, count } = slices
  const headers = columns.map((name) => (Object.hasOwn(report.summary.scores, name) ? code(name) : name))
  const shown = rows
    .slice(0, MAX_SLICES)
    .map(({ name, missed, cells }) => [
      `${missed ? `${ICONS.failed} ` : ''}${code(name)}`,
      ...cells.map((lines) => lines.join('<br>')),
    ])
  const which = count > MAX_SLICES ? `The worst ${MAX_SLICES} of ${plural(count, 'slice')}` : 'Slices'
  return [`### ${which} of ${code(label)}\n\n${table(['Slice', ...headers], shown, (column) => column > 0)}`]
}

export function analysisBlock({ label, report: { analyses = [] } }: Part): string[] {
  const figures = analyses.flatMap((each) =>
    each.type === 'scalar'
      ? `- ${code(each.title)}: ${code(scalarText(each))} ${code(each.description ?? '')}`.trim()
      : [],
  )
  const blocks = [figures.join('\n'), ...analysisTables(analyses).map(analysisTable)].filter(Boolean)
  return blocks.length > 0 ? [[`### Analyses of ${code(label)}`, ...blocks].join('\n\n')] : []
}

function analysisTable({ title, columns, rows }: AnalysisTable): string {
  if (columns.length > MAX_SIDE) return `${code(title)}: too wide to show; see the HTML or JSON report.`
  const isNumeric = (column: number): boolean => !!columns[column]?.isNumeric
  const shown = rows
    .slice(0, MAX_SIDE)
    .map((row) => row.map((cell, column) => (isNumeric(column) ? cell : code(cell))))
  if (shown.length < rows.length) shown.push([`… and ${plural(rows.length - shown.length, 'more row')}`])
  const headers = columns.map(({ header }) => code(header))
  return `${code(title)}\n\n${table(headers, shown, isNumeric)}`
}
