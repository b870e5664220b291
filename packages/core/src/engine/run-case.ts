import { toParts } from '../goldens/media'
import type { GoldenRecord } from '../goldens/types'
import { storedOutput } from './stored-output'
import type { SetupContext } from '../model/evaluation'
import type { EvaluatorContext } from '../model/evaluator'
import { checkValue, rule } from '../model/option-rules'
import type { ErrorRecord, Phase, Run } from '../report/types'
import { UsageError } from '../usage-error'
import { cloneValue } from '../values/clone'
import { decodeValue } from '../values/decode'
import { encodeValue } from '../values/encode'
import { isRecord, mapValues } from '../values/json'
import { redact } from '../values/secrets'
import { drained } from './drain'
import { recordError } from './error-record'
import { judge, withSignal, type Observed } from './judge'
import { encodeDefined, type LoadedEvaluation, type NamedCase } from './plan'
import { withRetries } from './retry'
import { Interrupted, Step, type Recording, type Supervisor } from './step'

/** Names one run of one case. */
export interface Trial {
  caseId: string
  trial: number
  /** An earlier run, whose output is judged again instead of calling the task. */
  stored?: Run
}

const METRICS = rule(
  'an object of finite numbers',
  (value) => isRecord(value) && Object.values(value).every(Number.isFinite),
)

/** Takes one case through its hooks, task and evaluators. Gives `undefined` if it was interrupted. */
export function runCase(
  loaded: LoadedEvaluation,
  trial: Trial,
  supervisor: Supervisor,
): Promise<Run | undefined> {
  return new CaseRun(loaded, trial, supervisor).execute()
}

/** A run that has errored, or has yet to start. */
export function emptyRun(trial: number, errors: ErrorRecord[] = []): Run {
  return {
    status: 'errored',
    trial,
    output: undefined,
    durationMs: 0,
    totalDurationMs: 0,
    metrics: {},
    attributes: {},
    assertions: {},
    scores: {},
    labels: {},
    errors,
  }
}

/** Whether the task returned, if only `undefined`. A killed worker takes the output with it. */
export function hasOutput({ output, errors, totalDurationMs }: Run): boolean {
  const afterTask = ['prepareContext', 'evaluator', 'teardown']
  return output !== undefined || errors.every(({ phase }) => totalDurationMs > 0 && afterTask.includes(phase))
}

class CaseRun {
  readonly #run: Run
  #phase: Phase = 'load'
  #fixture: unknown
  #interrupted = false

  constructor(
    readonly loaded: LoadedEvaluation,
    readonly trial: Trial,
    readonly supervisor: Supervisor,
  ) {
    this.#run = emptyRun(trial.trial)
  }

  async execute(): Promise<Run | undefined> {
    const startedAt = performance.now()
    const { setup, teardown } = this.loaded.evaluation.options
    const run = this.#run
    if (this.supervisor.stopped) return undefined
    const { stored } = this.trial
    if (stored && !hasOutput(stored)) return stored
    try {
      if (setup) this.#fixture = await this.#hook('setup', (step) => setup(this.#hookContext(step)))
      await this.#evaluate(await this.#prepare(stored ? this.#recall(stored) : await this.#runTask()))
    } catch (error) {
      this.#recordFailure(error, this.#phase)
    }
    run.status = statusOf(run)

    if (teardown) {
      const result = this.#interrupted ? undefined : structuredClone(run)
      await this.#hook('teardown', (step) =>
        teardown(Object.assign(this.#hookContext(step), { fixture: this.#fixture, result })),
      ).catch((error: unknown) => this.#recordFailure(error, 'teardown'))
    }
    run.status = statusOf(run)
    run.totalDurationMs = round(performance.now() - startedAt)
    return this.#interrupted && run.errors.length === 0 ? undefined : redactRun(run)
  }

  /** Each reader gets its own copy, so that none can change what another sees. */
  #copyCase(): { name: string; input: unknown; expected: unknown; metadata: unknown } {
    const { name, input, expected, metadata } = this.#case
    return { name, input: cloneValue(input), expected: cloneValue(expected), metadata: cloneValue(metadata) }
  }

  get #case(): NamedCase {
    const found = this.loaded.cases.get(this.trial.caseId)
    if (found) return found
    throw new UsageError(
      'CASE_MISSING',
      'The dataset no longer had this case when its file was loaded again. Make it give the same cases every time.',
    )
  }

  #hookContext(step: Step): SetupContext {
    return withSignal({ ...this.#copyCase(), trial: this.trial.trial }, step)
  }

  #hook<T>(phase: Phase, code: (step: Step) => T | PromiseLike<T>, recording?: Recording): Promise<T> {
    this.#phase = phase
    const timeoutMs = this.loaded.plan.settings.runHookTimeoutMs
    return new Step({ phase, timeoutMs, supervisor: this.supervisor, recording }).run(code)
  }

  #retrying<T>(attempt: () => Promise<T>, phase: Phase, evaluator?: string): Promise<T> {
    return withRetries(attempt, {
      retries: this.loaded.plan.settings.retries,
      supervisor: this.supervisor,
      onRetry: (error) => (this.#run.retries ??= []).push({ ...recordError(error, phase), evaluator }),
    })
  }

  #runTask(): Promise<Observed> {
    const { supervisor, loaded } = this
    const { name, input, metadata, media, golden } = this.#case
    const { task } = loaded.evaluation.options
    const fixture = this.#fixture
    this.#phase = 'task'
    if (!task) {
      const { output, recording } = storedOutput(golden as GoldenRecord)
      this.#run.output = encodeDefined(output)
      this.#keep(recording)
      return Promise.resolve({ ...this.#copyCase(), output, durationMs: 0, ...recording, fixture })
    }
    const parts = typeof input === 'string' ? toParts(input, media) : []

    return this.#retrying(async () => {
      const recording: Recording = { metrics: {}, attributes: {} }
      const step = new Step({
        phase: 'task',
        timeoutMs: loaded.plan.settings.timeoutMs,
        supervisor,
        recording,
      })
      const ownInput = cloneValue(input)
      const context = withSignal(
        { name, metadata: cloneValue(metadata), trial: this.trial.trial, fixture, parts },
        step,
      )
      try {
        const output = await step.run(() => drained(task(ownInput, context)))
        this.#run.output = encodeDefined(output)
        return { ...this.#copyCase(), output, durationMs: step.durationMs, ...recording, fixture }
      } finally {
        this.#run.durationMs = round(step.durationMs)
        this.#keep(recording)
      }
    }, 'task')
  }

  #recall({ output, durationMs, metrics, attributes, logs }: Run): Observed {
    Object.assign(this.#run, { output, durationMs, metrics, attributes, logs })
    const recording = { metrics: { ...metrics }, attributes: mapValues(attributes, decodeValue) }
    return {
      ...this.#copyCase(),
      output: decodeValue(output),
      durationMs,
      ...recording,
      fixture: this.#fixture,
    }
  }

  async #prepare(context: Observed): Promise<Observed> {
    const { prepareContext } = this.loaded.evaluation.options
    if (!prepareContext) return context
    const prepare = async (step: Step): Promise<EvaluatorContext> => {
      const draft = withSignal(context, step)
      const changes: unknown = await prepareContext(draft)
      return { ...draft, ...(isRecord(changes) ? changes : {}) }
    }
    const prepared = await this.#hook('prepareContext', prepare, context)
    checkValue('"metrics" after prepareContext', prepared.metrics, METRICS)
    this.#keep(prepared)
    return prepared
  }

  #evaluate(context: Observed): Promise<void> {
    const { supervisor, loaded } = this
    const options = { phase: 'evaluator', timeoutMs: loaded.plan.settings.timeoutMs, supervisor } as const
    this.#phase = 'evaluator'
    context.golden = cloneValue(this.#case.golden)
    return judge([...(this.#case.evaluators ?? []), ...loaded.evaluators], this.#run, {
      context,
      attempt: (name, code) => this.#retrying(() => new Step(options).run(code), 'evaluator', name),
      onError: (name, error) => this.#recordFailure(error, 'evaluator', name),
    })
  }

  #keep({ metrics, attributes }: Recording): void {
    this.#run.metrics = { ...metrics }
    this.#run.attributes = mapValues(attributes, encodeValue)
  }

  #recordFailure(error: unknown, phase: Phase, evaluator?: string): void {
    if (error instanceof Interrupted) this.#interrupted = true
    else this.#run.errors.push({ ...recordError(error, phase), evaluator })
  }
}

function statusOf({ errors, assertions }: Run): Run['status'] {
  if (errors.length > 0) return 'errored'
  return Object.values(assertions).every(({ value }) => value) ? 'passed' : 'failed'
}

/** Errors are masked as they are recorded, and the other fields hold no user text. */
function redactRun(run: Run): Run {
  const { output, attributes, assertions, scores, labels } = run
  return Object.assign(run, redact({ output, attributes, assertions, scores, labels }))
}

function round(milliseconds: number): number {
  return Math.round(milliseconds * 10_000) / 10_000
}
