import type { CaseReport, EvaluationInfo } from '../model/records/report'
import { hasOutput, type TrialResult } from '../model/records/trial-result'
import type { Pair } from './run-pair'
import type { Trial } from './run-trial'

/** One pair that is yet to be judged. */
export interface PairTrial extends Trial {
  comparison: string
  readonly pair: Pair
}

interface Side {
  cases: readonly CaseReport[]
}

/** Each trial goes with the first variant's trial of the same number, if both have an output. */
export function pairsToJudge(
  first: Side,
  { cases, comparisons = [] }: Side & Pick<EvaluationInfo, 'comparisons'>,
): PairTrial[] {
  const firstCases = new Map(first.cases.map((each) => [each.id, each]))
  const pairs: PairTrial[] = []
  for (const { id: caseId, name, input, expected, runs, pairs: done = [] } of cases) {
    for (const own of runs) {
      const { trial } = own
      const theirs = firstCases.get(caseId)?.runs.find((each) => each.trial === trial)
      if (!theirs || !hasOutput(theirs) || !hasOutput(own)) continue
      for (const comparison of comparisons) {
        if (done.some((each) => each.trial === trial && each.comparison === comparison)) continue
        pairs.push({
          caseId,
          trial,
          comparison,
          // Large outputs stay on disk until their turn comes.
          get pair() {
            const outputs: Pair['outputs'] = [outputOf(theirs), outputOf(own)]
            return { name, input, expected, comparison, outputs }
          },
        })
      }
    }
  }
  return pairs
}

function outputOf({ output }: TrialResult): Pair['outputs'][0] {
  return output ?? null
}
