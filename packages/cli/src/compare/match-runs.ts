import {
  caseMatcher,
  evaluationKey,
  type CaseFilter,
  type CaseReport,
  type EvaluationReport,
  type Report,
} from '@evals/core'
import { askedOf } from '../store/output-source'

/** One evaluation as each of two runs has it, cut down to the cases that were asked the same in both. */
export interface Match {
  sides: [before: EvaluationReport, after: EvaluationReport]
}

interface Matching {
  matches: Match[]
  /** How many cases within the filter have no counterpart. */
  unmatched: number
}

export function matchRuns(before: Report, after: Report, filter: CaseFilter): Matching {
  const earlier = new Map(before.evaluations.map((each) => [evaluationKey(each), each]))
  const wanted = ({ name, cases }: EvaluationReport): CaseReport[] => cases.filter(caseMatcher(name, filter))
  const unmatched = new Set([before, after].flatMap(({ evaluations }) => evaluations.flatMap(wanted)))
  const matches = after.evaluations.flatMap((now): Match | [] => {
    const then = earlier.get(evaluationKey(now))
    const theirs = new Map(then?.cases.map((each) => [each.id, each]))
    const pairs = wanted(now).flatMap((each) => {
      const other = theirs.get(each.id)
      return other && askedOf(other) === askedOf(each) ? { other, each } : []
    })
    for (const { other, each } of pairs) for (const testCase of [other, each]) unmatched.delete(testCase)
    if (!then || pairs.length === 0) return []
    return {
      sides: [
        { ...then, cases: pairs.map(({ other }) => other) },
        { ...now, cases: pairs.map(({ each }) => each) },
      ],
    }
  })
  return { matches, unmatched: unmatched.size }
}
