import { UsageError } from '../../base/usage-error'
import type { EvaluatorContext } from '../../model/evaluator'

/** With no task nothing is timed or counted, and a limit would pass on zero. */
export function refuseStoredGolden({ golden, durationMs }: EvaluatorContext, what: string): void {
  if (!golden || durationMs > 0) return
  throw new UsageError(
    'UNSEEN',
    `A golden does not hold ${what}, so there is nothing to check. Add a task, or judge the traces themselves with dataset(name, { traces }).`,
  )
}
