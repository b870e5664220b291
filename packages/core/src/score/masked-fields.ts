import { UsageError } from '../base/usage-error'
import type { TrialResult } from '../model/records/trial-result'
import type { Step } from '../observe/step'

/** Fails the step if it reads a stored field that was masked, since its verdict could differ from the live one. */
export function refusingMasked<T extends object>(context: T, masked: TrialResult['masked'], step: Step): T {
  if (!masked) return context
  // The chunks' text is stored as `retrieval`.
  const refused = masked.includes('retrieval') ? [...masked, 'chunks'] : masked
  return new Proxy(context, {
    get(target, key) {
      if (!refused.includes(key as never)) return Reflect.get(target, key) as unknown
      const error = new UsageError(
        'MASKED',
        `A secret in "${String(key)}" was masked when this run was stored, so it cannot be judged again. Run the task with: npx evals run`,
      )
      // The evaluator may catch it.
      step.fail(error)
      throw error
    },
  })
}
