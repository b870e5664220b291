import {
  canonicalText,
  evaluationKey,
  getOwn,
  histogram,
  type CaseReport,
  type EvaluationReport,
  type Report,
} from '@evals/core'
import { accountOf, outline } from '../account/account'
import { isLowerBetter, trialsOf } from '../account/trials'
import type { Cause, EvaluationAccount } from '../account/types'
import { entriesOf } from './entries'
import { whyNot } from './rows'
import type { CaseEntry, CaseTable, EvaluationOverview, PageRun, Tally, WholeCase } from './source'

const MAX_NAMED_CASES = 10
/** Every case may leave a stray error behind. */
const MAX_RUN_CAUSES = 50
const MAX_TALLIED = 500

/** What the page is given. It reads no output. */
export function toPageRun(report: Report, compared?: Report): PageRun {
  const { id, startedAt, commit, origin, variants } = report
  const whole = accountOf(report)
  const { evaluations: outlines, ...account } = outline(whole, MAX_NAMED_CASES)
  const earlier = new Map(compared?.evaluations.map((each) => [evaluationKey(each), each]))
  const parts = report.evaluations.map((evaluation, index) => {
    const entries = entriesOf(evaluation, whole.evaluations[index] as EvaluationAccount)
    return {
      overview: overviewOf(evaluation, outlines[index] as EvaluationAccount, entries),
      table: { entries, read: readerOf(evaluation, earlier.get(evaluationKey(evaluation))) },
    }
  })
  return {
    overview: {
      ...{ id, startedAt, commit, origin, variants },
      account: { ...account, causes: account.causes.slice(0, MAX_RUN_CAUSES) },
      moreCauses: Math.max(0, account.causes.length - MAX_RUN_CAUSES),
      evaluations: parts.map(({ overview }) => overview),
    },
    tables: parts.map(({ table }) => table),
  }
}

function overviewOf(
  {
    cases,
    comparison,
    problems,
    errors,
    skipped,
    evaluatorsByCase,
    summary,
    slices,
    ...info
  }: EvaluationReport,
  account: EvaluationAccount,
  entries: readonly CaseEntry[],
): EvaluationOverview {
  const labelValues = (name: string, { runs }: CaseReport): string[] =>
    runs.flatMap(({ labels }) => getOwn(labels, name)?.value ?? [])
  return {
    ...info,
    account: { ...account, causes: account.causes.map((cause) => withReasons(cause, cases)) },
    summary: { ...summary, labels: {} },
    checks: comparison?.checks ?? [],
    scores: Object.keys(summary.scores).map((name) => ({
      name,
      isLowerBetter: isLowerBetter(name, cases),
      bins: histogram(entries.flatMap(({ scores }) => getOwn(scores, name) ?? [])),
    })),
    labels: Object.keys(summary.labels).map((name) => ({
      name,
      ...tally(cases, (testCase) => labelValues(name, testCase)),
    })),
    tags: tally(cases, ({ tags = [] }) => tags),
  }
}

/** Beside each case that it names, what went wrong there. */
function withReasons(cause: Cause, cases: readonly CaseReport[]): Cause {
  const mentions = cause.cases.map((mention) => {
    const testCase = cases.find(({ id }) => id === mention.id)
    const why = testCase && whyNot(trialsOf(testCase)[mention.trial ?? 0])
    return { ...mention, note: mention.note ?? why }
  })
  return { ...cause, cases: mentions }
}

function tally(cases: readonly CaseReport[], valuesOf: (testCase: CaseReport) => string[]): Tally {
  const counts = new Map<string, number>()
  for (const testCase of cases)
    for (const value of new Set(valuesOf(testCase))) counts.set(value, (counts.get(value) ?? 0) + 1)
  const values = [...counts].sort(([, a], [, b]) => b - a).slice(0, MAX_TALLIED)
  return { values, more: counts.size - values.length }
}

function readerOf({ cases }: EvaluationReport, earlier: EvaluationReport | undefined): CaseTable['read'] {
  let earlierById: Map<string, CaseReport> | undefined
  return (index): WholeCase | undefined => {
    const testCase = cases[index]
    if (!testCase) return undefined
    earlierById ??= new Map(earlier?.cases.map((each) => [each.id, each]))
    const before = (testCase.oldRuns ?? earlierById.get(testCase.id)?.runs)?.[0]?.output
    const differs =
      before !== undefined &&
      testCase.runs.some(({ output = null }) => canonicalText(output) !== canonicalText(before))
    return differs ? { ...testCase, before } : testCase
  }
}
