import { setTimeout as sleep } from 'node:timers/promises'
import { askedWaitMs, findBusyReply, isOutOfCredit, MAX_WAIT_MS } from '../observe/busy-reply'
import type { RunContext } from '../observe/context'
import { Interrupted, Step, type Supervisor } from '../observe/step'

const BUSY_RETRIES = 2

export interface RetryPolicy {
  /** If unset, only a busy server is tried again. */
  retries: number | undefined
  supervisor: Supervisor
  context: RunContext
  onRetry: (error: unknown) => void
}

/** Waits until the next attempt is due, or throws the error if the policy allows none. `failures` came before it. */
export async function waitToRetry(error: unknown, failures: number, policy: RetryPolicy): Promise<void> {
  const busy = findBusyReply(error)
  if (
    error instanceof Interrupted ||
    isOutOfCredit(error) ||
    failures >= (policy.retries ?? (busy ? BUSY_RETRIES : 0))
  )
    throw error
  policy.onRetry(error)
  const backOffMs = (busy ? 500 : 50) * 2 ** failures * (1 + Math.random() / 2)
  const waitMs = Math.min((busy && askedWaitMs(busy)) ?? backOffMs, MAX_WAIT_MS)
  // A step of its own, so that an interruption cuts the wait short.
  const wait = new Step({
    phase: 'runner',
    timeoutMs: MAX_WAIT_MS * 2,
    supervisor: policy.supervisor,
    context: policy.context,
  })
  await wait.run(({ signal }) => sleep(waitMs, undefined, { signal }))
}
