import { plural, type EvaluationReport, type Report } from '@evals/core'
import {
  accountOf,
  describeCounts,
  listCases,
  statementLines,
  type Account,
  type Statement,
  type Verdict,
} from '../account'
import type { Reporter } from '../reporter'
import { AMOUNTS, caseDetails, errorDetails } from '../table/details'
import { clip } from '../text/clip'
import { indent, wrap } from '../text/layout'
import { defuseLogCommands, safeLine } from '../text/safe-text'
import { createStyle } from '../text/style'
import { code, fenced, ICONS } from './syntax'
import { analysisBlock, overview, sliceBlock, variantBlock, type Part } from './tables'

/** GitHub refuses a comment over 65,536 characters. Counting bytes, with room to spare, is safe under any reading of that. */
const MAX_BYTES = 60_000
const MAX_CASES = 10
const MAX_NAMED = 100
const DETAIL = { ...createStyle({ width: 110 }), ...AMOUNTS.brief }
const TITLES: Record<Verdict, string> = {
  ungated: 'Evals ran, and nothing in them can fail',
  passed: 'Evals passed',
  failed: 'Evals failed',
  error: 'Evals could not run as asked',
  interrupted: 'Evals were interrupted',
}

export function markdownReporter(): Reporter {
  return { onFinish: (report, context) => context.write(renderMarkdown(report)) }
}

/** A pull-request comment. */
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
    ...(report.variants ?? []).map((group) => variantBlock(group, report.evaluations)),
    ...parts.flatMap(sliceBlock),
    ...parts.filter(({ troubled }) => troubled.length > 0).map(caseBlock),
    ...parts.flatMap(analysisBlock),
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
  const rows = [{ label: 'Cases', value: describeCounts(counts.cases) }, ...figures]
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
