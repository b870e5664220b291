import { quantile, ROUNDING } from '../../base/statistics/basics'
import { addTo, getOwn, isEmpty } from '../../base/values/records'
import type { EvaluationFacts } from '../../model/records/report'
import { isOnlyScored } from '../../model/records/trial-result'
import {
  variantGroups,
  type VariantDifference,
  type VariantGroup,
  type VariantResult,
} from '../../model/records/variants'
import { compareAverages, type SeriesPairs } from '../gate/averages'
import { measureEvaluation } from '../gate/measure'
import type { Series } from '../gate/measurements'

type SeriesByCase = Map<string, Series[]>

export function compareVariants(evaluations: readonly EvaluationFacts[]): VariantGroup[] {
  return variantGroups(evaluations, (each) => each).map((members) => {
    const [first] = members
    const series = members.map(seriesOf)
    const [differences, best] = [differencesFromFirst(series), bestOf(members, series)]
    const variants = members.map((member, index) => ({
      name: member.variant?.name ?? '',
      evaluation: evaluations.indexOf(member),
      latency: latencyOf(member),
      best: member === best,
      differences: differences[index] ?? [],
    }))
    const pairwise = members.flatMap((member) => member.pairwise ?? [])
    return {
      file: first.file,
      name: first.variant?.of ?? '',
      variants,
      pairwise: pairwise.length > 0 ? pairwise : undefined,
    }
  })
}

/** A trial that errored counts as not passing, as it does in the pass rate. */
function seriesOf(evaluation: EvaluationFacts): SeriesByCase {
  const measured = measureEvaluation(evaluation).cases
  return new Map(
    evaluation.cases.map(({ id, runs }, index) => {
      const values = runs
        .filter((result) => !isOnlyScored(result))
        .map(({ status }) => Number(status === 'passed'))
      const passes: Series[] =
        evaluation.summary.passRate !== null && values.length > 0
          ? [{ kind: 'assertion', name: '', values }]
          : []
      return [
        id,
        [...passes, ...[...(measured[index]?.checks.values() ?? [])].filter(({ kind }) => kind === 'score')],
      ]
    }),
  )
}

function pairsOf(first: SeriesByCase, other: SeriesByCase): SeriesPairs[] {
  const checks = new Map<string, SeriesPairs[number][]>()
  for (const [id, own] of other) {
    for (const after of own) {
      const before = first.get(id)?.find(({ kind, name }) => kind === after.kind && name === after.name)
      const key = `${after.kind} ${after.name}`
      if (before) addTo(checks, key, { before, after })
    }
  }
  return [...checks.values()]
}

/** The gate's own test, corrected for all the comparisons of the group together. */
function differencesFromFirst([
  first = new Map<string, Series[]>(),
  ...others
]: readonly SeriesByCase[]): VariantDifference[][] {
  const pairs = others.map((other) => pairsOf(first, other))
  const checks = compareAverages(pairs.flat())
  const reversed = compareAverages(
    pairs.flat().map((each) => each.map(({ before, after }) => ({ before: after, after: before }))),
  )
  const differences = checks.map(({ kind, name, before, after, verdict, pValue }, index) => ({
    score: kind === 'score' ? name : undefined,
    difference: after - before,
    verdict,
    pValue: Math.min(pValue, reversed[index]?.pValue ?? 1),
  }))
  return [[], ...pairs.map(({ length }) => differences.splice(0, length))]
}

function bestOf(
  members: readonly EvaluationFacts[],
  series: readonly SeriesByCase[],
): EvaluationFacts | undefined {
  const hasAssertions = members.some(({ summary }) => !isEmpty(summary.assertions))
  const leading = series.flatMap((each) => [...each.values()].flat()).find(({ kind }) => kind === 'score')
  const meritOf = ({ summary: { passRate, errored, unchecked, scores } }: EvaluationFacts): number => {
    if (hasAssertions) return passRate ?? -Infinity
    // A pass rate counts errors, and a mean would be flattered by the trials that it misses.
    const mean = errored + unchecked === 0 ? getOwn(scores, leading?.name ?? '')?.mean : undefined
    return mean === undefined ? -Infinity : leading?.direction === 'lower' ? -mean : mean
  }
  return members.find((member) =>
    members.every((other) => other === member || meritOf(member) > meritOf(other) + ROUNDING),
  )
}

function latencyOf({ cases }: EvaluationFacts): VariantResult['latency'] {
  const durations = cases.flatMap(({ runs }) =>
    runs.flatMap(({ status, durationMs }) => (status === 'errored' ? [] : durationMs)),
  )
  return durations.length > 0
    ? { medianMs: quantile(durations, 0.5), p95Ms: quantile(durations, 0.95) }
    : undefined
}
