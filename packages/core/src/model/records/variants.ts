import { addTo } from '../../base/values/records'
import type { PairwiseResult } from './pairwise'
import type { EvaluationInfo, EvaluationRef } from './report'

/** How a variant differs from the first on the pass rate or on one score, over the cases that both ran. */
export interface VariantDifference {
  /** Absent for the pass rate. */
  score?: string
  difference: number
  /** `'unchanged'` if noise could explain it. */
  verdict: 'regressed' | 'unchanged' | 'improved'
  /** One-sided, in the direction of the difference, and not corrected for the number of tests. */
  pValue: number
}

export interface VariantResult {
  name: string
  /** Its position among the report's evaluations. */
  evaluation: number
  /** Of the task, over the trials that did not error. */
  latency?: { medianMs: number; p95Ms: number }
  /** It leads on the pass rate, or if there is none on the first score. A tie has no best. */
  best: boolean
  differences: VariantDifference[]
}

export interface VariantGroup extends EvaluationRef {
  variants: VariantResult[]
  /** For each comparison, each later variant against the first. */
  pairwise?: PairwiseResult[]
}

/** The variants of each evaluation that has two or more of them here, in order. */
export function variantGroups<T>(
  items: readonly T[],
  infoOf: (item: T) => Pick<EvaluationInfo, 'file' | 'variant'>,
): [first: T, ...others: T[]][] {
  const groups = new Map<string, T[]>()
  for (const item of items) {
    const { file, variant } = infoOf(item)
    if (variant) addTo(groups, JSON.stringify([file, variant.of]), item)
  }
  return [...groups.values()].filter((members): members is [T, ...T[]] => members.length > 1)
}
