import { elapsedMs } from '../base/clock'
import { DEFAULT_CONCURRENCY, type Concurrency } from '../model/settings'
import { AutoLimit } from './auto-limit'
import type { Trial } from './run-trial'

const MAX_BATCH = 256

/** How far a batch got. The trials past `done` go back to the front of their queue. */
export interface BatchOutcome {
  done: number
  sliceUsed: boolean
}

export interface Work {
  /** The evaluation that these trials are of, and its own limit. */
  owner: { settings: { concurrency?: Concurrency } }
  trials: readonly Trial[]
  /** Runs trials one after another, in this thread or in a worker. */
  runBatch(batch: Trial[]): Promise<BatchOutcome>
  /** Runs after the last trial, before its place goes to other work. */
  after?(): Promise<void>
}

export interface SchedulerOptions {
  /** The limit that the user set for the run, if any. */
  limit?: Concurrency
  /** While it is so, an automatic limit does not grow. */
  isPushedBack?(): boolean
  /** Off if each result must be seen before the next trial starts. */
  batching?: boolean
  /** Called before a place goes to new work, so that what has finished can be made safe. */
  onPlaceFree?(): void
}

interface Queue extends Work {
  /** Reversed, so that the next trial is last. */
  waiting: Trial[]
  running: number
  batchSize: number
  resolve(): void
  reject(error: unknown): void
}

/**
 * Keeps the concurrency limit filled, earliest work first. Each place takes a batch of trials,
 * which grows only while trials are so quick that handing them out would be the main cost.
 */
export class Scheduler {
  /** It was stopped while trials still waited. */
  leftWorkUndone = false
  /** Those with trials waiting or running, earliest first. */
  readonly #queues = new Set<Queue>()
  /** No evaluation's own limit has been higher. */
  #widest = 0
  #inFlight = 0
  #stopped = false
  readonly #inFlightOf = new Map<Work['owner'], number>()
  readonly #autoLimits = new Map<Work['owner'], AutoLimit>()

  constructor(readonly options: SchedulerOptions = {}) {}

  run(work: Work): Promise<void> {
    return new Promise((resolve, reject) => {
      const { owner, trials } = work
      if ((owner.settings.concurrency ?? this.options.limit) === 'auto' && !this.#autoLimits.has(owner))
        this.#autoLimits.set(owner, new AutoLimit())
      const queue = { ...work, waiting: trials.toReversed(), running: 0, batchSize: 1, resolve, reject }
      this.#queues.add(queue)
      this.#advance(queue)
    })
  }

  /** Starts nothing more. */
  stop(): void {
    this.#stopped = true
    for (const queue of this.#queues) this.#resolveIfDone(queue)
  }

  /** After a change to this queue. */
  #advance(changed: Queue): void {
    this.#widest = Math.max(this.#widest, this.#limitOf(changed.owner) ?? 0)
    this.#resolveIfDone(changed)
    for (const queue of this.#queues) {
      // Thousands may wait, and none of them can start.
      if (this.#stopped || this.#inFlight >= this.#runLimit(this.#widest)) return
      while (!this.#stopped && queue.waiting.length > 0 && this.#hasRoom(queue.owner)) {
        this.#occupy(queue).catch((error: unknown) => queue.reject(error))
      }
    }
  }

  #resolveIfDone(queue: Queue): void {
    this.leftWorkUndone ||= this.#stopped && queue.waiting.length > 0
    if (queue.running > 0 || (queue.waiting.length > 0 && !this.#stopped)) return
    this.#queues.delete(queue)
    queue.resolve()
  }

  #limitOf(owner: Work['owner']): number | undefined {
    return this.#autoLimits.get(owner)?.value ?? (owner.settings.concurrency as number | undefined)
  }

  /** An evaluation's own limit raises the default, but not a limit that the user set for the run. */
  #runLimit(own = 0): number {
    const { limit } = this.options
    return typeof limit === 'number' ? limit : Math.max(DEFAULT_CONCURRENCY, own)
  }

  #hasRoom(owner: Work['owner']): boolean {
    const own = this.#limitOf(owner)
    return this.#inFlight < this.#runLimit(own) && (this.#inFlightOf.get(owner) ?? 0) < (own ?? Infinity)
  }

  async #occupy(queue: Queue): Promise<void> {
    this.#count(queue, 1)
    const batch = queue.waiting.splice(-queue.batchSize).reverse()
    const startedAt = elapsedMs()
    const { done, sliceUsed } = await queue.runBatch(batch)
    if (done > 0)
      this.#autoLimits
        .get(queue.owner)
        ?.onTrial((elapsedMs() - startedAt) / done, !!this.options.isPushedBack?.())
    queue.waiting.push(...batch.slice(done).reverse())
    if (this.options.batching)
      queue.batchSize = sliceUsed ? Math.max(1, done) : Math.min(MAX_BATCH, Math.max(1, done * 2))
    if (queue.running === 1 && queue.waiting.length === 0) await queue.after?.()
    this.#count(queue, -1)
    this.options.onPlaceFree?.()
    this.#advance(queue)
  }

  #count(queue: Queue, change: number): void {
    queue.running += change
    this.#inFlight += change
    this.#inFlightOf.set(queue.owner, (this.#inFlightOf.get(queue.owner) ?? 0) + change)
  }
}
