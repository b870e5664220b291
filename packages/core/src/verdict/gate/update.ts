import { byEvaluation, evaluationKey, type MeasuredEvaluation, type Measurements } from './measurements'
import { hiddenBy, leftOutOf } from './scope'

/**
 * The baseline after a run is recorded. What ran replaces its entry; what was skipped or filtered
 * out keeps its own; the rest is gone from the project, and is dropped.
 */
export function updateBaseline(old: Measurements | undefined, current: Measurements): Measurements {
  const kept = byEvaluation(old?.evaluations)
  const evaluations = current.evaluations.map((evaluation): MeasuredEvaluation => {
    const { file, name, cases, booleanChecks = [] } = evaluation
    const before = kept.get(evaluationKey(evaluation))
    kept.delete(evaluationKey(evaluation))
    const [ran, skipped] = [new Set(cases.map(({ id }) => id)), new Set(evaluation.skipped)]
    const isLeftOut = leftOutOf(evaluation)
    const staying = (before?.cases ?? []).filter(
      (each) => !ran.has(each.id) && (isLeftOut(each) || skipped.has(each.id)),
    )
    const inherited = (evaluation.filtered && before?.booleanChecks) || []
    return { file, name, booleanChecks: [...booleanChecks, ...inherited], cases: [...cases, ...staying] }
  })
  const others = Array.from(kept.values(), (evaluation) => ({
    ...evaluation,
    cases: evaluation.cases.filter(hiddenBy(current, evaluation)),
  }))
  return { evaluations: [...evaluations, ...others].filter(({ cases }) => cases.length > 0) }
}
