import type { CaseReport, EvaluationReport, Problem, Report, TrialResult } from '@evals/core'
import { describeLevel, describeMove, evaluationMissing, getOwn, isAtLeast, mean } from '@evals/core/portable'
import { failedPairs } from './pairwise'
import { listCases, statement } from './statement'
import { errorHeadline, isErrored, worstTrial, worstTrialOn } from './trials'
import type { CaseMention, Cause } from './types'

// Why a run did not pass. The verdict gives each reason; this finds the cases and trials that show it.

const TITLES: Record<Problem['code'], string> = {
  errors: 'Errors',
  assertions: 'Failed assertions',
  'no-result': 'Unchecked',
  threshold: 'Threshold missed',
  unchecked: 'Cannot be checked',
  incomplete: 'Stopped early',
  'case-worse': 'Got worse',
  'average-fell': 'Average fell',
  'new-case-fails': 'New failures',
  'went-unchecked': 'Went unchecked',
}

type Evidence = Partial<Pick<Cause, 'cases' | 'caseLines' | 'error'>>

export function runCauses({ errors, gate, status }: Report): Cause[] {
  return [
    ...errors.map((error) =>
      statement('run-error', error.phase === 'load' ? 'Did not load' : 'Error', errorHeadline(error), {
        error,
      }),
    ),
    ...(gate?.missing ?? []).map(({ file, name, cases, partly }) =>
      statement(
        'went-unchecked',
        TITLES['went-unchecked'],
        evaluationMissing({ file, name, cases, partly }).message,
        {
          about: { file, name },
          cases,
          caseLines: [],
        },
      ),
    ),
    ...(status === 'interrupted'
      ? [statement('interrupted', 'Interrupted', 'The run was interrupted.', { isOwnWords: true })]
      : []),
  ]
}

export function evaluationCauses(evaluation: EvaluationReport): Cause[] {
  const errors = errorEvidence(evaluation)
  return evaluation.problems.map((problem) => {
    const { code, message, details } = problem
    if (code === 'errors' && problem.check !== undefined)
      return statement('pairwise-failed', 'Judge failed', message, {
        cases: failedPairs(evaluation, problem.check),
      })
    const evidence = code === 'errors' && !problem.cases ? errors.shift() : evidenceOf(problem, evaluation)
    const lines = evidence?.cases?.length ? { caseLines: details ?? evidence.caseLines ?? [] } : { details }
    return statement(code, TITLES[code], message, { ...evidence, ...lines })
  })
}

/** In the order of the verdict's problems: errored trials, each error outside a case, errored re-runs. */
function errorEvidence({ cases, errors, summary }: EvaluationReport): Evidence[] {
  const inReruns = cases
    .filter(({ reruns }) => reruns?.some(isErrored))
    .map(({ id, name, runs, reruns = [] }) => ({
      id,
      name,
      trial: runs.length + reruns.findIndex(isErrored),
    }))
  return [
    ...(summary.errored > 0 ? [{ cases: withTrial(cases, isErrored) }] : []),
    ...errors.map((error) => ({ error })),
    { cases: inReruns },
  ]
}

function evidenceOf(problem: Problem, evaluation: EvaluationReport): Evidence {
  const { code, check } = problem
  const { cases, comparison } = evaluation
  if (problem.cases) return { cases: mentionsOf(problem.cases, evaluation, check) }
  if (code === 'assertions') return { cases: withTrial(cases, ({ status }) => status === 'failed') }
  if (code === 'no-result') return { cases: withTrial(cases, ({ status }) => status === 'unchecked') }
  if (code === 'threshold' && check !== undefined) return scoresBeyondLimit(evaluation, check)
  if (code === 'threshold') return { cases: withTrial(cases, ({ status }) => status !== 'passed') }

  // A finding that release 0.1.0 stored does not say which cases are its own.
  const { worse = [], removed = [] } = comparison?.cases ?? {}
  const hasMoved = new Set(worse.map(({ id }) => id))
  const ids: Partial<Record<Problem['code'], string[]>> = {
    'average-fell': [...hasMoved],
    'case-worse': comparison?.blamed.filter((id) => hasMoved.has(id)),
    'new-case-fails': comparison?.blamed.filter((id) => !hasMoved.has(id)),
    'went-unchecked': problem.accept === 'sync' ? removed.map(({ id }) => id) : [],
  }
  return { cases: mentionsOf(ids[code] ?? [], evaluation) }
}

function withTrial(cases: readonly CaseReport[], shows: (result: TrialResult) => boolean): CaseMention[] {
  const found: CaseMention[] = []
  for (const { id, name, runs } of cases) {
    const trial = runs.findIndex(shows)
    if (trial >= 0) found.push({ id, name, trial })
  }
  return found
}

/** The cases with these ids, each with how it moved on `check`, or else on any check. */
export function mentionsOf(
  ids: readonly string[],
  { cases, comparison }: EvaluationReport,
  check?: string,
): CaseMention[] {
  if (ids.length === 0) return []
  const wanted = new Set(ids)
  const ran = new Map(cases.filter(({ id }) => wanted.has(id)).map((testCase) => [testCase.id, testCase]))
  const gone = new Map(comparison?.cases.removed.map(({ id, name }) => [id, name]))
  const moves = new Map(
    comparison?.cases.worse
      .filter((move) => (check ?? move.check) === move.check)
      .map((move) => [move.id, move] as const)
      .reverse(),
  )
  return Array.from(wanted, (id) => {
    const [testCase, move] = [ran.get(id), moves.get(id)]
    if (!testCase) return { id, name: gone.get(id) ?? id }
    const shownBy = check ?? move?.check
    const trial = shownBy === undefined ? worstTrial(testCase) : worstTrialOn(testCase, shownBy)
    return { id, name: testCase.name, trial, ...(move && { note: `${move.check} ${describeMove(move)}` }) }
  })
}

/** The cases that pull a mean over its limit, the furthest first. */
function scoresBeyondLimit({ cases, threshold }: EvaluationReport, score: string): Evidence {
  const limit = getOwn(threshold?.scores ?? {}, score) ?? 0
  const beyond = cases.flatMap((testCase) => {
    const results = testCase.runs.flatMap(({ scores }) => getOwn(scores, score) ?? [])
    if (results.length === 0) return []
    const sign = results.some(({ direction }) => direction === 'lower') ? -1 : 1
    const value = mean(results.map((result) => result.value))
    return isAtLeast(sign * value, sign * limit) ? [] : { testCase, value, merit: sign * value }
  })
  const mentions = beyond
    .sort((a, b) => a.merit - b.merit)
    .map(({ testCase, value }) => ({
      id: testCase.id,
      name: testCase.name,
      trial: worstTrialOn(testCase, score),
      note: `${score} ${describeLevel(value, 'score')}`,
    }))
  return { cases: mentions, caseLines: listCases(mentions) }
}
