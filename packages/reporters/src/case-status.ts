import type { CaseReport, EvaluationReport } from '@evals/core'
import { accountOfEvaluation } from './account'

export { caseStatus, whyUnchecked } from './account'

export function troubledCases(report: EvaluationReport): CaseReport[] {
  return accountOfEvaluation(report).troubled.flatMap((index) => report.cases[index] ?? [])
}
