import { hashJson } from '../base/values/identity'
import type { CaseInfo } from '../model/records/report'
import type { Sample } from '../model/records/selection'
import type { EvaluationPlan } from './plan'
import type { Trial } from './run-trial'

export interface CaseFilter {
  /** Tried on the evaluation's name, the case's name, and both with a space between. */
  namePattern?: RegExp
  /** A case needs any one of them. */
  tags?: readonly string[]
}

export function usesOnly(plan: EvaluationPlan): boolean {
  return plan.mode === 'only' || plan.only.length > 0
}

/** The cases of one evaluation that are to run. As in Vitest, `only` narrows its own file. */
export function selectCases(plan: EvaluationPlan, fileUsesOnly: boolean, filter: CaseFilter): CaseInfo[] {
  if (fileUsesOnly && !usesOnly(plan)) return []
  const only = new Set(plan.only)
  const isWanted = caseMatcher(plan.info.name, filter)
  return plan.cases.filter((each) => (only.size === 0 || only.has(each.id)) && isWanted(each))
}

export function caseMatcher(
  evaluation: string,
  { namePattern, tags = [] }: CaseFilter,
): (testCase: CaseInfo) => boolean {
  return ({ name, tags: own }) =>
    (tags.length === 0 || tags.some((tag) => own?.includes(tag))) &&
    (!namePattern || [evaluation, name, `${evaluation} ${name}`].some((text) => namePattern.test(text)))
}

/**
 * The cases that draw the lowest numbers, in their own order. A draw depends on the seed and the id alone,
 * so variants get the same cases, and a new case displaces one at most.
 */
export function sampleCases(cases: readonly CaseInfo[], { size, seed }: Sample): CaseInfo[] {
  const draws = cases.map((each) => ({ each, draw: parseInt(hashJson(['sample', seed, each.id]), 16) }))
  const lowest = draws.sort((a, b) => a.draw - b.draw).slice(0, size)
  const taken = new Set(lowest.map(({ each }) => each))
  return cases.filter((each) => taken.has(each))
}

export function trialsOf(cases: readonly CaseInfo[], repeat: number): Trial[] {
  const trials: Trial[] = []
  for (const { id } of cases) for (let trial = 0; trial < repeat; trial++) trials.push({ caseId: id, trial })
  return trials
}
