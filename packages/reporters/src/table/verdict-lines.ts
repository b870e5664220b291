import { fullSentence, type EvaluationAccount, type Statement, type Verdict } from '../account'
import { clip } from '../text/clip'
import { indent, wrap } from '../text/layout'
import { safeLine } from '../text/safe-text'
import type { Colors, Style } from '../text/style'

export function badge(status: Verdict, colors: Colors): string {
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

/** What goes below a statement's sentence. */
export function detailLines({ details, caseLines }: Statement): string[] {
  return [...details, ...caseLines].map((line) => safeLine(clip(line, 300)))
}

/** An evaluation's outcome, and each reason for it. */
export function verdictLines(account: EvaluationAccount, { width, colors }: Style): string[] {
  const { verdict, label, passCount, figures, causes, leftOut, notes } = account
  const facts = safeLine([passCount, ...figures.flatMap(({ phrase }) => phrase ?? [])].join(', '))
  const linesOf = (each: Statement, paint: (text: string) => string): string[] => [
    paint(safeLine(fullSentence(each))),
    ...indent(detailLines(each)),
  ]
  const lines = [
    ...causes.flatMap((cause) => linesOf(cause, colors.red)),
    ...[...leftOut, ...notes].flatMap((note) => linesOf(note, String)),
  ]
  return [
    ...wrap(`${badge(verdict, colors)} ${safeLine(label)}  ${colors.dim(facts)}`, width),
    ...indent(lines.flatMap((line) => wrap(line, width - 2))),
  ]
}
