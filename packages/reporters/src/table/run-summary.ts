import { groupDigits, type ErrorRecord } from '@evals/core'
import { describeCounts, fullSentence, type Account, type Count, type Note } from '../account'
import { indent, wrap } from '../text/layout'
import { safeLine } from '../text/safe-text'
import type { Colors, Style } from '../text/style'
import { AMOUNTS, errorDetails } from './details'
import { badge, detailLines, verdictLines } from './verdict-lines'

const MAX_ERRORS = 20
const LABEL_WIDTH = 12

/** The errors that belong to no evaluation. */
export function runErrorLines(errors: readonly ErrorRecord[], style: Style): string[] {
  const { colors, width } = style
  const lines = errors
    .slice(0, MAX_ERRORS)
    .flatMap((error) => [
      '',
      ...wrap(`${badge('error', colors)} ${colors.bold(safeLine(error.file ?? 'outside any case'))}`, width),
      ...indent(errorDetails(error, { ...style, ...AMOUNTS.normal, width: width - 2 })),
    ])
  return errors.length > MAX_ERRORS
    ? [...lines, '', `… and ${groupDigits(errors.length - MAX_ERRORS)} more errors`]
    : lines
}

/** The last thing on the screen: each evaluation's verdict, the totals, and the run's. */
export function runSummaryLines(account: Account, style: Style): string[] {
  const { colors, width } = style
  const { evaluations, causes, leftOut, notes, counts, baseline, totals } = account
  const statements = [...leftOut, ...notes]
  const rows: [label: string, text: string][] = [
    ['Evaluations', tally(counts.evaluations, colors)],
    ['Cases', tally(counts.cases, colors)],
  ]
  for (const { title, brief } of statements) if (brief) rows.push([title, safeLine(brief)])
  if (baseline) rows.push([baseline.label, `${safeLine(baseline.file)}, ${baseline.verdict}`])
  for (const { kind, label, value } of totals)
    rows.push([safeLine(label), kind === 'errors' ? colors.red(value) : safeLine(value)])
  rows.push(['Result', badge(account.verdict, colors)])

  const isShard = leftOut.some(({ kind }) => kind === 'shard')
  return [
    ...evaluations.flatMap((each) =>
      isShard && each.cases.length === each.states.skipped && each.causes.length === 0
        ? []
        : verdictLines(each, style),
    ),
    // An error is shown in full above, and an interruption is the result.
    ...causes
      .filter(({ error, kind }) => !error && kind !== 'interrupted')
      .flatMap((cause) => [
        `${badge('failed', colors)} ${colors.red(safeLine(fullSentence(cause)))}`,
        ...indent(detailLines(cause)),
      ]),
    ...statements.filter(({ brief }) => !brief).flatMap((note) => ['', ...noteLines(note, colors)]),
    '',
    ...rows.map(([label, text]) => `${colors.dim(label.padEnd(LABEL_WIDTH))} ${text}`),
  ].flatMap((line) => wrap(line, width))
}

/** Its details lead up to its sentence. */
export function noteLines(note: Note, colors: Colors): string[] {
  return [...detailLines(note).map(colors.dim), safeLine(fullSentence(note))]
}

function tally(counts: readonly Count[], colors: Colors): string {
  const paints: Record<string, (text: string) => string> = {
    passed: colors.green,
    failed: colors.red,
    error: colors.red,
    errored: colors.red,
  }
  return describeCounts(counts, (text, label) => (paints[label] ?? colors.yellow)(text))
}
