import type { CaseReport, Run } from '@evals/core'

/** A case is as bad as its worst run. */
export function caseStatus({ runs }: CaseReport): Run['status'] {
  if (runs.some(({ status }) => status === 'errored')) return 'errored'
  return runs.some(({ status }) => status === 'failed') ? 'failed' : 'passed'
}

export function countByStatus(cases: readonly CaseReport[]): Record<Run['status'], number> {
  const counts = { errored: 0, failed: 0, passed: 0 }
  for (const testCase of cases) counts[caseStatus(testCase)]++
  return counts
}

/** Errored cases, then failed ones, each in dataset order. */
export function failuresFirst(cases: readonly CaseReport[]): CaseReport[] {
  return (['errored', 'failed'] as const).flatMap((status) =>
    cases.filter((testCase) => caseStatus(testCase) === status),
  )
}

export function failedAssertions({ assertions }: Run): { name: string; reason: string | undefined }[] {
  return Object.entries(assertions).flatMap(([name, { value, reason }]) => (value ? [] : [{ name, reason }]))
}
