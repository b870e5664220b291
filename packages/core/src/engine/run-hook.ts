import type { ErrorRecord } from '../report/types'
import { recordError } from './error-record'
import type { LoadedEvaluation } from './plan'
import { Interrupted, Step, type Supervisor } from './step'
import { withSignal } from './with-signal'

/** Runs `beforeAll` or `afterAll`, and gives its error if it fails. */
export async function runHook(
  { evaluation, plan }: LoadedEvaluation,
  phase: 'beforeAll' | 'afterAll',
  supervisor: Supervisor,
): Promise<ErrorRecord | undefined> {
  const hook = evaluation.options[phase]
  if (!hook) return undefined
  try {
    await new Step({ phase, timeoutMs: plan.settings.onceTimeoutMs, supervisor }).run((step) =>
      hook(withSignal({}, step)),
    )
    return undefined
  } catch (error) {
    return error instanceof Interrupted ? undefined : recordError(error, phase)
  }
}
