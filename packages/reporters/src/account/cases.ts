import type { CaseChange, CaseReport, EvaluationComparison, EvaluationReport } from '@evals/core'
import { addTo } from '@evals/core/portable'
import { disagreedCases } from './labels'
import { pairwiseMarks } from './pairwise'
import { caseStatus, failedAssertions, worstTrial } from './trials'
import type { CaseAccount, CaseMark, CaseState, Cause, EvaluationAccount } from './types'

/** In the order in which they are shown. */
export const CASE_MARKS: Record<CaseMark, { label: string; meaning: string }> = {
  regressed: { label: 'regressed', meaning: 'Worse than before, and held against the run' },
  worse: { label: 'worse', meaning: 'Worse than before, but not held against the run' },
  drift: { label: 'drift', meaning: 'Worse than the baseline, and the old code is just as bad' },
  noise: { label: 'noise', meaning: 'It looked worse than before, and re-runs cleared it' },
  unconfirmed: { label: 'unconfirmed', meaning: 'A suspect that was not re-run to the end' },
  improved: { label: 'improved', meaning: 'Better than before' },
  new: { label: 'new', meaning: 'It has no earlier result' },
  edited: { label: 'edited', meaning: 'Its input, expected value or metadata has changed' },
  'known-failure': { label: 'known failure', meaning: 'It did no better before' },
  allowed: { label: 'allowed', meaning: 'It did not pass, and does not fail the run' },
  flaky: { label: 'flaky', meaning: 'Some of its runs passed and others did not' },
  disagreed: { label: 'people disagree', meaning: "An assertion's verdict differs from people's label" },
  won: {
    label: 'won',
    meaning: "A pairwise judge preferred it to the first variant's output in both orders",
  },
  lost: { label: 'lost', meaning: "A pairwise judge preferred the first variant's output in both orders" },
  tied: { label: 'tied', meaning: 'A pairwise judge preferred neither output, or they are equal' },
  unjudged: { label: 'not judged', meaning: 'A side has no output, or the pairwise judge gave no answer' },
  flipped: { label: 'order mattered', meaning: 'A pairwise judge answered differently in the two orders' },
}

/** Shared by the many cases that have nothing to list. */
const NONE: readonly never[] = []
const AGAINST_BASELINE: Cause['kind'][] = ['case-worse', 'average-fell']

type CasesAccount = Pick<EvaluationAccount, 'cases' | 'states' | 'marks' | 'troubled'>

export function accountOfCases(evaluation: EvaluationReport, causes: readonly Cause[]): CasesAccount {
  const namedBy = new Map<string, number[]>()
  const trials = new Map<string, number | undefined>()
  causes.forEach(({ cases }, index) => {
    for (const { id, trial } of cases) {
      if (!namedBy.has(id)) trials.set(id, trial)
      addTo(namedBy, id, index)
    }
  })
  const compared = marksFromBaseline(evaluation, causes)
  const checks = evaluation.comparison && new Set(evaluation.comparison.checks.map(({ name }) => name))
  // An assertion that the baseline lacks cannot be a known failure.
  const hasHistory = ({ runs }: CaseReport): boolean =>
    !!checks && runs.flatMap(failedAssertions).every(({ name }) => checks.has(name))
  const disagreed = disagreedCases(evaluation)
  const cases = evaluation.cases.map((testCase): CaseAccount => {
    const { id, name, flaky } = testCase
    const state = stateOf(testCase)
    const own = namedBy.get(id) ?? NONE
    let marks: readonly CaseMark[] = compared.get(id) ?? NONE
    if (state === 'failed' || state === 'unchecked') {
      const isKnown = marks.every((mark) => mark === 'improved' || mark === 'edited') && hasHistory(testCase)
      const isFaulted = own.some((index) => causes[index]?.kind !== 'threshold')
      if (isKnown && !isFaulted) marks = [...marks, 'known-failure']
      else if (own.length === 0) marks = [...marks, 'allowed']
    }
    if (flaky) marks = [...marks, 'flaky']
    if (disagreed?.has(id)) marks = [...marks, 'disagreed']
    if (evaluation.pairwise) marks = [...marks, ...pairwiseMarks(testCase, evaluation.pairwise)]
    return { id, name, state, marks, causes: own, trial: trials.get(id) ?? worstTrial(testCase) }
  })
  for (const id of evaluation.skipped)
    cases.push({ id, name: id, state: 'skipped', marks: NONE, causes: NONE, trial: 0 })

  const states = { errored: 0, failed: 0, unchecked: 0, passed: 0, scored: 0, skipped: 0 }
  const marks: CasesAccount['marks'] = {}
  for (const each of cases) {
    states[each.state]++
    for (const mark of each.marks) marks[mark] = (marks[mark] ?? 0) + 1
  }
  return { states, marks, cases, troubled: troubledOf(evaluation, cases, causes) }
}

function stateOf(testCase: CaseReport): CaseState {
  const status = caseStatus(testCase)
  return status === 'passed' && testCase.passRate === null ? 'scored' : status
}

function marksFromBaseline(
  { comparison }: EvaluationReport,
  causes: readonly Cause[],
): Map<string, CaseMark[]> {
  const marks = new Map<string, CaseMark[]>()
  if (!comparison) return marks
  const { worse, better, added, edited } = comparison.cases
  const mark = (cases: readonly { id: string }[], word: CaseMark): void => {
    for (const { id } of cases) if (!marks.get(id)?.includes(word)) addTo(marks, id, word)
  }
  // A case has one word for how it moved: the gravest that applies.
  const markMove: typeof mark = (cases, word) => {
    for (const { id } of cases) if (!marks.has(id)) marks.set(id, [word])
  }
  for (const { kind, cases } of causes) if (AGAINST_BASELINE.includes(kind)) markMove(cases, 'regressed')
  for (const { kind, cases = [] } of comparison.notes ?? [])
    if (kind === 'drift')
      markMove(
        cases.map((id) => ({ id })),
        'drift',
      )
  markMove(comparison.unconfirmed, 'unconfirmed')
  markMove(
    worse.filter(({ suspicion }) => suspicion !== 'cleared'),
    'worse',
  )
  markMove(worse, 'noise')
  markMove(better, 'improved')
  mark(added, 'new')
  mark(edited, 'edited')
  return marks
}

function troubledOf(
  { baseline, comparison }: EvaluationReport,
  cases: readonly CaseAccount[],
  causes: readonly Cause[],
): number[] {
  const inState = (wanted: CaseState): number[] => {
    const found: number[] = []
    cases.forEach(({ state }, index) => state === wanted && found.push(index))
    return found
  }
  if (baseline === undefined || (baseline === 'compare' && !comparison))
    return [...inState('errored'), ...inState('failed'), ...inState('unchecked')]
  const fallen = causes.flatMap((cause) => (cause.kind === 'average-fell' ? cause.cases : []))
  const ids = [...(comparison?.blamed ?? []), ...fallen.map(({ id }) => id)]
  const indexes = new Map(ids.length > 0 ? cases.map(({ id }, index) => [id, index]) : [])
  return [...new Set([...inState('errored'), ...ids.flatMap((id) => indexes.get(id) ?? [])])]
}

export type Move = CaseChange & { isWorse: boolean }

/** By case id, each check on which it differs from the baseline, the worse ones first. */
export function movesByCase(comparison: EvaluationComparison | undefined): Map<string, Move[]> {
  const moves = new Map<string, Move[]>()
  for (const move of comparison?.cases.worse ?? []) addTo(moves, move.id, { ...move, isWorse: true })
  for (const move of comparison?.cases.better ?? []) addTo(moves, move.id, { ...move, isWorse: false })
  return moves
}
