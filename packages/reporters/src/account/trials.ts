import type { CaseReport, ErrorRecord, TrialResult } from '@evals/core'
import { getOwn, isEmpty } from '@evals/core/portable'
import type { CaseState } from './types'

// What one case's trials come to. Nothing here reads an output.

export function trialsOf({ runs, reruns }: CaseReport): readonly TrialResult[] {
  return reruns ? [...runs, ...reruns] : runs
}

export const isErrored = ({ status }: TrialResult): boolean => status === 'errored'

export function trialState({ status, assertions }: TrialResult): CaseState {
  return status === 'passed' && isEmpty(assertions) ? 'scored' : status
}

export function isLowerBetter(score: string, cases: readonly CaseReport[]): boolean {
  return cases.some(({ runs }) => runs.some(({ scores }) => getOwn(scores, score)?.direction === 'lower'))
}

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
    if (getOwn(assertions, check)?.value === false) return -Infinity
    const score = getOwn(scores, check)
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

/** The text of each is its name, and its reason if it gave one. */
export function failedAssertions({ assertions }: TrialResult): { name: string; text: string }[] {
  return Object.entries(assertions).flatMap(([name, { value, reason }]) =>
    value ? [] : { name, text: reason ? `${name}: ${reason}` : name },
  )
}

export function errorHeadline({ phase, evaluator, name, message }: ErrorRecord): string {
  const where = evaluator === undefined ? phase : `evaluator ${evaluator}`
  return `[${where}] ${name ? `${name}: ` : ''}${message}`
}

/** Without the message, whose own lines may look like frames. */
export function stackFrames({ stack = '', message }: Pick<ErrorRecord, 'stack' | 'message'>): string[] {
  const lines = stack.replace(message, '').split('\n')
  return lines.filter((line) => line.startsWith('    at ')).map((line) => line.trim())
}
