import { createHook } from 'node:async_hooks'
import { currentStep, elapsedMs, Interrupted, PHASES, type Step, type Supervisor } from '@evals/core'
import { CLOCK_OFFSET, STATUS_FIELDS, type WorkerStatus } from '../pool/worker-status'

const TICK_MS = 25
/** Longer than the gap between ticks, so that idle time is never taken for a stall. */
const STALL_MS = 60
const OWNERLESS_TIMEOUT_MS = 60_000

/** One piece of work for the host: a load, a hook, or one run of a case. */
export class Activity implements Supervisor {
  /** The host's call, while a case runs: its output and model calls are then kept with it. */
  trialCall: number | undefined
  trial = 0

  constructor(
    readonly monitor: Monitor,
    readonly call: number,
    /** For errors that surface after it has ended. */
    readonly origin: { file?: string; caseName?: () => string | undefined } = {},
    readonly caseKey?: () => string,
  ) {}

  get stopped(): boolean {
    return this.monitor.stopped
  }

  enter(step: Step, now: number): void {
    this.monitor.switchTo(step, now)
    this.monitor.steps.push(step)
  }

  leave(step: Step, now: number): void {
    const { steps } = this.monitor
    const last = steps.pop() as Step
    if (last !== step) steps[steps.lastIndexOf(step)] = last
    this.monitor.switchTo(undefined, now)
  }
}

export function activityOf(step: Step | undefined): Activity | undefined {
  const supervisor = step?.options.supervisor
  return supervisor instanceof Activity ? supervisor : undefined
}

/** Follows whose code holds the thread, so that a case that blocks it is the only one to time out. */
export class Monitor {
  /** Those in flight, in no order. A set that empties and fills this often spends its time rehashing. */
  readonly steps: Step[] = []
  stopped = false
  #owner: Step | undefined
  #since = elapsedMs()

  constructor(readonly status: WorkerStatus) {
    createHook({ before: () => this.switchTo(currentStep()) }).enable()
    const tick = (): void => {
      this.#hand(undefined)
      status[STATUS_FIELDS.ticks] = (status[STATUS_FIELDS.ticks] ?? 0) + 1
    }
    tick()
    setInterval(tick, TICK_MS).unref()
  }

  switchTo(step: Step | undefined, now?: number): void {
    if (step !== this.#owner) this.#hand(step, now)
  }

  stop(): void {
    this.stopped = true
    for (const step of [...this.steps]) if (!step.isCleanUp) step.fail(new Interrupted())
  }

  #hand(next: Step | undefined, now = elapsedMs()): void {
    const heldMs = now - this.#since
    if (heldMs > STALL_MS) for (const step of this.steps) if (step !== this.#owner) step.deadline += heldMs
    this.#owner = next
    this.#since = now

    // Code that outlives its step, such as a timer or a shared queue, gets a full time limit from now.
    const live = next?.finished ? undefined : next
    const timeoutMs = next?.options.timeoutMs ?? OWNERLESS_TIMEOUT_MS
    const { status } = this
    status[STATUS_FIELDS.call] = activityOf(live)?.call ?? 0
    status[STATUS_FIELDS.phase] = PHASES.indexOf(next?.options.phase ?? 'unhandled')
    status[STATUS_FIELDS.timeoutMs] = timeoutMs
    status[STATUS_FIELDS.deadline] = CLOCK_OFFSET + (live?.deadlineAt(now) ?? now + timeoutMs)
  }
}
