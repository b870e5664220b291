import {
  describeDifference,
  describeLevel,
  describeMove,
  groupDigits,
  plural,
  type EvaluationReport,
  type Report,
} from '@evals/core'
import {
  accountOf,
  listCases,
  statementLines,
  type Account,
  type Count,
  type EvaluationAccount,
  type Statement,
  type Verdict,
} from './account'
import type { Reporter } from './reporter'
import { AMOUNTS, caseDetails, errorDetails } from './table/details'
import { clip } from './text/clip'
import { indent, wrap } from './text/layout'
import { defuseLogCommands, safeLine, safeText } from './text/safe-text'
import { createStyle } from './text/style'

/** GitHub refuses a comment over 65,536 characters. Counting bytes, with room to spare, is safe under any reading of that. */
const MAX_BYTES = 60_000
const MAX_ROWS = 50
const MAX_CASES = 10
const MAX_NAMED = 100
const MAX_CHECKS = 5
const MAX_SLICES = 10
const DETAIL = { ...createStyle({ width: 110 }), ...AMOUNTS.brief }
const ICONS = { passed: '✅', failed: '❌', error: '❌', interrupted: '⚠️', ungated: '➖' }
const TITLES: Record<Verdict, string> = {
  ungated: 'Evals ran, and nothing in them can fail',
  passed: 'Evals passed',
  failed: 'Evals failed',
  error: 'Evals could not run as asked',
  interrupted: 'Evals were interrupted',
}

/** An evaluation's account, and the results that it points into. */
type Part = EvaluationAccount & { report: EvaluationReport }

export function markdownReporter(): Reporter {
  return { onFinish: (report, context) => context.write(renderMarkdown(report)) }
}

/** A pull-request comment. Users' text appears only as code, where no markup, link or @mention works. */
export function renderMarkdown(report: Report): string {
  const account = accountOf(report)
  const { verdict, baseline, isPartial, causes, leftOut, notes } = account
  const title = report.evaluations[0]?.onlyCompared ? account.headline : TITLES[verdict]
  const rank = (each: Part): number => Number(each.verdict === 'passed' || each.verdict === 'ungated')
  const parts = account.evaluations
    .map((each, index) => ({ ...each, report: report.evaluations[index] as EvaluationReport }))
    .sort((a, b) => rank(a) - rank(b))
  // In order of importance, since the end is what gets cut.
  const blocks = [
    `## ${ICONS[verdict]} ${title}${verdict === 'passed' && isPartial ? ', with some left out' : ''}`,
    ...(baseline ? [`Compared with ${code(baseline.file)}: ${baseline.verdict}.`] : []),
    ...leftOut.map(paragraph),
    ...(parts.length > 0 ? [overview(parts)] : []),
    ...notes.map(paragraph),
    ...causes.map(runCause),
    ...parts.flatMap(findings),
    ...(parts.length > 0 ? [totals(account)] : []),
    ...parts.flatMap(sliceBlock),
    ...parts.filter(({ troubled }) => troubled.length > 0).map(caseBlock),
    ...[...leftOut, ...notes].flatMap((note) => {
      const below = statementLines(note).slice(1)
      return below.length > 0 ? fenced(fitted(below.map((line) => line.trimStart()))) : []
    }),
  ]
  const kept: string[] = []
  let bytes = 0
  for (const block of blocks.map(defuseLogCommands)) {
    if (bytes + Buffer.byteLength(block) > MAX_BYTES) continue
    bytes += Buffer.byteLength(block) + 2
    kept.push(block)
  }
  if (kept.length < blocks.length)
    kept.push(`_${plural(blocks.length - kept.length, 'more section')} did not fit._`)
  return `${kept.join('\n\n')}\n`
}

function paragraph({ sentence, isOwnWords, command }: Statement): string {
  const text = isOwnWords ? sentence : fenced(fitted([sentence]))
  return command === undefined ? text : `${text}${isOwnWords ? ' ' : '\n\n'}${code(command)}`
}

function runCause(cause: Statement): string {
  const { error } = cause
  return fenced(error ? [error.file ?? '', ...errorDetails(error, DETAIL)] : fitted(statementLines(cause)))
}

function overview(evaluations: readonly Part[]): string {
  const rows = evaluations.slice(0, MAX_ROWS).map(({ verdict, label, passCount, figures, report }) => {
    const facts = figures.flatMap(({ kind, value, phrase }) =>
      kind === 'interval' ? `95%: ${value}` : phrase ? code(phrase) : [],
    )
    const cells = [ICONS[verdict], code(label), [passCount, ...facts].join('<br>'), checksCell(report)]
    return tableRow(cells)
  })
  const more =
    evaluations.length > MAX_ROWS
      ? [`| | ${plural(evaluations.length - MAX_ROWS, 'more evaluation')} | | |`]
      : []
  return ['| | Evaluation | Result | Checks |', '|---|---|---|---|', ...rows, ...more].join('\n')
}

function tableRow(cells: readonly string[]): string {
  return `| ${cells.map((cell) => cell.replace(/\\?\|/g, (pipe) => (pipe === '|' ? '\\|' : '\\\u200b\\|'))).join(' | ')} |`
}

function sliceBlock({ label, slices, report }: Part): string[] {
  if (!slices) return []
  const { columns, rows, count } = slices
  const headers = columns.map((name) => (Object.hasOwn(report.summary.scores, name) ? code(name) : name))
  const table = [
    tableRow(['Slice', ...headers]),
    `|---|${'--:|'.repeat(columns.length)}`,
    ...rows
      .slice(0, MAX_SLICES)
      .map(({ name, missed, cells }) =>
        tableRow([
          `${missed ? `${ICONS.failed} ` : ''}${code(name)}`,
          ...cells.map((lines) => lines.join('<br>')),
        ]),
      ),
  ]
  const which = count > MAX_SLICES ? `The worst ${MAX_SLICES} of ${plural(count, 'slice')}` : 'Slices'
  return [`### ${which} of ${code(label)}\n\n${table.join('\n')}`]
}

function checksCell({ comparison, summary }: EvaluationReport): string {
  const compared = comparison?.checks ?? []
  const moved = compared
    .filter(
      (check) =>
        describeLevel(check.before, check.kind) !== describeLevel(check.after, check.kind) ||
        check.verdict !== 'unchanged',
    )
    .map((check) => ({
      check,
      text: `${code(check.name)} ${describeMove(check)}, ${describeDifference(check)}`,
    }))
  const steady = Object.entries(summary.scores)
    .filter(([name]) => !moved.some(({ check }) => check.kind === 'score' && check.name === name))
    .map(
      ([name, { mean, count }]) =>
        `${code(name)} ${describeLevel(mean, 'score')}${count < summary.runs ? ` (${count}/${summary.runs})` : ''}`,
    )
  const all = [...moved.map(({ text }) => text), ...steady]
  const more = all.length > MAX_CHECKS ? [`and ${groupDigits(all.length - MAX_CHECKS)} more`] : []
  return [...all.slice(0, MAX_CHECKS), ...more].join('<br>')
}

function findings({ verdict, label, causes, leftOut, notes }: Part): string[] {
  const lines = [
    ...causes.flatMap((cause) => [
      ...fitted(statementLines(cause)),
      ...(cause.error ? indent(errorDetails(cause.error, DETAIL)) : []),
    ]),
    ...[...leftOut, ...notes].flatMap((note) => fitted(statementLines(note))),
  ]
  return lines.length > 0 ? [`### ${ICONS[verdict]} ${code(label)}\n\n${fenced(lines)}`] : []
}

function totals({ counts, totals: figures }: Account): string {
  const tally = (all: Count[]): string =>
    all.map(({ label, count }) => `${groupDigits(count)} ${label}`).join(', ')
  const rows = [{ label: 'Cases', value: tally(counts.cases) || 'none' }, ...figures]
  return fenced(fitted(rows.map(({ label, value }) => `${label.padEnd(12)} ${value}`)))
}

function caseBlock({ label, troubled, report }: Part): string {
  const cases = troubled.flatMap((index) => report.cases[index] ?? [])
  const details = cases.slice(0, MAX_CASES).flatMap((testCase) => [...caseDetails(testCase, DETAIL), ''])
  const others = listCases(cases.slice(MAX_CASES), MAX_NAMED).map((name) => safeLine(clip(name, 200)))
  if (others.length > 0) details.push('The others:', ...indent(others))
  const summary =
    cases.length > MAX_CASES
      ? `The first ${MAX_CASES} of ${plural(cases.length, 'case')}`
      : plural(cases.length, 'case')
  return `<details><summary>${summary} to look at</summary>\n\n${code(label)}\n\n${fenced(details)}\n\n</details>`
}

function fitted(lines: readonly string[]): string[] {
  return lines.flatMap((line) => wrap(safeLine(clip(line, 500)), DETAIL.width))
}

/** More backticks than the text has in a row, so that it cannot end its own quoting. */
function backticks(text: string, least: number): string {
  return '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least))
}

function code(text: string): string {
  const line = safeLine(clip(text, 200))
  const quote = backticks(line, 1)
  return quote.length > 1 ? `${quote} ${line} ${quote}` : `${quote}${line}${quote}`
}

function fenced(lines: readonly string[]): string {
  const text = safeText(lines.join('\n')).trim()
  return `${backticks(text, 3)}text\n${text}\n${backticks(text, 3)}`
}
