import type { EvaluationReport, Report } from '@evals/core'
import { accountOfCases } from './cases'
import { evaluationCauses, runCauses } from './causes'
import { evaluationFigures, passCount, runTotals } from './figures'
import { baselineOf } from './gate-notes'
import { leftOutOfEvaluation, leftOutOfRun } from './left-out'
import { evaluationNotes, runNotes } from './notes'
import { sliceTable } from './slices'
import { evaluationLabel } from './statement'
import type { Account, Count, EvaluationAccount, Statement, Verdict } from './types'

const MAX_OUTLINED_SLICES = 200

const HEADLINES: Record<Verdict, string> = {
  passed: 'Passed',
  failed: 'Failed',
  error: 'Could not run as asked',
  interrupted: 'Interrupted',
  ungated: 'Ungated',
}

/** All that a reader must know of a run. Reporters only lay it out. It reads no output, and uses nothing of Node. */
export function accountOf(report: Report): Account {
  const { status, shard, filtered, sample, changed } = report
  const evaluations = report.evaluations.map((each) => accountOfEvaluation(each, report))
  const isUngated = evaluations.length > 0 && evaluations.every(({ verdict }) => verdict === 'ungated')
  const verdict = status === 'passed' && isUngated ? 'ungated' : status
  const isPartial =
    !!(filtered || shard || sample || changed?.skipped.length || report.skipped.length) ||
    evaluations.some((each) => each.isPartial)
  const isComparison = verdict === 'ungated' && report.evaluations[0]?.onlyCompared
  return {
    verdict,
    headline: isComparison
      ? 'Two runs compared'
      : HEADLINES[verdict] + (verdict === 'passed' && isPartial ? ', with some left out' : ''),
    isPartial,
    causes: runCauses(report),
    leftOut: leftOutOfRun(report),
    notes: runNotes(report),
    baseline: baselineOf(report),
    evaluations,
    counts: countsOf(evaluations, report.skipped.length),
    totals: runTotals(report),
  }
}

export function accountOfEvaluation(
  evaluation: EvaluationReport,
  { shard, gate }: Pick<Report, 'shard' | 'gate'> = {},
): EvaluationAccount {
  const { file, name, status, filtered, notRun, skipped } = evaluation
  const causes = evaluationCauses(evaluation)
  const hasBaselineFile = !gate?.against?.alone
  return {
    file,
    name,
    label: evaluationLabel(evaluation),
    verdict: status,
    passCount: passCount(evaluation),
    figures: evaluationFigures(evaluation),
    slices: sliceTable(evaluation, hasBaselineFile),
    causes,
    notes: evaluationNotes(evaluation, hasBaselineFile),
    leftOut: leftOutOfEvaluation(evaluation),
    isPartial: filtered || !!shard || notRun + skipped.length > 0,
    ...accountOfCases(evaluation, causes),
  }
}

function countsOf(evaluations: readonly EvaluationAccount[], skipped: number): Account['counts'] {
  const verdicts = { error: 0, failed: 0, interrupted: 0, ungated: 0, passed: 0, skipped }
  const cases = {
    errored: 0,
    failed: 0,
    'failed but allowed': 0,
    unchecked: 0,
    passed: 0,
    scored: 0,
    skipped: 0,
  }
  for (const { verdict, states } of evaluations) {
    verdicts[verdict]++
    cases[verdict === 'passed' ? 'failed but allowed' : 'failed'] += states.failed
    for (const state of ['errored', 'unchecked', 'passed', 'scored', 'skipped'] as const)
      cases[state] += states[state]
  }
  const listed = (counts: Record<string, number>): Count[] =>
    Object.entries(counts).flatMap(([label, count]) => (count > 0 ? { label, count } : []))
  return { evaluations: listed(verdicts), cases: listed(cases) }
}

/** The account at a size that does not grow with the run: no `cases` or `troubled`, and at most `most` cases a statement. */
export function outline(account: Account, most: number): Account {
  const cut = <Each extends Statement>(statements: Each[]): Each[] =>
    statements.map((each) => ({ ...each, cases: each.cases.slice(0, most) }))
  const brief = <Part extends Account | EvaluationAccount>(part: Part): Part => ({
    ...part,
    causes: cut(part.causes),
    notes: cut(part.notes),
    leftOut: cut(part.leftOut),
  })
  const evaluations = account.evaluations.map((each) => ({
    ...brief(each),
    slices: each.slices && { ...each.slices, rows: each.slices.rows.slice(0, MAX_OUTLINED_SLICES) },
    cases: [],
    troubled: [],
  }))
  return { ...brief(account), evaluations }
}
