import { AsyncLocalStorage } from 'node:async_hooks'
import { clearTimeout, setImmediate, setTimeout } from 'node:timers'
import { elapsedMs } from '../base/clock'
import { processWide } from '../base/process-wide'
import { describeDuration } from '../model/duration'
import type { Phase } from '../model/records/error-record'
import type { Chunk } from '../model/records/chunk'
import type { ObservedToolCall } from '../model/records/tool-call'
import type { CallCounts } from '../model/records/trial-result'
import type { ObservedCall } from './calls/observed-call'
import { markPassing } from './busy-reply'
import type { RunContext } from './context'
import type { ReadableSpan } from './spans/readable-span'
import type { ModelUse } from './usage/model-use'
import type { WireRequest, WireResponse } from './wire/types'

/** What a task has told us itself in one attempt. */
export interface TaskNotes {
  metrics: Record<string, number>
  attributes: Record<string, unknown>
  toolCalls?: (ObservedToolCall & { atMs: number })[]
  chunks?: Chunk[]
  /** In a live call: what was wrong with a note, since to throw it would break the app's request. */
  faults?: unknown[]
  /** In a live call: those that the app's own OpenTelemetry has shown us. */
  spans?: ReadableSpan[]
}

/** Whoever runs the engine: it is told of each step, and can stop those in flight. */
export interface Supervisor {
  /** Set once the work is called off. Only clean-up steps start after that. */
  readonly stopped?: boolean
  /** Which trial of its case this work is, so that each repeat has recordings of its own. */
  readonly trial?: number
  /** Names that case, for a recording that is its alone. */
  readonly caseKey?: () => string
  /** Called just before a step's code starts, with `elapsedMs()`. */
  enter?(step: Step, now: number): void
  leave?(step: Step, now: number): void
}

export interface StepOptions {
  phase: Phase
  timeoutMs: number
  supervisor: Supervisor
  context: RunContext
  notes?: TaskNotes
  /** It is a monitor's, in a server, and its time limit keeps no process alive. */
  isLive?: boolean
  /** A monitor intercepts no request, so its judges tell of theirs: the exchange, or else what is known of the usage. */
  onJudgeCall?: (call: ModelUse | [WireRequest, WireResponse]) => void
}

/** Every promise costs a call of the async hooks, and for a quick trial those calls are most of the work. */
export type Awaitable<T> = T | Promise<T>

/** In a box, since anything can be thrown. */
interface Failure {
  error: unknown
}

class TimeoutError extends Error {
  override readonly name = 'TimeoutError'

  constructor(phase: Phase, timeoutMs: number) {
    const setting = ['task', 'simulator', 'evaluator'].includes(phase) ? 'timeout' : 'hookTimeout'
    super(`Timed out after ${describeDuration(timeoutMs)}. If it needs longer, raise "${setting}".`)
    // Our timer's stack would say nothing about the user's code.
    this.stack = undefined
  }
}

/** Not a result: the trial is dropped, and counts as not run. */
export class Interrupted extends Error {
  override readonly name = 'AbortError'

  constructor(message = 'The run was interrupted.') {
    super(message)
  }
}

const storage = processWide('step', () => new AsyncLocalStorage<Step>())

const unwatched: Step[] = []

/** The step whose call tree this code is in. */
export function currentStep(): Step | undefined {
  return storage.getStore()
}

/** One call of user code (a task, an evaluator, a hook) with a time limit and an abort signal. */
export class Step {
  /** On the clock of `elapsedMs()`. A supervisor moves it to make up for time that others took. */
  deadline = Infinity
  durationMs = 0
  /** Time that replayed calls took when they were recorded. It counts in the duration, and not towards the timeout. */
  addedMs = 0
  /** Its slowest model call, which may have run while another was held. The duration is never less. */
  leastMs = 0
  /** A client's own time limit ran out because its call was held back, so an error is worth another attempt. */
  lostCallToWaiting = false
  finished = false
  /** The spans that its code started, and the model calls that it made. */
  spans: Set<ReadableSpan> | undefined
  modelCalls: ObservedCall[] | undefined
  calls: CallCounts | undefined
  /** Set by the call cache: drops the recording that it has just made. */
  forgetLastCall: (() => void) | undefined
  #holds: { open: number; since: number; lastEnd: number; totalMs: number } | undefined
  #controller: AbortController | undefined
  #startedAt = 0
  #failure: Failure | undefined
  /** Ends a step whose code has given a promise, without waiting for that. */
  #settle: (() => void) | undefined
  #timer: NodeJS.Timeout | undefined

  constructor(readonly options: StepOptions) {}

  /** Made on first use: most steps never ask, and it is the dearest part of one. */
  get signal(): AbortSignal {
    this.#controller ??= new AbortController()
    if (this.#failure) this.#controller.abort(this.#failure.error)
    return this.#controller.signal
  }

  /** Clean-up goes on when the work is called off. */
  get isCleanUp(): boolean {
    return this.options.phase === 'teardown' || this.options.phase === 'afterAll'
  }

  /** Stops its clock, from `since` until the function that it gives is called. Holds that overlap count once. */
  hold(since = elapsedMs()): () => void {
    const holds = (this.#holds ??= { open: 0, since, lastEnd: 0, totalMs: 0 })
    holds.since = Math.max(holds.lastEnd, holds.open++ > 0 ? Math.min(holds.since, since) : since)
    return () => {
      if (--holds.open > 0) return
      holds.lastEnd = elapsedMs()
      holds.totalMs += holds.lastEnd - holds.since
    }
  }

  /** The deadline, put off by the time that it has been held. */
  deadlineAt(now: number): number {
    return this.deadline + this.#heldMsAt(now)
  }

  #heldMsAt(now: number): number {
    const holds = this.#holds
    return holds ? holds.totalMs + (holds.open > 0 ? now - holds.since : 0) : 0
  }

  /** Ends the step with this error, whatever its code goes on to do. */
  fail(error: unknown): void {
    if (this.finished || this.#failure) return
    this.#failure = { error }
    // Not at once, since this may be called from inside any step's code.
    if (this.#settle) void Promise.resolve().then(this.#settle)
    // Abort listeners are the step's own code.
    storage.run(this, () => this.#controller?.abort(error))
  }

  /** Runs code as part of it, with no time limit, for one who keeps the time and ends it. */
  within<T>(code: () => T): T {
    return storage.run(this, code)
  }

  run<T>(code: (step: Step) => T | PromiseLike<T>): Promise<T> {
    return Promise.resolve(this.start(code))
  }

  /** As `run`, but a value that the code gives at once is not put in a promise. An error always is. */
  start<T>(code: (step: Step) => T | PromiseLike<T>): Awaitable<T> {
    const { supervisor, timeoutMs } = this.options
    if (supervisor.stopped && !this.isCleanUp) return Promise.reject(new Interrupted())
    this.#startedAt = elapsedMs()
    this.deadline = this.#startedAt + timeoutMs
    supervisor.enter?.(this, this.#startedAt)
    let value: T | undefined
    let thrown: Failure | undefined
    try {
      const returned = storage.run(this, code, this)
      if (isThenable(returned)) return this.#race(Promise.resolve(returned))
      value = returned
    } catch (error) {
      thrown = { error }
    }
    return this.#end(value, thrown)
  }

  /** Stops the clock, and gives the value unless something went wrong. */
  #end<T>(value: T | undefined, thrown: Failure | undefined): Awaitable<T> {
    const { supervisor, timeoutMs, phase } = this.options
    const now = elapsedMs()
    // Code that blocks the thread gives the timer no chance to fire.
    if (!thrown && now > this.deadlineAt(now)) this.fail(new TimeoutError(phase, timeoutMs))
    if (thrown && this.lostCallToWaiting && !this.#failure) markPassing(thrown.error)
    clearTimeout(this.#timer)
    this.finished = true
    this.durationMs = Math.max(now - this.#startedAt - this.#heldMsAt(now), this.leastMs) + this.addedMs
    supervisor.leave?.(this, now)
    const failure = thrown ?? this.#failure
    // eslint-disable-next-line @typescript-eslint/prefer-promise-reject-errors
    return failure ? Promise.reject(failure.error) : (value as T)
  }

  #race<T>(pending: Promise<T>): Promise<T> {
    return new Promise((resolve) => {
      const settle = (value?: T, thrown?: Failure): void => {
        if (!this.finished) resolve(this.#end(value, this.#failure ?? thrown))
      }
      pending.then(settle, (error: unknown) => settle(undefined, { error }))
      this.#settle = settle
      if (this.#failure) return void Promise.resolve(undefined).then(settle)
      // Most quick steps are over by the next turn, and need no timer.
      if (unwatched.push(this) === 1)
        setImmediate(() => unwatched.splice(0).forEach((step) => step.#watchDeadline()))
    })
  }

  #watchDeadline(): void {
    if (this.finished) return
    const leftMs = (now = elapsedMs()): number => this.deadlineAt(now) - now
    const check = (): void => {
      if (leftMs() > 0) this.#watchDeadline()
      else this.fail(new TimeoutError(this.options.phase, this.options.timeoutMs))
    }
    this.#timer = setTimeout(check, Math.max(1, leftMs()))
    if (this.options.isLive) this.#timer.unref()
  }
}

/** Starts a step's code. The engine passes its own, to put the step in a span and to count its cost. */
export type StartStep = <T>(step: Step, code: (step: Step) => T | PromiseLike<T>) => Awaitable<T>

export function isThenable<T>(value: T | PromiseLike<T>): value is PromiseLike<T> {
  return typeof (value as PromiseLike<T> | undefined)?.then === 'function'
}
