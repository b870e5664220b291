import { evaluationKey, type MeasuredCase, type MeasuredEvaluation, type Measurements } from './measurements'

/**
 * The baseline after a run is recorded. What ran replaces its entry; what was skipped or filtered
 * out keeps its own; the rest is gone from the project, and is dropped.
 */
export function updateBaseline(old: Measurements | undefined, current: Measurements): Measurements {
  const kept = new Map(old?.evaluations.map((evaluation) => [evaluationKey(evaluation), evaluation]))
  const evaluations = current.evaluations.map((evaluation): MeasuredEvaluation => {
    const before = kept.get(evaluationKey(evaluation))?.cases ?? []
    kept.delete(evaluationKey(evaluation))
    const [ran, skipped] = [new Set(evaluation.cases.map(({ id }) => id)), new Set(evaluation.skipped)]
    const stays = ({ id }: MeasuredCase): boolean =>
      !ran.has(id) && (!!evaluation.filtered || skipped.has(id))
    return {
      file: evaluation.file,
      name: evaluation.name,
      cases: [...evaluation.cases, ...before.filter(stays)],
    }
  })
  const skipped = new Set(current.skipped?.map(evaluationKey))
  const others = [...kept].flatMap(([key, evaluation]) =>
    current.filtered || skipped.has(key) ? evaluation : [],
  )
  return { evaluations: [...evaluations, ...others].filter(({ cases }) => cases.length > 0) }
}
