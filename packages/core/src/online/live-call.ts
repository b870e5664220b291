import { types } from 'node:util'
import { trace } from '@opentelemetry/api'
import { elapsedMs } from '../base/clock'
import { Secrets } from '../base/secrets/secrets'
import { UsageError } from '../base/usage-error'
import type { DropReason } from '../model/records/scored-call'
import type { RunContext } from '../observe/context'
import { Limiter } from '../observe/limiter'
import { currentStep, isThenable, Step, type TaskNotes } from '../observe/step'
import { Copier, TooLarge, Unsettled } from './copier'
import { addNotes, emptyNotes } from './notes'
import type { Settings } from './options'
import { streamOf, type Stream } from './streams'
import { Tap, type Listener } from './taps/tap'

const MAX_CALL_MS = 600_000

/** The app's own code reads nothing from its step's context. */
const NO_CONTEXT: RunContext = {
  root: '',
  secrets: new Secrets(),
  limiter: new Limiter(),
  cacheUrls: [],
  processes: new Set(),
}

/** Whoever has a call from its start. It is given each call once more, to score or to drop. */
export interface Keeper {
  begin(call: LiveCall): void
  /** Says whether there is room for all that the call now holds. */
  hold(call: LiveCall, size: number): boolean
  score(call: LiveCall): void
  drop(call: LiveCall, reason: DropReason): void
}

/** A copy, or why there is none. */
export type Kept = { value: unknown } | { error: unknown }

/** One sampled call. All of this runs in the caller's path, so it only takes copies, and never throws. */
export class LiveCall implements Listener {
  readonly startedAt = Date.now()
  readonly parent = trace.getActiveSpan()?.spanContext()
  readonly step: Step
  notes = emptyNotes()
  input: Kept | Promise<Kept> = { value: undefined }
  /** Gives the output, or throws what the function did. */
  output: () => unknown = () => undefined
  readonly #startMs = elapsedMs()
  readonly #copier = new Copier()
  readonly #chunks: unknown[] = []
  #outer = currentStep()
  #stream: Stream | undefined
  #tap: Tap | undefined
  #readAtMs = 0

  constructor(
    readonly settings: Settings,
    readonly keeper: Keeper,
  ) {
    this.step = new Step({
      phase: 'task',
      timeoutMs: MAX_CALL_MS,
      supervisor: {},
      context: NO_CONTEXT,
      notes: this.notes,
      isLive: true,
    })
  }

  /** Gives or throws what `call` does. */
  run(call: () => unknown, args: unknown[]): unknown {
    this.keeper.begin(this)
    this.#guarded(() => this.#keepInput(args))
    let result: unknown
    try {
      result = this.step.within(call)
    } catch (error) {
      this.fail(error)
      throw error
    }
    if (types.isPromise(result) && result.constructor === Promise) return this.#after(result)
    this.#guarded(() => (isThenable(result) ? this.#tapThenable(result) : this.#returned(result)))
    return result
  }

  /** Gives it up if it has taken too long, or if nobody has read its result for `unreadMs`. */
  expire(unreadMs: number): void {
    const now = elapsedMs()
    if (now - this.#startMs > MAX_CALL_MS) this.#drop('unfinished')
    else if (this.#tap && now - this.#readAtMs > unreadMs && !this.#tap.isAwaited) this.#drop('unread')
  }

  within<T>(read: () => T): T {
    return this.step.within(read)
  }

  chunk(value: unknown): void {
    this.#readAtMs = elapsedMs()
    this.#guarded(() => {
      const { keep } = this.#stream as Stream
      for (const part of keep ? keep(value, this) : [value]) this.#chunks.push(this.#copier.copy(part))
    })
  }

  end(): void {
    this.#guarded(() => {
      const { wasAborted, outputOf } = this.#stream as Stream
      if (wasAborted?.()) this.cancel()
      else this.#finish(() => outputOf(this.#chunks))
    })
  }

  fail(error: unknown): void {
    this.#guarded(() => {
      const copy = this.#copier.copyThrown(error)
      this.#finish(() => {
        throw copy
      })
    })
  }

  cancel(): void {
    this.#drop('cancelled')
  }

  /** A new promise, so that a rejection which the caller ignores is still unhandled. */
  #after(promise: Promise<unknown>): Promise<unknown> {
    const followed = promise.then(this.#onValue, this.#onError)
    return Object.assign(followed, Object.fromEntries(Object.entries(promise)))
  }

  readonly #onValue = (value: unknown): unknown => {
    if (!this.#stream) this.#guarded(() => this.#returned(value))
    return value
  }

  readonly #onError = (error: unknown): never => {
    this.fail(error)
    throw error
  }

  /** A query builder or an SDK's promise does its work when `then` is called, so that is left to the caller. */
  #tapThenable(thenable: object): void {
    const tap = this.#newTap()
    type Handler = ((value: unknown) => unknown) | null | undefined
    tap.override<[Handler, Handler], unknown>(thenable, 'then', (then, onValue, onError) => {
      tap.isFlowing = () => true
      return this.within(() =>
        then(
          (value) => (this.#onValue(value), onValue ? onValue(value) : value),
          (error) => (onError ? (this.fail(error), onError(error)) : this.#onError(error)),
        ),
      )
    })
  }

  #returned(result: unknown): void {
    const { output: pick } = this.settings
    const output = pick ? pick(result) : result
    // It is refused below, and its rejection must not end the process.
    if (pick && types.isPromise(output)) output.catch(() => {})
    this.#stream = streamOf(output)
    if (this.#stream) return this.#stream.listen ? this.#stream.listen(this.#newTap()) : this.end()
    const copy = this.#copier.copy(output)
    this.#finish(() => copy)
  }

  #newTap(): Tap {
    this.#tap?.remove()
    this.#readAtMs = elapsedMs()
    return (this.#tap = new Tap(this))
  }

  /** Without it, the evaluators that read only the output can still run. */
  #keepInput(args: unknown[]): void {
    const { input: pick } = this.settings
    const refusal = (error: unknown): Kept => ({ error: explained(error, 'input') })
    try {
      const input = pick ? pick(...args) : args[0]
      this.input =
        pick && isThenable(input)
          ? Promise.resolve(input)
              .then((value) => ({ value: this.#copier.copy(value) }))
              .catch(refusal)
          : { value: this.#copier.copy(input) }
    } catch (error) {
      if (error instanceof TooLarge) throw error
      this.input = refusal(error)
    }
  }

  #guarded(work: () => void): void {
    if (this.step.finished) return
    try {
      work()
      if (!this.step.finished && !this.keeper.hold(this, this.#copier.size)) this.#drop('busy')
    } catch (error) {
      if (error instanceof TooLarge) return this.#drop('tooLarge')
      this.notes.faults.push(explained(error, 'output'))
      this.#finish(() => undefined)
    }
  }

  #finish(output: () => unknown): void {
    if (!this.#close()) return
    this.output = output
    const { spans, faults, ...noted } = this.notes
    try {
      this.notes = { ...emptyNotes(), spans, faults }
      Object.assign(this.notes, this.#copier.copy(noted))
      for (const { attributes } of spans)
        for (const value of Object.values(attributes)) this.#copier.count(String(value).length)
    } catch (error) {
      if (error instanceof TooLarge) return this.keeper.drop(this, 'tooLarge')
      faults.push(explained(error, 'notes'))
    }
    if (this.keeper.hold(this, this.#copier.size)) this.keeper.score(this)
    else this.keeper.drop(this, 'busy')
  }

  #drop(reason: DropReason): void {
    if (!this.#close()) return
    this.#chunks.length = 0
    this.keeper.drop(this, reason)
  }

  /** Whether it was still open. */
  #close(): boolean {
    const { step } = this
    if (step.finished) return false
    step.finished = true
    step.durationMs = elapsedMs() - this.#startMs
    this.#tap?.remove()
    // A socket that the call opened keeps its step, which must then keep nothing.
    Object.defineProperty(step.options, 'notes', { get: notesOf(this.#outer) })
    if (step.options.notes) addNotes(step.options.notes, this.notes)
    this.#outer = this.#tap = undefined
    return true
  }
}

/** Made out here, so that it holds nothing of the call. */
const notesOf = (step: Step | undefined) => (): TaskNotes | undefined => step?.options.notes

const ADVICE = {
  input: 'Give monitor() an "input" option that picks plain data from the arguments.',
  output: 'Give monitor() an "output" option that picks the stream, or plain data.',
  notes: 'Give setAttribute() and recordToolCall() plain data.',
}

function explained(error: unknown, part: keyof typeof ADVICE): unknown {
  if (error instanceof TooLarge) return new UsageError('UNSEEN', `The ${part} is too large to keep.`)
  if (!(error instanceof Unsettled)) return error
  const place = [part, ...error.path].join('.')
  return new UsageError(
    'UNSEEN',
    `"${place}" is a stream, request or promise, and reading it would take it from the app. ${ADVICE[part]}`,
  )
}
