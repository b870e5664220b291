import {
  JOURNAL_FORMAT_VERSION,
  measureEvaluation,
  measureRun,
  needsEveryAssertion,
  ReportBuilder,
  Scheduler,
  toReport,
  trialsOf,
  type Report,
  type RunEvent,
  type RunInfo,
  type TrialResult,
} from '@evals/core'
import type { OldSide } from '../against/old-side'
import type { BaselineWriter } from '../baseline/baseline-writer'
import type { Comparer } from '../baseline/comparing'
import { cacheModeOf, type Config } from '../config/config'
import { relativeTo } from '../config/project'
import type { Pool } from '../pool/pool'
import { Journal, newRunId } from '../store/journal'
import type { StoredRequest } from '../store/journal-format'
import { expectShortLives } from '../store/small-heap'
import type { RunTraces } from '../traces/run-traces'
import { analyseIn } from './analyse'
import type { Collection, Job } from './collect'
import { Dispatcher } from './dispatcher'
import { judgeVariants } from './judge-pairs'
import { hashForResume, lockfilesOf } from './sources'
import { Spread } from './spread'
import type { Variable } from './variables'

export interface ExecuteOptions {
  pool: Pool
  config: Config
  startedAt: Date
  signal: AbortSignal
  origin: Pick<RunInfo, 'commit' | 'origin'>
  comparer: Comparer | undefined
  oldSide: OldSide | undefined
  writer: BaselineWriter | undefined
  noReruns?: boolean
  /** For a report that is kept for long, or that goes to a reporter which is not ours. */
  keepsOutputs: boolean
  /** A run that could not start is then stored too, for the viewer that follows it. */
  isWatching: boolean
  request: StoredRequest
  traces: RunTraces | undefined
  onEvent(event: RunEvent): void
}

const MANY_CASES = 20_000

/** Runs what was collected. Each event goes to the journal, the report and the caller. */
export function execute(collection: Collection, options: ExecuteOptions): Promise<Report> {
  if (collection.jobs.some(({ cases }) => cases.length > MANY_CASES)) expectShortLives()
  return new Execution(collection, options).run()
}

class Execution {
  readonly #id: string
  readonly #builder = new ReportBuilder()
  readonly #scheduler: Scheduler
  readonly #dispatcher: Spread
  readonly #journal: Journal | undefined
  readonly #analysed = new Set<Job>()
  readonly #closed = new Set<Job>()
  #failures = 0
  #jobsDone = 0

  constructor(
    readonly collection: Collection,
    readonly options: ExecuteOptions,
  ) {
    const { config, pool, startedAt } = options
    this.#id = newRunId(startedAt)
    const dispatcher = new Dispatcher(() => !!pool.pacer.whyStopped)
    this.#dispatcher = new Spread(dispatcher, collection.jobs, pool, config)
    this.#scheduler = new Scheduler({
      limit: config.concurrency,
      batching: !config.bail && !config.maxCost,
      isPushedBack: () => pool.pacer.isHoldingBack,
      onPlaceFree: () => this.#journal?.flush(),
    })
    pool.pacer.onStop = () => this.#scheduler.stop()
    pool.pacer.onWaiting = (host) => options.onEvent({ type: 'waiting', host })
    if (collection.jobs.length === 0 && !options.isWatching) return
    this.#journal = new Journal(pool.project.root, this.#id, ({ message }) => {
      this.#emit({ type: 'error', error: { phase: 'runner', message } })
      this.#scheduler.stop()
    })
  }

  async run(): Promise<Report> {
    const { jobs, errors, skipped, filtered, scope, shard, changed, sample } = this.collection
    const { pool, signal, startedAt, origin, comparer, writer } = this.options
    const run = {
      id: this.#id,
      startedAt: startedAt.toISOString(),
      filtered,
      scope,
      ...origin,
      shard,
      changed,
      sample,
    }
    this.#emit({ type: 'started', formatVersion: JOURNAL_FORMAT_VERSION, run, skipped })
    this.#journalInputs()
    for (const { info, cases } of jobs) this.#emit({ type: 'planned', info, cases })
    // An interrupted load leaves files that look empty.
    if (!signal.aborted) for (const error of errors) this.#emit({ type: 'error', error })

    // The first task may kill the process, and the run must still be one that can be resumed.
    this.#journal?.flush()

    if (signal.aborted || pool.pacer.whyStopped) this.#scheduler.stop()
    signal.addEventListener('abort', () => this.#scheduler.stop())
    await Promise.all(jobs.map((job, index) => this.#runJob(job, index)))
    const judging = { pool, scheduler: this.#scheduler, dispatcher: this.#dispatcher }
    await judgeVariants(jobs, this.#builder, judging, (event) => this.#emit(event))
    // The gate asks whether the run is red already, and a threshold on a figure may make it so.
    await Promise.all(jobs.map((job, index) => this.#analyse(job, index)))
    if (comparer && !this.#isCutShort) await this.#gate(comparer)
    const refused = !this.#isCutShort && writer?.compareEdits(this.#builder.facts())
    if (refused) this.#emit({ type: 'compared', ...refused })
    await Promise.all(jobs.map((job, index) => this.#close(job, index)))

    const [, ofOldCode = []] = await Promise.all([pool.settle(), this.options.oldSide?.finish()])
    const { whyStopped, budget, waiting } = pool.pacer
    pool.pacer.onWaiting = undefined
    if (whyStopped && this.#isCutShort && !signal.aborted)
      this.#emit({ type: 'error', error: { phase: 'runner', message: whyStopped } })
    for (const error of [...pool.strays, ...ofOldCode]) this.#emit({ type: 'error', error })
    this.#emit({
      type: 'finished',
      durationMs: Date.now() - startedAt.getTime(),
      interrupted: signal.aborted,
      calls: pool.calls,
      spent: budget.spending,
      waited: waiting,
    })
    this.#journal?.close()
    // First, so that the workers' memory is free for the report.
    pool.close()
    return this.#builder.build()
  }

  /** A budget that ran out on the very last run has cost the verdict nothing. */
  get #isCutShort(): boolean {
    const { pool, signal } = this.options
    return this.#scheduler.leftWorkUndone || pool.pacer.hasCutOff || signal.aborted
  }

  /** What `--resume` needs, to ask the same again and to know that nothing has changed. */
  #journalInputs(): void {
    const { pool, request } = this.options
    this.#journal?.append({ type: 'request', pid: process.pid, request })
    const { sources = [], variables = [] } = this.collection.inherited ?? {}
    for (const source of [...sources, ...lockfilesOf(pool.project.root)])
      this.#journal?.append({ type: 'source', ...source })
    const addVariable = (variable: Variable): void => this.#journal?.append({ type: 'variable', ...variable })
    variables.forEach(addVariable)
    pool.variables.subscribe(addVariable)
    pool.sources.subscribe(({ owner, file, hash }) => {
      this.#journal?.append({
        type: 'source',
        owner,
        file: relativeTo(pool.project.root, file),
        hash: hash && hashForResume(file, hash),
      })
    })
  }

  #runJob(job: Job, evaluation: number): Promise<void> {
    const kept = new Map(job.done?.map(({ caseId, runs }) => [caseId, runs]))
    for (const { caseId, runs, reruns, pairs } of job.done ?? []) {
      for (const result of runs) {
        this.#emit({ type: 'result', evaluation, caseId, run: result })
        this.options.traces?.addUntraced(evaluation, caseId, result)
      }
      for (const result of reruns) this.#emit({ type: 'rerun', evaluation, caseId, run: result })
      for (const pair of pairs) this.#emit({ type: 'judged', evaluation, caseId, pair })
    }
    const trials = job.trials ?? trialsOf(job.cases, job.info.repeat)
    return this.#scheduler.run({
      owner: job,
      trials: job.done
        ? trials.filter(({ caseId, trial }) => !kept.get(caseId)?.some((result) => result.trial === trial))
        : trials,
      runBatch: (batch) =>
        this.#dispatcher.runBatch(job, batch, ({ caseId }, result) => {
          this.#onResult({ type: 'result', evaluation, caseId, run: result })
          this.#countForBail(job, result)
        }),
      after: async () => {
        // A pairwise judge may need what `beforeAll` started.
        const awaitsPairs = job.info.variant && job.info.comparisons
        // After the last comes the gate, so to ask what it will do would be to do its work twice.
        const awaitsGate = ++this.#jobsDone === this.collection.jobs.length && !!this.options.comparer
        if (!awaitsPairs && !awaitsGate && !this.#mayRerun(evaluation)) await this.#close(job, evaluation)
      },
    })
  }

  /** If so, `afterAll` has to wait. */
  #mayRerun(evaluation: number): boolean {
    const results = this.#builder.evaluations[evaluation]
    return (
      !!results &&
      !this.options.noReruns &&
      !!this.options.comparer?.gate.mayAskAgain(measureEvaluation(results.facts()))
    )
  }

  async #gate(comparer: Comparer): Promise<void> {
    const report = toReport({ ...this.#builder.facts(), interrupted: false })
    const current = measureRun(report)
    const { oldSide: side, noReruns, pool, config } = this.options
    if (!noReruns) {
      const { GateTrials } = await import('./gate-trials')
      const { ask } = new GateTrials(current, report.evaluations, {
        jobs: this.collection.jobs,
        scheduler: this.#scheduler,
        dispatcher: this.#dispatcher,
        old: side && comparer.oldCode && { side, code: comparer.oldCode },
        calls: cacheModeOf(pool.options.flags, config),
        onAsk: (event) => this.options.onEvent(event),
        onResult: (event) => this.#onResult(event),
      })
      await comparer.gate.investigate(current, ask, report.status !== 'passed')
    }
    if (!this.#isCutShort) this.#emit({ type: 'compared', ...comparer.compare(current, report.evaluations) })
  }

  #onResult(event: Extract<RunEvent, { type: 'result' | 'rerun' }>): void {
    const { evaluation, caseId, run } = event
    this.#emit(event)
    if (run.totalDurationMs === 0) this.options.traces?.addUntraced(evaluation, caseId, run)
    this.options.pool.pacer.addResult(run)
  }

  /** A failure that a threshold or the baseline may yet allow is no reason to stop. */
  #countForBail({ info }: Job, { status }: TrialResult): void {
    const failsTheRun = status === 'errored' || (status !== 'passed' && needsEveryAssertion(info))
    if (failsTheRun && ++this.#failures === this.options.config.bail) this.#scheduler.stop()
  }

  async #analyse(job: Job, evaluation: number): Promise<void> {
    if (this.#analysed.has(job)) return
    this.#analysed.add(job)
    // Part of the cases says nothing of the whole: a shard leaves this to the merge.
    const facts =
      job.info.hasReportEvaluators && !this.collection.shard && this.#builder.evaluations[evaluation]?.facts()
    if (facts && facts.notRun === 0)
      this.#emit({
        type: 'analysed',
        evaluation,
        ...(await analyseIn(job.slot, job.info, facts.cases, job.trace)),
      })
  }

  async #close(job: Job, evaluation: number): Promise<void> {
    if (this.#closed.has(job)) return
    this.#closed.add(job)
    await this.#analyse(job, evaluation)
    const error = await this.#dispatcher.close(job)
    if (error) this.#emit({ type: 'error', evaluation, error })
  }

  #emit(event: RunEvent): void {
    const isResult = event.type === 'result' || event.type === 'rerun'
    if (isResult && !this.options.keepsOutputs) this.#journal?.appendAndShrink(event)
    else this.#journal?.append(event)
    this.#builder.apply(event)
    this.options.onEvent(event)
  }
}
