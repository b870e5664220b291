import { isRecord } from '../base/values/json'
import type { Evaluator } from './evaluator'
import { rule } from './option-rules'
import type { EvaluatorSpec } from './registry'

/** What `pairwise()` gives. It is no function, so that it cannot be mistaken for an evaluator. */
export interface PairwiseJudge {
  readonly name: string
  readonly spec?: EvaluatorSpec
  /** Its `output` is two outputs. It gives the label `'first'`, `'second'` or `'tie'`, with a reason. */
  readonly choose: Evaluator
}

export const COMPARISONS = rule(
  "an array such as [pairwise('Is more helpful')]",
  (value) =>
    Array.isArray(value) && value.every((item) => isRecord(item) && typeof item.choose === 'function'),
)
