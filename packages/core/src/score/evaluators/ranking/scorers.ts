import { sum } from '../../../base/statistics/basics'
import { preview } from '../../../base/values/preview'
import type { Evaluator, EvaluatorContext } from '../../../model/evaluator'
import { checkValue, rules } from '../../../model/option-rules'
import { builtIn } from '../built-in'
import { firstFew, scored, type ScorerOptions } from '../scorer'
import { gradesOf, ID_SOURCE, rankingOf, type IdSource } from './ids'

export interface RankingOptions<
  Input = unknown,
  Output = unknown,
  Expected = unknown,
  Metadata = unknown,
> extends ScorerOptions {
  /** Where the relevant ids are, as a list or a map from id to grade. Default `'expected'`. */
  relevant?: IdSource<EvaluatorContext<Input, Output, Expected, Metadata>>
  /** Where the retrieved ids are, best first. Default: the task's chunks. */
  retrieved?: IdSource<EvaluatorContext<Input, Output, Expected, Metadata>>
}

/** `found` has the grade at each rank, 0 where the id is not relevant. `relevant` has the grades of all that are. */
type Formula = (found: number[], relevant: number[]) => number

/** With no `k`, the whole ranking counts. */
function rankingScorer(name: string, k: number | undefined, given: object, formula: Formula): Evaluator {
  const options = given as RankingOptions
  const definition = {
    name,
    options,
    accepts: { relevant: ID_SOURCE, retrieved: ID_SOURCE, threshold: rules.rate },
    // The result's name leaves k out, and scores at different depths cannot be compared.
    ...(k !== undefined && { saved: { k }, version: `k=${k}` }),
  }
  const evaluator = builtIn(definition, (context) => {
    const grades = gradesOf(name, options.relevant ?? 'expected', context)
    const top = rankingOf(name, options.retrieved, context, grades).slice(0, k)
    const found = top.map((id) => grades.get(id) ?? 0)
    return scored(formula(found, [...grades.values()]), options, reasonOf(top, grades))
  })
  return Object.assign(evaluator, { needsExpected: options.relevant === undefined })
}

function reasonOf(top: string[], grades: ReadonlyMap<string, number>): string {
  if (top.length === 0) return 'Nothing was retrieved.'
  const listed = (ids: string[]): string => firstFew(ids.map((id) => preview(id, 60))).join(', ')
  const ranks = top.flatMap((id, index) => (grades.has(id) ? String(index + 1) : []))
  const retrieved = new Set(top)
  const missed = [...grades.keys()].filter((id) => !retrieved.has(id))
  const found =
    ranks.length > 0
      ? `Relevant at rank ${firstFew(ranks).join(', ')} of ${top.length}.`
      : `None is relevant: ${listed(top)}.`
  return missed.length > 0 ? `${found} Missed: ${listed(missed)}.` : found
}

function depth(name: string, k: number): number {
  checkValue(`The k of ${name}()`, k, rules.positiveCount)
  return k
}

const hitsIn = (found: number[]): number => found.filter((grade) => grade > 0).length
const discounted = (grades: number[]): number => sum(grades.map((grade, at) => grade / Math.log2(at + 2)))

/**
 * Scores the share of the relevant ids that are among the first `k` retrieved.
 * @example
 * const evaluators = [recallAtK(5, { threshold: 0.8 })]
 */
export function recallAtK<Input = unknown, Output = unknown, Expected = unknown, Metadata = unknown>(
  k: number,
  options: RankingOptions<Input, Output, Expected, Metadata> = {},
): Evaluator<Input, Output, Expected, Metadata> {
  const formula: Formula = (found, relevant) => hitsIn(found) / relevant.length
  return rankingScorer('recallAtK', depth('recallAtK', k), options, formula)
}

/**
 * Scores the relevant ids among the first `k` retrieved, divided by `k` even if there were fewer.
 * @example
 * const evaluators = [precisionAtK(3, { relevant: 'metadata.sources' })]
 */
export function precisionAtK<Input = unknown, Output = unknown, Expected = unknown, Metadata = unknown>(
  k: number,
  options: RankingOptions<Input, Output, Expected, Metadata> = {},
): Evaluator<Input, Output, Expected, Metadata> {
  return rankingScorer('precisionAtK', depth('precisionAtK', k), options, (found) => hitsIn(found) / k)
}

/**
 * Scores 1 divided by the rank of the first relevant id, or 0 with none. Its mean is the mean reciprocal rank.
 * @example
 * const evaluators = [mrr({ retrieved: 'output.sources' })]
 */
export function mrr<Input = unknown, Output = unknown, Expected = unknown, Metadata = unknown>(
  options: RankingOptions<Input, Output, Expected, Metadata> = {},
): Evaluator<Input, Output, Expected, Metadata> {
  return rankingScorer('mrr', undefined, options, (found) => {
    const rank = found.findIndex((grade) => grade > 0) + 1
    return rank > 0 ? 1 / rank : 0
  })
}

/**
 * Scores the first `k` retrieved against the best possible order: their normalized discounted cumulative gain.
 * @example
 * // With expected: { 'returns.md': 3, 'shipping.md': 1 }
 * const evaluators = [ndcg(10)]
 */
export function ndcg<Input = unknown, Output = unknown, Expected = unknown, Metadata = unknown>(
  k: number,
  options: RankingOptions<Input, Output, Expected, Metadata> = {},
): Evaluator<Input, Output, Expected, Metadata> {
  const formula: Formula = (found, relevant) =>
    discounted(found) / discounted(relevant.sort((a, b) => b - a).slice(0, k))
  return rankingScorer('ndcg', depth('ndcg', k), options, formula)
}
