import {
  JOURNAL_FORMAT_VERSION,
  needsEveryAssertion,
  ReportBuilder,
  trialsOf,
  type Report,
  type Run,
  type RunEvent,
} from '@evals/core'
import type { Config } from '../config/config'
import type { Pool } from '../pool/pool'
import { Journal, newRunId } from '../store/journal'
import type { Collection, Job } from './collect'
import { Scheduler } from './scheduler'

export interface ExecuteOptions {
  pool: Pool
  config: Config
  startedAt: Date
  signal: AbortSignal
  onEvent(event: RunEvent): void
}

/** Runs what was collected. Each event goes to the journal, the report and the caller. */
export function execute(collection: Collection, options: ExecuteOptions): Promise<Report> {
  return new Execution(collection, options).run()
}

class Execution {
  readonly #id: string
  readonly #builder = new ReportBuilder()
  readonly #scheduler: Scheduler
  readonly #journal: Journal | undefined
  readonly #closed = new Set<Job>()
  #failures = 0

  constructor(
    readonly collection: Collection,
    readonly options: ExecuteOptions,
  ) {
    const { config, pool, startedAt } = options
    this.#id = newRunId(startedAt)
    this.#scheduler = new Scheduler(config.concurrency, !config.bail)
    if (collection.jobs.length === 0) return
    this.#journal = new Journal(pool.project.root, this.#id, ({ message }) => {
      this.#emit({ type: 'error', error: { phase: 'runner', message } })
      this.#scheduler.stop()
    })
  }

  async run(): Promise<Report> {
    const { jobs, errors, skipped, filtered } = this.collection
    const { pool, signal, startedAt } = this.options
    const run = { id: this.#id, startedAt: startedAt.toISOString(), filtered }
    this.#emit({ type: 'started', formatVersion: JOURNAL_FORMAT_VERSION, run, skipped })
    for (const { plan, cases } of jobs) this.#emit({ type: 'planned', info: plan.info, cases })
    // An interrupted load leaves files that look empty.
    if (!signal.aborted) for (const error of errors) this.#emit({ type: 'error', error })

    if (signal.aborted) this.#scheduler.stop()
    signal.addEventListener('abort', () => this.#scheduler.stop())
    await Promise.all(jobs.map((job, index) => this.#runJob(job, index)))
    await Promise.all(jobs.map((job, index) => this.#close(job, index)))

    if (!signal.aborted) await pool.settle()
    for (const error of pool.strays) this.#emit({ type: 'error', error })
    this.#emit({
      type: 'finished',
      durationMs: Date.now() - startedAt.getTime(),
      interrupted: signal.aborted,
    })
    this.#journal?.close()
    return this.#builder.build()
  }

  #runJob(job: Job, evaluation: number): Promise<void> {
    return this.#scheduler.run({
      job,
      trials: trialsOf(job.cases, job.plan.info.repeat),
      onResult: ({ caseId }, run) => {
        this.#emit({ type: 'result', evaluation, caseId, run })
        this.#countForBail(job, run)
      },
      after: () => this.#close(job, evaluation),
    })
  }

  /** A failure that a threshold may yet allow is no reason to stop. */
  #countForBail({ plan }: Job, { status }: Run): void {
    const failsTheRun = status === 'errored' || (status === 'failed' && needsEveryAssertion(plan.info))
    if (failsTheRun && ++this.#failures === this.options.config.bail) this.#scheduler.stop()
  }

  async #close(job: Job, evaluation: number): Promise<void> {
    if (this.#closed.has(job)) return
    this.#closed.add(job)
    const error = await this.#scheduler.close(job)
    if (error) this.#emit({ type: 'error', evaluation, error })
  }

  #emit(event: RunEvent): void {
    this.#journal?.append(event)
    this.#builder.apply(event)
    this.options.onEvent(event)
  }
}
