import { stripVTControlCharacters } from 'node:util'
import {
  hasOutput,
  plural,
  type CaseReport,
  type ErrorRecord,
  type LogEntry,
  type TrialResult,
} from '@evals/core'
import { caseStatus, errorHeadline, failedAssertions, stackFrames, whyUnchecked } from '../account'
import { clip } from '../text/clip'
import { indent, wrap } from '../text/layout'
import { formatNumber } from '../text/numbers'
import { safeLine, safeText } from '../text/safe-text'
import type { Style } from '../text/style'
import { valueDiff } from '../text/value-diff'
import { showValue } from '../text/values'

/** How much of each value and list to show. */
export interface Detail extends Style {
  maxCharacters: number
  maxLines: number
  maxTrials: number
}

export const AMOUNTS = {
  brief: { maxCharacters: 400, maxLines: 5, maxTrials: 3 },
  normal: { maxCharacters: 1500, maxLines: 16, maxTrials: 5 },
  full: { maxCharacters: 20_000, maxLines: 400, maxTrials: Infinity },
}

const LABEL_WIDTH = 10

/** A failed or errored case: what went in, what came out, and why that was wrong. */
export function caseDetails(testCase: CaseReport, detail: Detail): string[] {
  const { input, expected, runs, reruns = [] } = testCase
  const { colors } = detail
  const unpassed = runs.filter(({ status }) => status !== 'passed')
  // A case whose score got worse has passed all its assertions.
  const bad = [
    ...(unpassed.length > 0 ? unpassed : runs),
    ...reruns.filter(({ status }) => status === 'errored'),
  ]
  // Quotes tell the text "1" from the number 1.
  const quote =
    bad.some(({ output }) => output !== undefined && typeof output !== typeof expected) &&
    expected !== undefined &&
    !testCase.conversation
  // A case that was read from a baseline has no input or output.
  const lines = input === undefined ? [] : field('Input', showValue(input), detail)
  if (expected !== undefined) lines.push(...field('Expected', showValue(expected, { quote }), detail))

  const alike = new Map<string, { trials: number[]; lines: string[] }>()
  for (const result of bad) {
    const shown = trialDetails(testCase, result, quote, detail)
    const group = alike.get(shown.join('\n')) ?? { trials: [], lines: shown }
    alike.set(shown.join('\n'), group)
    group.trials.push(result.trial + 1)
  }
  for (const { trials, lines: shown } of [...alike.values()].slice(0, detail.maxTrials)) {
    const isRerun = trials.every((trial) => trial > runs.length)
    const heading = isRerun
      ? 'Re-run'
      : `${trials.length > 1 ? 'Runs' : 'Run'} ${trials.join(', ')} of ${runs.length}`
    lines.push(...(runs.length > 1 || isRerun ? wrap(colors.bold(heading), detail.width - 2) : []), ...shown)
  }
  if (alike.size > detail.maxTrials)
    lines.push(colors.dim(`… ${plural(alike.size - detail.maxTrials, 'more run')}`))
  return [...wrap(caseHeading(testCase, detail), detail.width), ...indent(lines)]
}

function caseHeading(testCase: CaseReport, { colors }: Style): string {
  const status = { errored: 'ERROR', failed: 'FAIL', unchecked: 'UNCHECKED', passed: 'WORSE' }[
    caseStatus(testCase)
  ]
  return `${colors.bold(colors.red(status))} ${colors.bold(safeLine(clip(testCase.name, 200)))}`
}

function trialDetails(
  { expected, conversation }: CaseReport,
  result: TrialResult,
  quote: boolean,
  detail: Detail,
): string[] {
  const { colors } = detail
  const failed = failedAssertions(result)
  const isWrong = failed.length > 0 && expected !== undefined && !conversation
  const diff = isWrong ? valueDiff(expected, result.output, colors) : []
  const scores = result.status === 'passed' ? Object.entries(result.scores) : []
  const reasons = [
    ...[whyUnchecked(result) ?? []].flat(),
    ...failed.map(({ text }) => `✗ ${text}`),
    ...scores.map(
      ([name, { value, reason }]) => `${name} ${formatNumber(value)}${reason ? `: ${reason}` : ''}`,
    ),
  ]
  return [
    ...((hasOutput(result) && result.totalDurationMs > 0) || result.output !== undefined
      ? field('Output', showValue(result.output, { quote }), detail)
      : []),
    ...labelled(
      'Diff',
      diff.length > detail.maxLines ? [...diff.slice(0, detail.maxLines), '…'] : diff,
      detail,
    ),
    ...reasons.flatMap((reason, index) => field(index === 0 ? 'Reason' : '', reason, detail)),
    ...(result.retries
      ? field('Retried', result.retries.map(({ message }) => message).join('\n'), detail)
      : []),
    ...logDetails(result.logs, detail),
    ...result.errors.flatMap((error) => errorDetails(error, { ...detail, width: detail.width - 2 })),
  ]
}

export function logDetails(logs: readonly LogEntry[] | undefined, detail: Detail): string[] {
  if (!logs) return []
  return field('Logs', stripVTControlCharacters(logs.map(({ text }) => text).join('')).trimEnd(), detail)
}

export function errorDetails(
  error: ErrorRecord,
  { colors, width, maxCharacters, maxLines }: Detail,
): string[] {
  const headline = safeText(clip(errorHeadline(error), Math.max(maxCharacters, 1000), Math.max(maxLines, 10)))
  const frames = stackFrames(error).slice(0, maxLines)
  return [
    ...wrap(headline, width).map(colors.red),
    // Neither is wrapped: a broken path is no longer a link, and a broken frame points at nothing.
    ...frames.map((line) => colors.dim(`  ${safeLine(line)}`)),
    ...(error.frame ? indent(safeText(error.frame).split('\n')) : []),
  ]
}

/** A label, and beside it untrusted text cut to size. */
export function field(label: string, text: string, detail: Detail): string[] {
  return labelled(label, [safeText(clip(text, detail.maxCharacters, detail.maxLines))], detail)
}

export function labelled(label: string, safeLines: readonly string[], { width, colors }: Style): string[] {
  return safeLines
    .flatMap((line) => wrap(line, width - LABEL_WIDTH - 2))
    .map(
      (line, index) => (index === 0 ? colors.dim(label.padEnd(LABEL_WIDTH)) : ' '.repeat(LABEL_WIDTH)) + line,
    )
}
