import { AsyncResource } from 'node:async_hooks'
import { clearInterval, clearTimeout, setImmediate, setInterval, setTimeout } from 'node:timers'
import { elapsedMs } from '../base/clock'
import { parseDuration, type Duration } from '../model/duration'
import type { DropReason } from '../model/records/scored-call'
import { MAX_TIMEOUT_MS } from '../model/settings'
import { TooLarge } from './copier'
import { flushEvents } from './events'
import type { Keeper, LiveCall } from './live-call'
import type { Settings } from './options'
import type { Scorer } from './scorer'
import type { MonitorStats, Tally } from './tally'

/** About as many bytes, for all the calls of one monitor. */
const MAX_HELD = 64e6
/** How long a result may go unread before it is given up: as a rule, and when someone waits in `flush()`. */
const [UNREAD_MS, UNREAD_IN_FLUSH_MS] = [60_000, 2000]
/** Code that held the thread for long is followed by a rest, which leaves the app most of it. */
const [LONG_HOLD_MS, REST_PER_MS_HELD] = [10, 4]

interface Flush {
  calls: Set<LiveCall>
  done: () => void
}

/** The sampled calls of one monitor, from their start until they are scored or dropped. */
export class Backlog implements Keeper {
  /** With the size that each holds. */
  readonly #pending = new Map<LiveCall, number>()
  readonly #waiting: LiveCall[] = []
  readonly #flushes = new Set<Flush>()
  /** Scoring belongs to no request, and must not run in the context of whichever set it off. */
  readonly #home = new AsyncResource('evals-runner.monitor')
  #held = 0
  #running = 0
  #restUntil = 0
  #isScheduled = false
  #sweeper: NodeJS.Timeout | undefined
  #scorer: Promise<Scorer> | undefined

  constructor(
    readonly settings: Settings,
    readonly tally: Tally,
  ) {}

  /** Counts a sampled call, and says whether there is room for it. */
  admit(): boolean {
    this.tally.sampled++
    if (this.#pending.size < this.settings.maxPending && this.#held < MAX_HELD) return true
    this.tally.dropped('busy')
    return false
  }

  begin(call: LiveCall): void {
    this.#pending.set(call, 0)
    this.#sweeper ??= this.#home.runInAsyncScope(() => setInterval(() => this.#sweep(), 10_000).unref())
  }

  hold(call: LiveCall, size: number): boolean {
    this.#held += size - (this.#pending.get(call) ?? 0)
    this.#pending.set(call, size)
    return this.#held <= MAX_HELD
  }

  score(call: LiveCall): void {
    this.#waiting.push(call)
    this.#schedule()
  }

  drop(call: LiveCall, reason: DropReason): void {
    this.tally.dropped(reason)
    this.#forget(call)
  }

  /** Later calls are not waited for, or on a busy server it would never end. */
  async flush(timeout: Duration | undefined): Promise<MonitorStats> {
    const flush: Flush = { calls: new Set(this.#pending.keys()), done: () => {} }
    const scored = new Promise<void>((resolve) => (flush.done = resolve))
    if (flush.calls.size === 0) flush.done()
    this.#flushes.add(flush)
    const watch = setInterval(() => flush.calls.forEach((call) => call.expire(UNREAD_IN_FLUSH_MS)), 100)
    let timer: NodeJS.Timeout | undefined
    await Promise.race([
      scored.then(flushEvents).catch(() => this.tally.warn('events', 'OpenTelemetry could not send events.')),
      new Promise((resolve) => {
        timer = setTimeout(resolve, Math.min(parseDuration(timeout) ?? 60_000, MAX_TIMEOUT_MS))
      }).then(() => this.tally.warn('flush', 'flush() ran out of time before everything was sent.')),
    ])
    clearTimeout(timer)
    clearInterval(watch)
    this.#flushes.delete(flush)
    return this.tally.stats()
  }

  #sweep(): void {
    for (const call of this.#pending.keys()) call.expire(UNREAD_MS)
    if (this.#pending.size > 0) return
    clearInterval(this.#sweeper)
    this.#sweeper = undefined
  }

  #forget(call: LiveCall): void {
    this.#held -= this.#pending.get(call) ?? 0
    this.#pending.delete(call)
    for (const { calls, done } of this.#flushes) if (calls.delete(call) && calls.size === 0) done()
  }

  /** One call for each turn of the event loop, so that the app's own work comes between. */
  #schedule(): void {
    if (this.#isScheduled || this.#waiting.length === 0 || this.#running >= this.settings.concurrency) return
    this.#isScheduled = true
    const restMs = this.#flushes.size > 0 ? 0 : this.#restUntil - elapsedMs()
    this.#home.runInAsyncScope(() =>
      restMs > 0
        ? setTimeout(() => this.#wake(), Math.min(restMs, 100))
        : setImmediate(() => this.#wake(true)),
    )
  }

  #wake(isDue = false): void {
    this.#isScheduled = false
    if (isDue) void this.#run(this.#waiting.shift() as LiveCall)
    this.#schedule()
  }

  async #run(call: LiveCall): Promise<void> {
    this.#running++
    try {
      // The price list loads with it.
      this.#scorer ??= import('./scorer').then(
        ({ Scorer }) => new Scorer(this.settings, this.tally, (ms) => this.#restAfter(ms)),
      )
      this.tally.ended(await (await this.#scorer).score(call))
    } catch (error) {
      this.#countFailure(error)
    }
    this.#running--
    this.#forget(call)
    this.#schedule()
  }

  #countFailure(error: unknown): void {
    if (error instanceof TooLarge) return this.tally.dropped('tooLarge')
    this.tally.ended('errored')
    // Its message is left out, since it may be masking that failed.
    this.tally.warn('scoring', `Scoring failed with ${error instanceof Error ? error.name : 'an error'}.`)
  }

  #restAfter(heldMs: number): void {
    if (heldMs >= LONG_HOLD_MS && this.#flushes.size === 0)
      this.#restUntil = Math.max(this.#restUntil, elapsedMs()) + heldMs * REST_PER_MS_HELD
  }
}
