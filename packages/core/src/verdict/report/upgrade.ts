import { MASK } from '../../base/secrets/mask'
import { REPORT_FORMAT_VERSION, type Report } from '../../model/records/report'
import { OBSERVED_FIELDS, statusOf, type TrialResult } from '../../model/records/trial-result'
import { summarize, summarizeCase } from './summary'

// From version 1 of the report and the journal, in which a trial with no result had the status `passed`,
// and nothing said which fields were masked.

export function upgradeResult({
  toolsUnseen,
  ...result
}: TrialResult & { toolsUnseen?: string[] }): TrialResult {
  const masked = OBSERVED_FIELDS.filter((field) => JSON.stringify(result[field] ?? null).includes(MASK))
  return {
    ...result,
    status: statusOf(result),
    ...(masked.length > 0 && { masked }),
    ...(toolsUnseen && {
      unseen: {
        toolCalls: `was asked to call ${toolsUnseen.join(', ')}, which the release that ran it could not see`,
      },
    }),
  }
}

export function upgradeReport(report: Report): Report {
  const evaluations = report.evaluations.map((evaluation) => {
    const cases = evaluation.cases.map((testCase) =>
      summarizeCase(testCase, testCase.runs.map(upgradeResult), testCase.reruns?.map(upgradeResult)),
    )
    return { ...evaluation, summary: summarize(cases), cases }
  })
  return { ...report, formatVersion: REPORT_FORMAT_VERSION, evaluations }
}
