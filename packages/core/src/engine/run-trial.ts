import { elapsedMs } from '../base/clock'
import { cloneValue } from '../base/values/clone'
import { encodeDefined, encodeValue } from '../base/values/encode'
import { isRecord } from '../base/values/json'
import { mapValues, setOwn } from '../base/values/records'
import type { SetupContext } from '../model/evaluation'
import type { Evaluator, EvaluatorContext } from '../model/evaluator'
import type { GoldenRecord } from '../model/golden'
import { toParts } from '../model/media'
import { checkValue, rule } from '../model/option-rules'
import { toErrorRecord, type Phase } from '../model/records/error-record'
import { maskResult } from '../model/records/mask-records'
import { emptyResult, hasOutput, statusOf, type TrialResult } from '../model/records/trial-result'
import { observationOfTrace } from '../observe/from-trace'
import type { Observation } from '../observe/observation'
import { Interrupted, type Awaitable, type Step, type Supervisor } from '../observe/step'
import { withSignal } from '../observe/with-signal'
import type { SharedContext } from '../score/evaluator-context'
import { refusingMasked } from '../score/masked-fields'
import { score, type Scores } from '../score/score'
import { converse, type Conversing } from './conversation'
import { againstLabel } from './labelled'
import type { LoadedCase, LoadedEvaluation } from './plan'
import { runPair, type Pair } from './run-pair'
import { keepObservation, recallObservation, roundMs } from './stored-observation'
import { observationOfGolden } from './stored-output'
import { endCase, startCase, type Tracing } from './tracing/evaluation-spans'
import { TrialSteps } from './trial-steps'

/** One go at one case. */
export interface Trial {
  caseId: string
  trial: number
  /** An earlier result, whose output is scored again instead of calling the task. */
  stored?: TrialResult
  /** Two outputs to compare, instead of calling the task. */
  readonly pair?: Pair
}

const CASE_MISSING =
  'The dataset no longer had this case when its file was loaded again. Make it give the same cases every time.'

const METRICS = rule(
  'an object of finite numbers',
  (value) => isRecord(value) && Object.values(value).every(Number.isFinite),
)

/** Takes one case through its hooks, observes its task, and scores that. Gives `undefined` if it was interrupted. */
export function runTrial(
  loaded: LoadedEvaluation,
  { caseId, trial, stored, pair }: Trial,
  supervisor: Supervisor,
  tracing?: Tracing,
): Promise<TrialResult | undefined> {
  if (supervisor.stopped) return Promise.resolve(undefined)
  if (pair) return runPair(loaded, { caseId, trial, pair }, supervisor)
  const testCase = loaded.cases.get(caseId)
  if (!testCase) return Promise.resolve(emptyResult(trial, [{ phase: 'load', message: CASE_MISSING }]))
  if (stored && !hasOutput(stored)) return Promise.resolve(stored)
  const span = tracing && startCase(tracing, loaded.plan.info, testCase.info, trial)
  return new RunningTrial(new TrialSteps(loaded, emptyResult(trial), supervisor, span), testCase).execute(
    stored,
  )
}

class RunningTrial {
  readonly #result: TrialResult
  #fixture: unknown
  #interrupted = false

  constructor(
    readonly steps: TrialSteps,
    readonly testCase: LoadedCase,
  ) {
    this.#result = steps.result
  }

  async execute(stored: TrialResult | undefined): Promise<TrialResult | undefined> {
    const startedAt = elapsedMs()
    const { steps } = this
    const { evaluation, context } = steps.loaded
    const { setup, teardown } = evaluation.options
    const result = this.#result
    const sources = steps.span && new Map<string, Evaluator>()
    try {
      if (setup) this.#fixture = await steps.hook('setup', (step) => setup(this.#hookContext(step)))
      const observation = stored ? this.#recall(stored) : await this.#observe()
      result.output = stored ? stored.output : encodeDefined(observation.output)
      const scores = this.#score(observation, sources)
      Object.assign(result, scores instanceof Promise ? await scores : scores)
      if (this.testCase.labelled) Object.assign(result, againstLabel(result, this.testCase.labelled))
    } catch (error) {
      this.#noteFailure(error, steps.phase)
    }
    this.#sumUp()

    if (teardown) {
      const given = {
        fixture: this.#fixture,
        result: this.#interrupted ? undefined : structuredClone(result),
      }
      await steps
        .hook('teardown', (step) => teardown(Object.assign(this.#hookContext(step), given)))
        .catch((error: unknown) => this.#noteFailure(error, 'teardown'))
      this.#sumUp()
    }
    result.totalDurationMs = roundMs(elapsedMs() - startedAt)
    const kept =
      this.#interrupted && result.errors.length === 0 ? undefined : maskResult(result, context.secrets)
    if (steps.span) endCase(steps.span, kept, sources)
    return kept
  }

  get #variant(): unknown {
    return this.steps.loaded.evaluation.variant?.value
  }

  #sumUp(): void {
    this.steps.account()
    const status = statusOf(this.#result)
    // Then it is as if it had only scores: it has passed nothing, and is not unchecked.
    this.#result.status = status === 'unchecked' && this.steps.loaded.isJudgedAsWhole ? 'passed' : status
  }

  /** Each reader gets its own copy, so that none can change what another sees. */
  #hookContext(step: Step): SetupContext {
    const { input, expected, metadata, info } = this.testCase
    const values = cloneValue({ input, expected, metadata })
    return withSignal({ name: info.name, ...values, trial: this.#result.trial, variant: this.#variant }, step)
  }

  #observe(): Observation | Promise<Observation> {
    const { steps, testCase } = this
    const { task } = steps.loaded.evaluation.options
    const { input, metadata, golden, trace, info } = testCase
    const keep = (observation: Observation): void => keepObservation(this.#result, observation)
    if (!task) {
      const observation = trace
        ? observationOfTrace(trace, steps.loaded.context.prices)
        : observationOfGolden(golden as GoldenRecord)
      keep(observation)
      steps.phase = 'task'
      if (observation.failure) throw observation.failure.error
      return observation
    }
    const callTask: Conversing['callTask'] = (given, { turns, threadId }, step) => {
      const context = {
        name: info.name,
        metadata: cloneValue(metadata),
        trial: this.#result.trial,
        fixture: this.#fixture,
        variant: this.#variant,
        parts: typeof given === 'string' ? toParts(given, info.media) : [],
        turns,
        threadId,
      }
      return task(cloneValue(given), withSignal(context, step))
    }
    if (!info.conversation)
      return steps.task((step) => callTask(input, { turns: [], threadId: '' }, step), keep)
    const onProgress = (observation: Observation): void => {
      this.#result.output = encodeValue(observation.output)
      keep(observation)
    }
    return converse({ steps, testCase, callTask, onProgress })
  }

  #recall(stored: TrialResult): Observation {
    const observation = recallObservation(stored)
    this.#result.logs = stored.logs
    if (stored.masked) this.#result.masked = stored.masked
    keepObservation(this.#result, observation)
    return observation
  }

  #score(observation: Observation, sources: Map<string, Evaluator> | undefined): Awaitable<Scores> {
    const { evaluation, evaluators, context } = this.steps.loaded
    const { prepareContext, task } = evaluation.options
    const { input, expected, metadata, golden, info, evaluators: caseEvaluators } = this.testCase
    return score(observation, evaluators, context, {
      subject: {
        name: info.name,
        input,
        expected,
        metadata,
        golden,
        isOutputStored: !task,
        fixture: this.#fixture,
        variant: this.#variant,
      },
      caseEvaluators,
      prepare: prepareContext && ((shared) => this.#prepare(shared, prepareContext)),
      attempt: (name, code) => this.steps.evaluator(name, code),
      onResult: (name, evaluator, label) => {
        sources?.set(name, evaluator)
        if (label !== name) setOwn((this.#result.sources ??= {}), name, label)
      },
      masked: this.#result.masked,
    })
  }

  async #prepare(
    shared: SharedContext,
    prepareContext: (context: EvaluatorContext) => unknown,
  ): Promise<SharedContext> {
    const prepare = async (step: Step): Promise<EvaluatorContext> => {
      const draft = withSignal({ ...shared }, step)
      const changes = await prepareContext(refusingMasked(draft, this.#result.masked, step))
      return { ...draft, ...(isRecord(changes) ? changes : {}) }
    }
    const { metrics, attributes } = shared
    const prepared = await this.steps.hook('prepareContext', prepare, { metrics, attributes })
    checkValue('"metrics" after prepareContext', prepared.metrics, METRICS)
    this.#result.metrics = { ...prepared.metrics }
    this.#result.attributes = mapValues(prepared.attributes, encodeValue)
    return prepared
  }

  #noteFailure(error: unknown, phase: Phase): void {
    if (error instanceof Interrupted) this.#interrupted = true
    else this.#result.errors.push(toErrorRecord(error, phase, this.steps.loaded.context))
  }
}
