import {
  describeDifference,
  describeLevel,
  describeMove,
  evaluationMissing,
  percent,
  plural,
  type EvaluationReport,
  type Report,
} from '@evals/core'
import { troubledCases } from './case-status'
import { changedLines } from './choice'
import type { Reporter } from './reporter'
import { AMOUNTS, caseDetails, errorDetails } from './table/details'
import { gateRemarks, gateVerdict, PARTIAL } from './table/run-summary'
import { evaluationLabel, passCount, remarks } from './table/verdict-lines'
import { clip } from './text/clip'
import { wrap } from './text/layout'
import { defuseLogCommands, safeLine, safeText } from './text/safe-text'
import { createStyle } from './text/style'

/** GitHub refuses a comment over 65,536 characters. Counting bytes, with room to spare, is safe under any reading of that. */
const MAX_BYTES = 60_000
const MAX_ROWS = 50
const MAX_CASES = 10
const MAX_WITH_CASES = 5
const DETAIL = { ...createStyle({ width: 110 }), ...AMOUNTS.brief }
const ICONS = { passed: '✅', failed: '❌', error: '❌', interrupted: '⚠️', ungated: '➖' }
const TITLES = {
  passed: 'Evals passed',
  failed: 'Evals failed',
  error: 'Evals could not run as asked',
  interrupted: 'Evals were interrupted',
}

export function markdownReporter(): Reporter {
  return { onFinish: (report, context) => context.write(renderMarkdown(report)) }
}

/** A pull-request comment. Users' text appears only as code, where no markup, link or @mention works. */
export function renderMarkdown(report: Report): string {
  const { status, gate, errors } = report
  const rank = ({ status: own }: EvaluationReport): number => Number(own === 'passed' || own === 'ungated')
  const evaluations = report.evaluations.toSorted((a, b) => rank(a) - rank(b))
  const changes = changedLines(report).map((line) => safeLine(clip(line, 500)))
  // In order of importance, since the end is what gets cut.
  const blocks = [
    `## ${ICONS[status]} ${TITLES[status]}`,
    ...(gate ? [`Compared with ${code(gate.baseline)}: ${gateVerdict(report)}.`] : []),
    ...(report.filtered && report.evaluations.length > 0 ? [`Filtered: ${PARTIAL}.`] : []),
    ...(evaluations.length > 0 ? [overview(evaluations)] : []),
    ...gateRemarks(report).map((remark) => remark.replace(/npx evals .*/s, code)),
    ...errors.map((error) => fenced([error.file ?? '', ...errorDetails(error, DETAIL)])),
    ...(gate?.missing ?? []).map((ref) => fenced([evaluationMissing(ref).message])),
    ...evaluations.flatMap(findings),
    ...evaluations
      .filter((each) => troubledCases(each).length > 0)
      .slice(0, MAX_WITH_CASES)
      .map(caseBlock),
    ...(changes.length > 0 ? [fenced(changes)] : []),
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

function overview(evaluations: readonly EvaluationReport[]): string {
  const rows = evaluations.slice(0, MAX_ROWS).map((evaluation) => {
    const { status, summary } = evaluation
    const interval = summary.passRateInterval
      ? `<br>95%: ${summary.passRateInterval.map(percent).join(' to ')}`
      : ''
    const cells = [
      ICONS[status],
      code(evaluationLabel(evaluation)),
      passCount(evaluation) + interval,
      checksCell(evaluation),
    ]
    return `| ${cells.map((cell) => cell.replace(/\\?\|/g, (pipe) => (pipe === '|' ? '\\|' : '\\\u200b\\|'))).join(' | ')} |`
  })
  const more =
    evaluations.length > MAX_ROWS
      ? [`| | ${plural(evaluations.length - MAX_ROWS, 'more evaluation')} | | |`]
      : []
  return ['| | Evaluation | Result | Checks |', '|---|---|---|---|', ...rows, ...more].join('\n')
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
  return [...moved.map(({ text }) => text), ...steady].slice(0, 5).join('<br>')
}

function findings(evaluation: EvaluationReport): string[] {
  const lines = [
    ...evaluation.problems.flatMap(({ message, details = [] }) => [
      message,
      ...details.map((detail) => `  ${detail}`),
    ]),
    ...remarks(evaluation),
  ]
  if (lines.length === 0) return []
  const heading = `### ${ICONS[evaluation.status]} ${code(evaluationLabel(evaluation))}`
  return [`${heading}\n\n${fenced(lines.flatMap((line) => wrap(safeLine(clip(line, 500)), DETAIL.width)))}`]
}

function caseBlock(evaluation: EvaluationReport): string {
  const cases = troubledCases(evaluation)
  const details = cases.slice(0, MAX_CASES).flatMap((testCase) => [...caseDetails(testCase, DETAIL), ''])
  const summary =
    cases.length > MAX_CASES
      ? `The first ${MAX_CASES} of ${plural(cases.length, 'case')}`
      : plural(cases.length, 'case')
  return `<details><summary>${summary} to look at</summary>\n\n${code(evaluationLabel(evaluation))}\n\n${fenced(details)}\n\n</details>`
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
