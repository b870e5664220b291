import { greatest, mean, sum } from '../../base/statistics/basics'
import { addTo, getOwn } from '../../base/values/records'
import type { EvaluationComparison } from '../../model/records/comparison'
import type { CaseReport, EvaluationFacts } from '../../model/records/report'
import type { SliceBefore } from '../../model/records/slices'
import { evaluationKey, type MeasuredCase, type Measurements } from '../gate/measurements'
import { pairCases } from '../gate/pairing'
import { groupBySlice } from './slices'

interface Known {
  before: MeasuredCase
  after: CaseReport
}

/** A baseline stores no tags, so its figures are worked out for the cases that are in each slice now. */
export function slicesBefore(facts: EvaluationFacts, baseline: Measurements): EvaluationComparison['slices'] {
  const groups = groupBySlice(facts)
  const stored = baseline.evaluations.find((each) => evaluationKey(each) === evaluationKey(facts))
  if (groups.length === 0 || !stored) return undefined
  const records = new Map(
    pairCases(stored.cases, facts.cases).pairs.map(({ after, before }) => [after, before]),
  )
  return groups.flatMap(([slice, cases]) => {
    const known = cases.flatMap((after) => {
      const before = records.get(after)
      return before ? { before, after } : []
    })
    return known.length > 0 ? { ...slice, baseline: summarizeBefore(known) } : []
  })
}

function summarizeBefore(known: readonly Known[]): SliceBefore {
  const tallies = known.map(({ before }) => tally(before))
  const counted = sum(tallies.map((each) => each.counted))
  const caseMeans = new Map<string, number[]>()
  for (const { before, after } of known) {
    for (const { kind, name, version, values } of before.checks.values()) {
      // A score of another version means something else.
      const isAlike = after.runs.every(
        ({ scores }) => (getOwn(scores, name) ?? { version }).version === version,
      )
      if (kind === 'score' && isAlike) addTo(caseMeans, name, mean(values))
    }
  }
  return {
    cases: known.length,
    passRate: counted > 0 ? sum(tallies.map((each) => each.passed)) / counted : null,
    scores: Object.fromEntries(Array.from(caseMeans, ([name, means]) => [name, mean(means)])),
  }
}

/** A trial passed if none of its assertions failed. */
function tally({ checks, runs, unchecked = 0, errored }: MeasuredCase): { passed: number; counted: number } {
  const assertions = [...checks.values()].filter(({ kind }) => kind === 'assertion')
  const asserted = greatest([0, ...assertions.map(({ values }) => values.length)])
  const passes = Array.from({ length: asserted }, (_, trial) =>
    Number(assertions.every(({ values }) => values[trial] !== 0)),
  )
  return { passed: sum(passes), counted: errored ? runs : asserted + unchecked }
}
