import path from 'node:path'
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises'
import {
  analyse,
  appExportsTo,
  collectEvaluations,
  collectingTracing,
  createContext,
  dataset,
  elapsedMs,
  evaluate,
  flushAppSpans,
  holdPatches,
  Interrupted,
  loadEvaluation,
  PacerClient,
  resolveSettings,
  runBatch,
  runHook,
  runTrial,
  Step,
  toErrorRecord,
  UsageError,
  type CaseInfo,
  type EvaluationPlan,
  type EvaluationRef,
  type LoadedEvaluation,
  type RunContext,
  type Tracing,
  type Trial,
} from '@evals/core'
import { checkConfig, type Config } from '../config/config'
import { learnOverriddenSecrets } from '../config/env-file'
import type { HostMessage, LoadedFile, Method, Params, Reply, TraceLink, WorkerSetup } from '../pool/protocol'
import type { WorkerStatus } from '../pool/worker-status'
import { captureDescriptors } from './capture-descriptors'
import { scopeEnvironment, scopeFetch } from './file-scope'
import { catchStrays, type Send } from './guards'
import { importFresh } from './loader/import-fresh'
import { flushImports } from './loader/imports'
import { registerLoader, useAliases } from './loader/register'
import { Activity, activityOf, Monitor } from './monitor'
import { openCache } from './open-cache'
import { OutputCapture } from './output-capture'
import { trackFiles } from './track-files'
import { VariableTracker } from './track-variables'
import { warmUp } from './warm-up'

const CASES_PER_MESSAGE = 500
const SETTLE_MS = 250
const FLUSH_MS = 3000

type Handlers = { [M in Method]: (params: Params<M>, call: number) => Promise<Reply<M>> }

/** Makes this thread a worker, and gives the function that takes the host's messages. */
export function serve(send: Send, status: WorkerStatus): (message: HostMessage) => void {
  const pacer = new PacerClient((message) => send({ type: 'pacing', message }))
  const context = createContext({
    ...pacer.hooks,
    onCall: (kind, step) => send({ type: 'model-call', call: activityOf(step)?.trialCall, kind }),
  })
  const output = new OutputCapture(send, context.secrets)
  const runtime = new Runtime(send, new Monitor(status), output, context)
  captureDescriptors()
  catchStrays(send, context)
  scopeEnvironment(new VariableTracker(send), context.secrets)
  holdPatches({ contextOutsideSteps: () => context })
  scopeFetch()
  trackFiles(send)
  Object.assign(globalThis, { dataset, evaluate })
  return (message) => {
    if (message.type === 'pacing') return pacer.receive(message.message)
    if (message.type === 'abort') return runtime.monitor.stop()
    const { call, method, params } = message
    runtime[method](params as never, call).then(
      (value) => {
        if (method !== 'run') output.flush()
        send({ type: 'reply', call, value })
      },
      // Only a fault of ours gets here. Dying makes the host fail the call instead of waiting for ever.
      (error: unknown) => {
        send({ type: 'stray', error: toErrorRecord(error, 'runner', context) })
        exit(1)
      },
    )
  }
}

const exit = process.exit.bind(process)

class Runtime implements Handlers {
  #setup!: WorkerSetup
  #config: Config = {}
  #trialsInFlight = 0
  #importing: Promise<unknown> = Promise.resolve()
  /** By file, and then by name. */
  readonly #files = new Map<string, Map<string, LoadedEvaluation>>()

  constructor(
    readonly send: Send,
    readonly monitor: Monitor,
    readonly output: OutputCapture,
    readonly context: RunContext,
  ) {}

  async start(setup: WorkerSetup, call: number): Promise<Reply<'start'>> {
    this.#setup = setup
    this.context.root = setup.root
    try {
      await registerLoader(setup.tsconfig)
      const { configFile } = setup
      if (configFile) {
        const activity = new Activity(this.monitor, call, { file: '' })
        const module = await this.#loading(activity, 'config', () => importFresh([configFile])).finally(
          flushImports,
        )
        this.#config = checkConfig(module.default)
      }
      useAliases(setup.root, this.#config.alias)
      learnOverriddenSecrets(setup.root, this.#config, this.context.secrets)
      const { judge, prices, cacheUrls = [] } = this.#config
      const cache = openCache(setup, this.#config, (error, phase) =>
        this.send({ type: 'stray', error: toErrorRecord(error, phase, this.context) }),
      )
      Object.assign(this.context, { judge, prices, cacheUrls, cache })
      // A judge may be a function or a client, and the host has no use for it.
      return { config: { ...this.#config, judge: undefined } }
    } catch (error) {
      return { config: {}, error: toErrorRecord(error, 'config', this.context) }
    }
  }

  async warm({ folder, evalFile }: Params<'warm'>): Promise<null> {
    // Only time is lost if it fails.
    await warmUp(folder, path.resolve(this.#setup.root, evalFile ?? 'a.ts'), this.context).catch(() => {})
    return null
  }

  async load({ file }: Params<'load'>, call: number): Promise<LoadedFile> {
    const activity = new Activity(this.monitor, call, { file })
    const { root, flags } = this.#setup
    const context: RunContext = { ...this.context, processes: new Set() }
    const paths = [...(this.#config.setupFiles ?? []), file].map((name) => path.resolve(root, name))
    const errors: LoadedFile['errors'] = []
    const fail = (error: unknown): [] => {
      const record = { ...toErrorRecord(error, 'load', this.context), file }
      // Evaluations that share a dataset share its error.
      if (!(error instanceof Interrupted) && !errors.some(({ message }) => message === record.message))
        errors.push(record)
      return []
    }

    // One file at a time, so that each `evaluate` call is known to be that file's.
    const importing = this.#importing
      .then(() =>
        this.#loading(
          activity,
          'load',
          () => collectEvaluations(paths.at(-1) ?? '', (restart) => importFresh(paths, restart)),
          context,
        ),
      )
      .catch(fail)
    this.#importing = importing
    const evaluations = await importing
    flushImports()
    // As the file's own step, to see the variables that it has set.
    await this.#loading(activity, 'load', () =>
      Promise.resolve(this.context.secrets.learnFromEnvironment()),
    ).catch(fail)

    // Each full message goes at once, so that the host reads it while the next is planned. The reply has the rest.
    const sendCases = ({ info, cases }: EvaluationPlan): void => {
      if (cases.length % CASES_PER_MESSAGE === 0)
        this.send({ type: 'cases', call, plan: info.name, cases: cases.slice(-CASES_PER_MESSAGE) })
    }
    const unsent = (cases: CaseInfo[]): CaseInfo[] =>
      cases.slice(cases.length - (cases.length % CASES_PER_MESSAGE))
    const loaded: LoadedEvaluation[] = []
    for (const evaluation of evaluations) {
      const load = (): Promise<LoadedEvaluation> =>
        loadEvaluation(evaluation, file, { flags, config: this.#config }, context, sendCases)
      await this.#loading(activity, 'load', load).then((result) => loaded.push(result), fail)
    }
    this.#files.set(file, new Map(loaded.map((each) => [each.plan.info.name, each])))
    return { plans: loaded.map(({ plan }) => ({ ...plan, cases: unsent(plan.cases) })), errors }
  }

  async open(ref: EvaluationRef, call: number): Promise<Reply<'open'>> {
    const loaded = this.#find(ref)
    if (loaded) {
      const error = await runHook(loaded, 'beforeAll', new Activity(this.monitor, call, ref))
      // `process.loadEnvFile()` sets variables natively, where no write is seen.
      if (loaded.evaluation.options.beforeAll) this.context.secrets.learnFromEnvironment()
      return { error }
    }
    const message = `"${ref.name}" was gone when its file was loaded again after a worker died.`
    return { error: toErrorRecord(new UsageError('EVALUATION_MISSING', message), 'load', this.context) }
  }

  async run({ trials, trace, ...ref }: Params<'run'>, call: number): Promise<Reply<'run'>> {
    const loaded = this.#find(ref) as LoadedEvaluation
    const tracing = this.#tracing(trace)
    const run = (trial: Trial): Promise<boolean> => {
      const origin = { file: ref.file, caseName: () => loaded.cases.get(trial.caseId)?.info.name }
      // Not `activity.caseKey = () => …`: V8 takes such a function for long-lived, and keeps the whole trial with it.
      const caseKey = (): string => JSON.stringify([ref.file, ref.name, trial.caseId])
      const activity = new Activity(this.monitor, call, origin, caseKey)
      activity.trialCall = call
      activity.trial = trial.trial
      this.#trialsInFlight++
      return runTrial(loaded, trial, activity, tracing).then((result) => {
        this.#trialsInFlight--
        this.output.flush(activity)
        activity.trialCall = undefined
        if (result) this.send({ type: 'result', call, run: result })
        return !!result
      })
    }
    return runBatch(trials, run, () => this.#trialsInFlight === 0 && this.monitor.steps.length === 0)
  }

  async analyse({ cases, trace, ...ref }: Params<'analyse'>, call: number): Promise<Reply<'analyse'>> {
    const loaded = this.#find(ref)
    if (loaded) return analyse(loaded, cases, new Activity(this.monitor, call, ref), this.#tracing(trace))
    return {
      analyses: [],
      errors: [
        {
          phase: 'reportEvaluator',
          message: `"${ref.name}" is gone from ${ref.file}, or that file did not load.`,
        },
      ],
    }
  }

  async close(ref: EvaluationRef, call: number): Promise<Reply<'close'>> {
    const loaded = this.#find(ref)
    return { error: loaded && (await runHook(loaded, 'afterAll', new Activity(this.monitor, call, ref))) }
  }

  async settle({ awaitTimers }: Params<'settle'>): Promise<null> {
    // The app's collector may be down, which is no fault of the run.
    await Promise.race([flushAppSpans().catch(() => {}), sleep(FLUSH_MS, undefined, { ref: false })])
    const end = elapsedMs() + (awaitTimers ? SETTLE_MS : 0)
    await nextTurn()
    while (process.getActiveResourcesInfo().includes('Timeout') && elapsedMs() < end) {
      await sleep(10, undefined, { ref: false })
    }
    return null
  }

  #tracing(link: TraceLink | undefined): Tracing | undefined {
    return (
      link &&
      collectingTracing(
        this.context,
        (spans) => this.send({ type: 'spans', spans }),
        link.parent,
        () => !appExportsTo(link.url),
      )
    )
  }

  #find({ file, name }: EvaluationRef): LoadedEvaluation | undefined {
    return this.#files.get(file)?.get(name)
  }

  #loading<T>(
    supervisor: Activity,
    phase: 'config' | 'load',
    code: () => Promise<T>,
    context = this.context,
  ): Promise<T> {
    const { onceTimeoutMs } = resolveSettings({}, { flags: this.#setup.flags, config: this.#config })
    return new Step({ phase, timeoutMs: onceTimeoutMs, supervisor, context }).run(code)
  }
}
