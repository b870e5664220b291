import type { TrialResult } from '@evals/core'
import { failedAssertions, trialsOf, whyUnchecked } from '../account/trials'
import type { CaseEntry, Row, WholeCase } from './source'
import { textOf, withoutColours } from './value-text'

/** More than a row has room for. */
const LINE_LENGTH = 300

function briefly(text: string): string {
  return text.length > LINE_LENGTH ? `${text.slice(0, LINE_LENGTH).replace(/\p{Surrogate}$/u, '')}…` : text
}

/** Empty if the trial passed. */
export function whyNot(result: TrialResult | undefined): string {
  if (!result) return ''
  const failures = failedAssertions(result).map(({ text }) => text)
  return briefly(withoutColours(result.errors[0]?.message ?? whyUnchecked(result) ?? failures.join(', ')))
}

export function linesOf(
  entry: CaseEntry,
  whole: WholeCase | undefined,
): Pick<Row, 'input' | 'output' | 'why'> {
  const result = whole && trialsOf(whole)[entry.trial]
  return {
    input: briefly(textOf(whole?.input, '')),
    output: briefly(textOf(result?.output, '')),
    why: whyNot(result) || (entry.note ?? ''),
  }
}
