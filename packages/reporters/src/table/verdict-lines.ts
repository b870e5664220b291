import {
  describeCheck,
  describePValue,
  getOwn,
  groupDigits,
  percent,
  plural,
  ROUNDING,
  type EvaluationRef,
  type EvaluationReport,
} from '@evals/core'
import { clip } from '../text/clip'
import { indent, wrap } from '../text/layout'
import { safeLine } from '../text/safe-text'
import type { Colors, Style } from '../text/style'

export function evaluationLabel({ file, name }: EvaluationRef): string {
  return file ? `${file} › ${name}` : name
}

export function badge(status: EvaluationReport['status'], colors: Colors): string {
  const [text, paint] = (
    {
      passed: ['PASS', colors.green],
      failed: ['FAIL', colors.red],
      error: ['ERROR', colors.red],
      interrupted: ['INTERRUPTED', colors.yellow],
      ungated: ['UNGATED', colors.yellow],
    } as const
  )[status]
  return colors.bold(paint(text))
}

/** Such as `286 of 1,319 passed (21.7%)`. */
export function passCount({ summary }: EvaluationReport): string {
  const { passed, scored, unchecked, runs, cases, passRate, assertions } = summary
  const note = unchecked > 0 ? `, ${groupDigits(unchecked)} unchecked` : ''
  if (passRate === null) return plural(runs, 'run') + note
  // Beside the table's share of assertions, this has to say what it counts.
  const noun = runs > cases ? ' runs' : Object.keys(assertions).length > 1 ? ' cases' : ''
  return `${groupDigits(passed - scored)} of ${groupDigits(runs - scored)}${noun} passed (${percent(passRate)})${note}`
}

/** What is worth knowing and fails nothing. */
export function remarks({
  status,
  comparison,
  summary,
  unfinalized,
  threshold,
  baseline,
}: EvaluationReport): string[] {
  const lines =
    status === 'ungated'
      ? ['Nothing here can fail. Add an assertion or a threshold, or record a baseline with -u.']
      : []
  if (unfinalized)
    lines.push(
      `Left out ${plural(unfinalized, 'golden')} that ${unfinalized === 1 ? 'is' : 'are'} not finalized.`,
    )
  if (summary.silent?.length && status !== 'error')
    lines.push(`No result on any case from: ${summary.silent.join(', ')}.`)
  const uncovered = Object.keys(summary.scores).filter((name) => !getOwn(summary.assertions, name))
  if (status === 'passed' && threshold && !threshold.scores && !baseline && uncovered.length > 0)
    lines.push(`The threshold is a pass rate, and does not cover these scores: ${uncovered.join(', ')}.`)
  if (!comparison) return lines
  for (const check of comparison.checks) {
    const gain = (check.after - check.before) * (check.direction === 'lower' ? -1 : 1)
    if (check.verdict === 'improved') lines.push(`Better: ${describeCheck(check)}.`)
    if (check.verdict !== 'unchanged' || gain > -ROUNDING) continue
    lines.push(
      `Worse, but within noise or tolerance: ${describeCheck(check)}, ${describePValue(check.pValue)}.`,
    )
  }
  const { unconfirmed, cases } = comparison
  const names = clip(unconfirmed.map(({ name }) => name).join(', '), 200)
  if (unconfirmed.length > 0) lines.push(`${plural(unconfirmed.length, 'unconfirmed suspect')}: ${names}`)
  const unknown = cases.added.length + cases.edited.length
  if (unknown > 0 && status === 'passed') {
    lines.push(`${plural(unknown, 'new or edited case')} not in the baseline yet. Add with --sync-baseline.`)
  }
  return lines
}

/** An evaluation's outcome, and each reason for it. */
export function verdictLines(report: EvaluationReport, { width, colors }: Style): string[] {
  const { summary, status, threshold, repeat } = report
  const facts = [passCount(report)]
  if (summary.passRateInterval)
    facts.push(`95% interval ${summary.passRateInterval.map(percent).join(' to ')}`)
  if (threshold?.passRate !== undefined) facts.push(`threshold ${percent(threshold.passRate)}`)
  const [anyPasses, allPass] = [summary.passAtK?.[repeat], summary.passPowK?.[repeat]]
  if (anyPasses !== undefined && allPass !== undefined) {
    facts.push(`pass@${repeat} ${percent(anyPasses)}`, `pass^${repeat} ${percent(allPass)}`)
  }
  if (report.datasetVersion) facts.push(`version ${safeLine(report.datasetVersion)}`)
  if (summary.flaky > 0) facts.push(`${groupDigits(summary.flaky)} flaky`)
  if (summary.passRate !== null && summary.scored > 0)
    facts.push(`${groupDigits(summary.scored)} with no assertion`)

  const notes = [
    ...report.problems.flatMap(({ message, details = [] }) => [
      colors.red(safeLine(message)),
      ...details.map((detail) => `  ${safeLine(clip(detail, 300))}`),
    ]),
    ...remarks(report).map(safeLine),
  ]
  return [
    ...wrap(
      `${badge(status, colors)} ${safeLine(evaluationLabel(report))}  ${colors.dim(facts.join(', '))}`,
      width,
    ),
    ...indent(notes.flatMap((note) => wrap(note, width - 2))),
  ]
}
