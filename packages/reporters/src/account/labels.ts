import type { Estimate, EvaluationReport, JudgeCheck, LabelCheck } from '@evals/core'
import { groupDigits, percent, plural } from '@evals/core/portable'
import { statement } from './statement'
import type { Figure, Note } from './types'

// What people's labels say of an evaluation.

const MAX_JUDGES = 5

function describeEstimate({ rate, low, high }: Estimate): string {
  return `${percent(rate)} (${percent(low)} to ${percent(high)})`
}

export function labelFigures({ labelled: check }: Pick<EvaluationReport, 'labelled'>): Figure[] {
  if (!check?.labelled) return []
  const count = groupDigits(check.labelled)
  const labelled = { kind: 'labelled', label: 'Labelled', value: count, phrase: `${count} labelled` }
  if (!check.corrected) return [labelled]
  const value = describeEstimate(check.corrected)
  return [
    {
      kind: 'corrected',
      label: 'People would pass',
      value,
      phrase: `people would pass ${percent(check.corrected.rate)}`,
    },
    labelled,
  ]
}

export function disagreedCases({ labelled }: EvaluationReport): Set<string> | undefined {
  return (
    labelled && new Set(labelled.results.flatMap(({ disagreements }) => disagreements.map(({ id }) => id)))
  )
}

export function labelNotes({ labelled: check }: Pick<EvaluationReport, 'labelled'>): Note[] {
  if (!check) return []
  const judges = check.results.filter(({ labelled }) => labelled > 0)
  const more = judges.length - MAX_JUDGES
  const rest = `${plural(more, 'more assertion')} can be compared with the labels:`
  const disputed = `People are evenly split on ${plural(check.disputed, 'output')}, which no agreement counts.`
  return [
    ...judges.slice(0, MAX_JUDGES).map(judgeNote),
    ...(more > 0
      ? [statement('more-judges', 'Labels', rest, { command: 'npx evals labels report --json' })]
      : []),
    ...(check.disputed > 0 ? [statement('disputed', 'Disputed', disputed, { isOwnWords: true })] : []),
    check.corrected
      ? correctedNote(check.corrected, check)
      : statement('not-corrected', 'No corrected rate', `No corrected pass rate: ${whyNotCorrected(check)}`, {
          isOwnWords: true,
          details: check.unreadable.slice(0, 10),
        }),
  ]
}

function judgeNote({
  result,
  labelled,
  agreement,
  kappa,
  passedBad,
  failedGood,
  disagreements,
}: JudgeCheck): Note {
  const alike = `agreement ${percent(agreement ?? 0)}${kappa === null ? '' : `, kappa ${kappa.toFixed(2)}`}`
  const outOf = ({ count, of }: JudgeCheck['passedBad'], kind: string): string =>
    `${groupDigits(count)} of ${plural(of, `${kind} output`)}`
  const sentence =
    `${result} disagrees with people on ${groupDigits(disagreements.length)} of ${plural(labelled, 'output')} (${alike}). ` +
    `It passed ${outOf(passedBad, 'bad')}, and failed ${outOf(failedGood, 'good')}.`
  const cases = disagreements.map(({ label, note, ...mention }) => ({
    ...mention,
    note: `people ${label}ed it${note ? `: ${note}` : ''}`,
  }))
  return statement('judge-check', 'Against labels', sentence, { cases })
}

function correctedNote(corrected: Estimate, { sample: { size, gaps }, changed }: LabelCheck): Note {
  const sentences = [
    `From a random sample of ${plural(size, 'output')}, people would pass ${percent(corrected.rate)} (95% interval ${percent(corrected.low)} to ${percent(corrected.high)}).`,
    gaps > 0 && `The interval allows for any answer on the ${groupDigits(gaps)} with no blind label.`,
    changed.length > 0 &&
      `It uses the labels alone, since these have changed and may have been tuned to them: ${changed.join(', ')}.`,
  ]
  return statement('corrected', 'Corrected rate', sentences.filter(Boolean).join(' '))
}

/** Completes "No corrected pass rate: …". */
export function whyNotCorrected({
  whyNot,
  sample: { size, gaps, needed },
  others,
}: LabelCheck): string | undefined {
  const progress = `It needs ${groupDigits(needed)} labels in a random sample, and has ${groupDigits(size - gaps)}. Label more under Review in evals view.`
  const reasons = {
    unreadable: 'some labels cannot be read.',
    incomplete: 'the run did not finish, and the cases that did are no random sample.',
    'other-outputs': `${plural(others, 'label')} ${others === 1 ? 'is' : 'are'} of outputs that this run does not have, and new outputs call for a new sample. ${progress}`,
    'not-random': `the labels are no random sample. They were picked, skip too many, were given with a verdict in sight, or were drawn before some outputs changed. ${progress}`,
    'too-few': `there are too few labels. ${progress}`,
  }
  return whyNot && reasons[whyNot]
}
