import type { CaseReport, ErrorRecord, TrialResult } from '@evals/core'

// What one case's trials come to. Nothing here reads an output.

export function trialsOf({ runs, reruns }: CaseReport): readonly TrialResult[] {
  return reruns ? [...runs, ...reruns] : runs
}

export const isErrored = ({ status }: TrialResult): boolean => status === 'errored'

/** A case is as bad as its worst trial. */
export function caseStatus({ runs, reruns }: CaseReport): TrialResult['status'] {
  if (runs.some(isErrored) || reruns?.some(isErrored)) return 'errored'
  if (runs.some(({ status }) => status === 'failed')) return 'failed'
  return runs.some(({ status }) => status === 'unchecked') ? 'unchecked' : 'passed'
}

/** The first trial that is as bad as its case. */
export function worstTrial(testCase: CaseReport): number {
  const worst = caseStatus(testCase)
  return worst === 'passed' ? 0 : trialsOf(testCase).findIndex(({ status }) => status === worst)
}

/** The trial that did worst on one assertion or score. */
export function worstTrialOn(testCase: CaseReport, check: string): number {
  const merits = testCase.runs.map(({ assertions, scores }) => {
    if (Object.hasOwn(assertions, check) && !assertions[check]?.value) return -Infinity
    const score = Object.hasOwn(scores, check) ? scores[check] : undefined
    return score ? score.value * (score.direction === 'lower' ? -1 : 1) : Infinity
  })
  const least = merits.reduce((a, b) => Math.min(a, b), Infinity)
  return least === Infinity ? worstTrial(testCase) : merits.indexOf(least)
}

/** `undefined` unless the trial is unchecked. */
export function whyUnchecked({ status, silent }: TrialResult): string | undefined {
  if (status !== 'unchecked') return undefined
  return silent ? `No result from ${silent.join(', ')}` : 'No evaluator gave a result'
}

export function failedAssertions({
  assertions,
}: TrialResult): { name: string; reason: string | undefined }[] {
  return Object.entries(assertions).flatMap(([name, { value, reason }]) => (value ? [] : [{ name, reason }]))
}

export function errorHeadline({ phase, evaluator, name, message }: ErrorRecord): string {
  const where = evaluator === undefined ? phase : `evaluator ${evaluator}`
  return `[${where}] ${name ? `${name}: ` : ''}${message}`
}
