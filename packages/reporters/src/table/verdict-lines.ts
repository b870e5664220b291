import { groupDigits, percent, plural, type EvaluationRef, type EvaluationReport } from '@evals/core'
import { indent, wrap } from '../text/layout'
import { safeLine, safeText } from '../text/safe-text'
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
  const { passed, unchecked, runs, cases, passRate } = summary
  if (passRate === null) return plural(runs, 'run')
  const noun = runs > cases ? ' runs' : ''
  return `${groupDigits(passed - unchecked)} of ${groupDigits(runs - unchecked)}${noun} passed (${percent(passRate)})`
}

/** An evaluation's outcome, and each reason for it. */
export function verdictLines(report: EvaluationReport, { width, colors }: Style): string[] {
  const { summary, status, threshold, repeat } = report
  const facts = [passCount(report)]
  if (threshold?.passRate !== undefined) facts.push(`threshold ${percent(threshold.passRate)}`)
  const [anyPasses, allPass] = [summary.passAtK?.[repeat], summary.passPowK?.[repeat]]
  if (anyPasses !== undefined && allPass !== undefined) {
    facts.push(`pass@${repeat} ${percent(anyPasses)}`, `pass^${repeat} ${percent(allPass)}`)
  }
  if (summary.flaky > 0) facts.push(`${groupDigits(summary.flaky)} flaky`)
  if (summary.passRate !== null && summary.unchecked > 0)
    facts.push(`${groupDigits(summary.unchecked)} with no assertion`)

  const notes = report.problems.map(({ message }) => colors.red(safeText(message)))
  if (status === 'ungated') notes.push('Nothing here can fail. Add an assertion or a threshold.')
  return [
    ...wrap(
      `${badge(status, colors)} ${safeLine(evaluationLabel(report))}  ${colors.dim(facts.join(', '))}`,
      width,
    ),
    ...indent(notes.flatMap((note) => wrap(note, width - 2))),
  ]
}
