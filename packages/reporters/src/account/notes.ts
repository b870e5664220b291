import type { EvaluationReport, Report } from '@evals/core'
import { describeCheck, describePValue, getOwn, plural, ROUNDING } from '@evals/core/portable'
import { clip } from '../text/clip'
import { mentionsOf } from './causes'
import { gateNotesOfEvaluation, gateNotesOfRun } from './gate-notes'
import { labelNotes } from './labels'
import { comparisonNotes, pairwiseNotes } from './pairwise'
import { OWN_WORDS, statement } from './statement'
import type { Note } from './types'

// What is worth knowing and fails nothing.

export function runNotes(report: Report): Note[] {
  const { gate, evaluations } = report
  const notes = [...comparisonNotes(report), ...gateNotesOfRun(report)]
  const hasMoved = evaluations.some(
    ({ comparison }) => comparison?.cases.worse.length || comparison?.cases.better.length,
  )
  if (gate?.singleRuns && hasMoved) {
    const sentence =
      'With one run per case on each side, this cannot tell noise from change in any single case.'
    notes.push(statement('single-runs', 'Single runs', sentence, OWN_WORDS))
  }
  if (gate?.acceptWith) {
    const sentence =
      gate.verdict === 'regressed'
        ? 'If the change is intended, accept it with:'
        : 'Bring the baseline up to date with:'
    notes.push(statement('accept', 'To accept', sentence, { ...OWN_WORDS, command: gate.acceptWith }))
  }
  return notes
}

export function evaluationNotes(evaluation: EvaluationReport, hasBaselineFile: boolean): Note[] {
  if (evaluation.onlyCompared) return pairwiseNotes(evaluation)
  return [
    ...pairwiseNotes(evaluation),
    ...coverageNotes(evaluation),
    ...gateNotesOfEvaluation(evaluation),
    ...averageNotes(evaluation),
    ...caseNotes(evaluation, hasBaselineFile),
    ...labelNotes(evaluation),
  ]
}

function coverageNotes({ status, summary, threshold, baseline }: EvaluationReport): Note[] {
  const notes: Note[] = []
  if (status === 'ungated') {
    const sentence = 'Nothing here can fail. Add an assertion or a threshold, or record a baseline with -u.'
    notes.push(statement('ungated', 'Ungated', sentence, OWN_WORDS))
  }
  if (summary.silent?.length && status !== 'error')
    notes.push(statement('silent', 'No result', `No result on any case from: ${summary.silent.join(', ')}.`))
  const uncovered = Object.keys(summary.scores).filter((name) => !getOwn(summary.assertions, name))
  if (
    status === 'passed' &&
    threshold &&
    !(threshold.scores ?? threshold.figures) &&
    !baseline &&
    uncovered.length > 0
  ) {
    const sentence = `The threshold is a pass rate, and does not cover these scores: ${uncovered.join(', ')}.`
    notes.push(statement('uncovered', 'Not gated', sentence))
  }
  return notes
}

function averageNotes({ comparison }: EvaluationReport): Note[] {
  return (comparison?.checks ?? []).flatMap((check): Note | [] => {
    const gain = (check.after - check.before) * (check.direction === 'lower' ? -1 : 1)
    if (check.verdict === 'improved') return statement('better', 'Better', `Better: ${describeCheck(check)}.`)
    if (check.verdict !== 'unchanged' || check.drift || check.inDoubt || gain > -ROUNDING) return []
    const sentence = `Worse, but within noise or tolerance: ${describeCheck(check)}, ${describePValue(check.pValue)}.`
    return statement('within-noise', 'Within noise', sentence)
  })
}

function caseNotes(evaluation: EvaluationReport, hasBaselineFile: boolean): Note[] {
  if (!evaluation.comparison) return []
  const { unconfirmed, cases } = evaluation.comparison
  const notes: Note[] = []
  const unlisted = (refs: readonly { id: string }[]): Pick<Note, 'cases' | 'caseLines'> => ({
    cases: mentionsOf(
      refs.map(({ id }) => id),
      evaluation,
    ),
    caseLines: [],
  })
  if (unconfirmed.length > 0) {
    const names = clip(unconfirmed.map(({ name }) => name).join(', '), 200)
    const sentence = `${plural(unconfirmed.length, 'unconfirmed suspect')}: ${names}`
    notes.push(statement('unconfirmed', 'Unconfirmed', sentence, unlisted(unconfirmed)))
  }
  const unknown = [...cases.added, ...cases.edited]
  if (hasBaselineFile && unknown.length > 0 && evaluation.status === 'passed') {
    const sentence = `${plural(unknown.length, 'new or edited case')} not in the baseline yet. Add with --sync-baseline.`
    notes.push(
      statement('not-in-baseline', 'Not in the baseline', sentence, { ...OWN_WORDS, ...unlisted(unknown) }),
    )
  }
  return notes
}
