import { holm } from '../../base/statistics/permutation'
import { signTest } from '../../base/statistics/sign-test'
import { groupDigits, plural } from '../../base/wording'
import { pairsToJudge } from '../../engine/pairs'
import { isFlipped, outcomeOfCase, type PairwiseResult } from '../../model/records/pairwise'
import type { EvaluationFacts, Problem } from '../../model/records/report'
import { variantGroups } from '../../model/records/variants'
import { listed } from '../gate/findings'

const LEVEL = 0.05

/** Gives each variant but the first what its judged pairs come to. */
export function withPairwise(evaluations: readonly EvaluationFacts[]): EvaluationFacts[] {
  const results = new Map<EvaluationFacts, PairwiseResult[]>()
  for (const [first, ...others] of variantGroups(evaluations, (each) => each)) {
    const compared = others.filter(({ comparisons }) => comparisons)
    for (const each of compared)
      results.set(each, each.comparisons?.map((comparison) => tally(first, each, comparison)) ?? [])
    decide(compared.flatMap((each) => results.get(each) ?? []))
  }
  return evaluations.map((each) => (results.has(each) ? { ...each, pairwise: results.get(each) } : each))
}

function tally(first: EvaluationFacts, other: EvaluationFacts, comparison: string): PairwiseResult {
  const repeat = Math.min(first.repeat, other.repeat)
  const counts = { win: 0, loss: 0, tie: 0, unjudged: 0, asked: 0, flipped: 0 }
  for (const { pairs: all = [] } of other.cases) {
    const pairs = all.filter((pair) => pair.comparison === comparison)
    counts[outcomeOfCase(pairs, repeat) ?? 'unjudged']++
    counts.asked += pairs.filter(({ verdicts }) => verdicts).length
    counts.flipped += pairs.filter(isFlipped).length
  }
  const own = new Set(other.cases.map(({ id }) => id))
  const { win: wins, loss: losses, tie: ties, unjudged, asked, flipped } = counts
  return {
    variant: other.variant?.name ?? '',
    against: first.variant?.name ?? '',
    comparison,
    repeat,
    wins,
    losses,
    ties,
    unjudged: unjudged + first.cases.filter(({ id }) => !own.has(id)).length,
    asked,
    flipped,
    notRun: pairsToJudge(first, { cases: other.cases, comparisons: [comparison] }).length,
    pValue: signTest(wins, losses),
    verdict: 'unchanged',
  }
}

/** A lead counts only if it would stand had every unjudged case gone the other way, and after Holm's correction. */
function decide(results: readonly PairwiseResult[]): void {
  const cautious = results.map(({ wins, losses, unjudged }) => {
    const [ahead, behind] = [Math.max(wins, losses), Math.min(wins, losses) + unjudged]
    return ahead > behind ? signTest(ahead, behind) : 1
  })
  const isReal = holm(cautious, LEVEL)
  results.forEach((result, index) => {
    if (isReal[index]) result.verdict = result.wins > result.losses ? 'improved' : 'regressed'
  })
}

/** Which side is better fails nothing, but a judge that failed is an error like any other. */
export function pairErrorProblems({ comparisons, cases }: EvaluationFacts): Problem[] {
  return (comparisons ?? []).flatMap((comparison) => {
    const pairs = cases.flatMap(({ id, name, pairs: own = [] }) =>
      own.flatMap((pair) => (pair.comparison === comparison ? { id, name, error: pair.error } : [])),
    )
    const failed = pairs.filter(({ error }) => error)
    if (failed.length === 0) return []
    return {
      code: 'errors',
      message: `${comparison} failed on ${groupDigits(failed.length)} of ${plural(pairs.length, 'pair')}.`,
      details: listed(failed, ({ name, error }) => `${name}: ${error?.message}`),
      cases: [...new Set(failed.map(({ id }) => id))],
      check: comparison,
    }
  })
}
