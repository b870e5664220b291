import type { EvaluationRef } from '@evals/core'
import { groupDigits } from '@evals/core/portable'
import type { CaseMention, Statement } from './types'

const MAX_LISTED = 10

export const OWN_WORDS = { isOwnWords: true } as const

type Parts = Partial<Omit<Statement, 'kind' | 'title' | 'sentence' | 'caseCount'>>

/** Unless `caseLines` is given, the first few cases are listed. */
export function statement<Kind extends string>(
  kind: Kind,
  title: string,
  sentence: string,
  { cases = [], details = [], caseLines = listCases(cases), ...rest }: Parts = {},
): Statement<Kind> {
  return { kind, title, sentence, details, caseLines, cases, caseCount: cases.length, ...rest }
}

export function listCases(cases: readonly CaseMention[], most = MAX_LISTED): string[] {
  const lines = cases.slice(0, most).map(({ name, note }) => (note ? `${name}: ${note}` : name))
  return cases.length > most ? [...lines, `… and ${groupDigits(cases.length - most)} more`] : lines
}

/** The sentence with its command, for a reporter that has only text. */
export function fullSentence({ sentence, command }: Statement): string {
  return command === undefined ? sentence : `${sentence} ${command}`
}

/** All that a statement says, as lines. Up to `most` of its cases are named, even if the terminal shows them elsewhere. */
export function statementLines(each: Statement, most = MAX_LISTED): string[] {
  const { details, caseLines, cases } = each
  const areEnough = caseLines.length > 0 && (most <= MAX_LISTED || cases.length <= MAX_LISTED)
  const named = areEnough ? caseLines : listCases(cases, most)
  return [fullSentence(each), ...[...details, ...named].map((line) => `  ${line}`)]
}

export function evaluationLabel({ file, name }: EvaluationRef): string {
  return file ? `${file} › ${name}` : name
}
