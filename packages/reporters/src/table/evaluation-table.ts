import { addTo, groupDigits, plural, type CaseReport, type EvaluationReport } from '@evals/core'
import { errorHeadline, failedAssertions, type EvaluationAccount } from '../account'
import { boxTable, type Row } from '../text/box-table'
import { clip } from '../text/clip'
import { indent, wrap } from '../text/layout'
import { safeLine, safeText } from '../text/safe-text'
import type { Style } from '../text/style'
import { showValue } from '../text/values'
import { analysisBlocks } from './analyses'
import { resultColumns } from './columns'
import { AMOUNTS, caseDetails, errorDetails, logDetails, type Detail } from './details'
import type { TableOptions } from './options'
import { sliceLines } from './slices-table'

/** Past this many cases a table no longer fits a screen or two. */
const LARGE = 30
const ROWS_WHEN_LARGE = 5
const DETAILS = { large: 2, small: 10 }

export function evaluationLines(
  report: EvaluationReport,
  account: EvaluationAccount,
  options: TableOptions,
  style: Style,
): string[] {
  const isLarge = !options.all && report.cases.length > LARGE
  const detail = { ...style, ...AMOUNTS[options.all ? 'full' : isLarge ? 'brief' : 'normal'] }
  const failures = account.troubled.flatMap((index) => report.cases[index] ?? [])
  const shown = isLarge
    ? [...new Set([...failures.slice(0, ROWS_WHEN_LARGE), ...movedCases(report)])].slice(0, ROWS_WHEN_LARGE)
    : report.cases
  const maxDetails = options.all ? Infinity : DETAILS[isLarge ? 'large' : 'small']

  const blocks = [
    tableLines(report, account, shown, options, style),
    ...(account.slices ? [sliceLines(account.slices, options.all, style)] : []),
    ...analysisBlocks(report.analyses ?? [], style),
    ...(isLarge ? [] : logBlocks(report.cases, maxDetails, detail)),
    ...(options.includeFailures === false ? [] : failureBlocks(failures, maxDetails, detail)),
    ...report.errors.map((error) => errorDetails(error, detail)),
  ]
  return blocks.flatMap((block, index) => (index === 0 ? block : ['', ...block]))
}

/** The cases that differ from the baseline, for worse or better, the surest and largest changes first. */
function movedCases({ cases, comparison }: EvaluationReport): CaseReport[] {
  if (!comparison) return []
  const { worse, added, edited, better } = comparison.cases
  const byId = new Map(cases.map((testCase) => [testCase.id, testCase]))
  return [...worse, ...added, ...edited, ...better].flatMap(({ id }) => byId.get(id) ?? [])
}

function tableLines(
  report: EvaluationReport,
  account: EvaluationAccount,
  shown: readonly CaseReport[],
  options: TableOptions,
  style: Style,
): string[] {
  const { colors } = style
  const columns = resultColumns(report, options, colors)
  const rows: Row[] = shown.map((testCase) =>
    columns.map((column) => column.cell(testCase).join('\n') || '-'),
  )
  if (shown.length < report.cases.length) {
    const rest = { ...account.states, skipped: 0 }
    for (const { id, state } of account.cases) if (shown.some((each) => each.id === id)) rest[state]--
    const counts = Object.entries(rest).flatMap(([status, count]) =>
      count > 0 ? `${groupDigits(count)} ${status}` : [],
    )
    rows.push(colors.dim(`${shown.length > 0 ? '… and ' : ''}${counts.join(', ')}; --all lists them`))
  }
  if (options.includeAverages !== false) {
    rows.push(columns.map((column) => column.average?.(report.summary).join('\n') ?? ''))
  }
  const title = safeLine(
    options.title ?? `Evaluation ${report.comparison ? 'Diff' : 'Summary'}: ${report.name}`,
  )
  const metadata = report.metadata === undefined ? '' : safeText(clip(showValue(report.metadata), 1000, 12))
  return [
    ...(metadata ? wrap(colors.dim(`Metadata: ${metadata}`), style.width) : []),
    ...boxTable(title && colors.italic(title), columns, rows, style),
  ]
}

/** A missing key or a dead server errors every case alike, and is shown once. */
function failureBlocks(failures: readonly CaseReport[], most: number, detail: Detail): string[][] {
  const groups = new Map<string | CaseReport, CaseReport[]>()
  for (const testCase of failures) {
    const errors = new Set(
      testCase.runs.flatMap((result) => result.errors).map((error) => error.stack ?? errorHeadline(error)),
    )
    const hasOnlyErrors = testCase.runs.every(
      (result) => result.errors.length > 0 && failedAssertions(result).length === 0,
    )
    const key = hasOnlyErrors && most !== Infinity ? [...errors].join() : testCase
    addTo(groups, key, testCase)
  }
  const note = (text: string): string[] => wrap(detail.colors.dim(text), detail.width)
  const shown = [...groups.values()].slice(0, most)
  const blocks = shown.map(([first, ...alike]) => {
    const names = safeLine(clip(alike.map(({ name }) => name).join(', '), 200))
    const also =
      alike.length > 0 ? note(`  The same error in ${plural(alike.length, 'more case')}: ${names}`) : []
    return [...caseDetails(first as CaseReport, detail), ...also]
  })
  const left = failures.length - shown.flat().length
  return left > 0 ? [...blocks, note(`… and ${plural(left, 'more failure')}; --all shows them`)] : blocks
}

/** A failed trial's logs are shown with its failure. */
function logBlocks(cases: readonly CaseReport[], most: number, detail: Detail): string[][] {
  const logged = cases.flatMap(({ name, runs }) => {
    const logs = runs.flatMap((result) => (result.status === 'passed' ? (result.logs ?? []) : []))
    return logs.length > 0 ? [{ name, logs }] : []
  })
  return logged
    .slice(0, most)
    .map(({ name, logs }) => [
      ...wrap(`${detail.colors.green('PASS')} ${safeLine(name)}`, detail.width),
      ...indent(logDetails(logs, detail)),
    ])
}
