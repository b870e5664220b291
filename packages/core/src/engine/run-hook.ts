import { toErrorRecord, type ErrorRecord } from '../model/records/error-record'
import { Interrupted, Step, type Supervisor } from '../observe/step'
import { withSignal } from '../observe/with-signal'
import type { LoadedEvaluation } from './plan'

/** Runs `beforeAll` or `afterAll`, and gives its error if it fails. */
export async function runHook(
  { evaluation, plan, context }: LoadedEvaluation,
  phase: 'beforeAll' | 'afterAll',
  supervisor: Supervisor,
): Promise<ErrorRecord | undefined> {
  const hook = evaluation.options[phase]
  if (!hook) return undefined
  try {
    await new Step({ phase, timeoutMs: plan.settings.onceTimeoutMs, supervisor, context }).run((step) =>
      hook(withSignal({}, step)),
    )
    return undefined
  } catch (error) {
    return error instanceof Interrupted ? undefined : toErrorRecord(error, phase, context)
  }
}
