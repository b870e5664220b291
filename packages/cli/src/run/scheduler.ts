import {
  DEFAULT_CONCURRENCY,
  emptyRun,
  type ErrorRecord,
  type EvaluationRef,
  type Run,
  type Trial,
} from '@evals/core'
import { blamed } from '../pool/pool'
import { WorkerLost, type Trail, type WorkerHandle } from '../pool/worker-handle'
import type { Job } from './collect'

const MAX_BATCH = 256
const AFTER_RESTART =
  '\nThis ran a second time, with no afterAll between, because a case stopped the first worker. --isolate keeps files apart.'

export interface Work {
  job: Job
  trials: readonly Trial[]
  onResult(trial: Trial, run: Run): void
  /** Runs after the last trial, before its slot goes to other work. */
  after?(): Promise<void>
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
 * Keeps the concurrency limit filled, earliest work first. A slot goes to a worker with a batch
 * of trials, which grows only while trials are so quick that the messages would be the main cost.
 */
export class Scheduler {
  /** It was stopped while trials still waited. */
  leftWorkUndone = false
  #queues: Queue[] = []
  #inFlight = 0
  #stopped = false
  readonly #inFlightOf = new Map<Job, number>()
  readonly #openedIn = new Map<Job, WorkerHandle>()
  /** Evaluations that could not be opened. Each of their runs gets the error. */
  readonly #broken = new Map<Job, ErrorRecord>()

  constructor(
    /** The limit that the user set for the run, if any. */
    readonly limit: number | undefined,
    /** Off if the host must see each result before the next trial starts. */
    readonly batching: boolean,
    /** Called before a slot goes to new work, so that what it has finished is safe by then. */
    readonly onSlotFree: () => void,
  ) {}

  run(work: Work): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#queues.push({
        ...work,
        waiting: work.trials.toReversed(),
        running: 0,
        batchSize: 1,
        resolve,
        reject,
      })
      this.#fill()
    })
  }

  /** Starts nothing more. */
  stop(): void {
    this.#stopped = true
    this.#fill()
  }

  /** Runs the job's `afterAll`, if its worker ever ran `beforeAll`. */
  async close({ info, seat }: Job): Promise<ErrorRecord | undefined> {
    const ref = refOf(info)
    if (!seat.liveWorker?.hasHad('open', ref)) return undefined
    const closed = seat.perform(async (worker) =>
      worker.hasHad('open', ref) ? worker.once('close', ref) : undefined,
    )
    return closed.then((reply) => reply?.error, blamed)
  }

  #fill(): void {
    for (const queue of this.#queues) {
      while (!this.#stopped && queue.waiting.length > 0 && this.#hasRoom(queue.job)) {
        this.#occupy(queue).catch((error: unknown) => queue.reject(error))
      }
      this.leftWorkUndone ||= this.#stopped && queue.waiting.length > 0
      if (queue.running === 0 && (this.#stopped || queue.waiting.length === 0)) queue.resolve()
    }
    this.#queues = this.#queues.filter(
      ({ running, waiting }) => running > 0 || (waiting.length > 0 && !this.#stopped),
    )
  }

  #hasRoom(job: Job): boolean {
    const own = job.settings.concurrency
    const runLimit = this.limit ?? Math.max(DEFAULT_CONCURRENCY, own ?? 0)
    return this.#inFlight < runLimit && (this.#inFlightOf.get(job) ?? 0) < (own ?? Infinity)
  }

  async #occupy(queue: Queue): Promise<void> {
    this.#count(queue, 1)
    const batch = queue.waiting.splice(-queue.batchSize).reverse()
    const { done, sliceUsed } = await this.#runBatch(queue, batch)
    queue.waiting.push(...batch.slice(done).reverse())
    if (this.batching)
      queue.batchSize = sliceUsed ? Math.max(1, done) : Math.min(MAX_BATCH, Math.max(1, done * 2))
    if (queue.running === 1 && queue.waiting.length === 0) await queue.after?.()
    this.#count(queue, -1)
    this.onSlotFree()
    this.#fill()
  }

  #count(queue: Queue, change: number): void {
    queue.running += change
    this.#inFlight += change
    this.#inFlightOf.set(queue.job, (this.#inFlightOf.get(queue.job) ?? 0) + change)
  }

  async #runBatch(work: Work, batch: Trial[]): Promise<{ done: number; sliceUsed: boolean }> {
    const { job } = work
    const ref = refOf(job.info)
    let done = 0
    const record = (run: Run): void => work.onResult(batch[done++] as Trial, run)
    const recordError = (error: ErrorRecord, trail?: Trail): void =>
      record({ ...emptyRun((batch[done] as Trial).trial, [error]), ...trail, usage: lostUsage(trail) })

    let sliceUsed = true
    try {
      await job.seat.perform(async (worker) => {
        if (this.#broken.has(job)) return
        const { errors } = await worker.once('load', { file: ref.file })
        const { error } = await worker.once('open', ref)
        const isRepeat = (this.#openedIn.get(job) ?? worker) !== worker
        if (!isRepeat) this.#openedIn.set(job, worker)
        const cause = (error?.phase === 'load' && errors[0]) || error
        if (cause)
          this.#broken.set(job, isRepeat ? { ...cause, message: cause.message + AFTER_RESTART } : cause)
        else
          ({ sliceUsed } = await worker.call(
            'run',
            { ...ref, trials: batch.slice(done), trace: job.trace },
            record,
          ))
      })
    } catch (error) {
      if (!(error instanceof WorkerLost)) throw error
      if (error.method !== 'run') this.#broken.set(job, error.record)
      else if (done < batch.length) recordError(error.record, error.trail)
    }
    const broken = this.#broken.get(job)
    while (broken && done < batch.length) recordError(broken)
    return { done, sliceUsed }
  }
}

/** A killed worker takes its token counts with it, but its calls were paid for. */
function lostUsage({ calls }: Trail = {}): Run['usage'] {
  if (!calls?.live) return undefined
  return {
    task: {
      requests: calls.live,
      inputTokens: 0,
      outputTokens: 0,
      cost: null,
      paid: 0,
      unpriced: ['the calls of a killed case'],
    },
  }
}

function refOf({ file, name }: EvaluationRef): EvaluationRef {
  return { file, name }
}
