import { toErrorRecord, type Phase } from '../model/records/error-record'
import type { TrialResult } from '../model/records/trial-result'
import { totalUsage } from '../model/records/usage'
import { usesOf, type Observation } from '../observe/observation'
import { observe } from '../observe/observe'
import { Step, type Awaitable, type StartStep, type Supervisor, type TaskNotes } from '../observe/step'
import { usageOf } from '../observe/usage/usage'
import type { LoadedEvaluation } from './plan'
import { waitToRetry } from './retry'
import { SPAN_NAMES } from './tracing/attributes'
import type { EvaluationSpan } from './tracing/evaluation-spans'

type Code<T> = (step: Step) => T | PromiseLike<T>

/** Runs the user's code for one trial, and sees to its time limits, retries, spans and usage. */
export class TrialSteps {
  /** That of the latest step, for an error that comes out of it. */
  phase: Phase = 'load'
  readonly #started: Step[] = []

  constructor(
    readonly loaded: LoadedEvaluation,
    readonly result: TrialResult,
    readonly supervisor: Supervisor,
    readonly span: EvaluationSpan | undefined,
  ) {}

  hook<T>(phase: Phase, code: Code<T>, notes?: TaskNotes): Promise<T> {
    return Promise.resolve(
      this.#start(this.#step(phase, this.loaded.plan.settings.trialHookTimeoutMs, notes), code),
    )
  }

  /** Throws the task's error once no retry is left. `onAttempt` hears of each attempt, failed or not. */
  task(
    code: Code<unknown>,
    onAttempt: (observation: Observation) => void,
    failures = 0,
  ): Promise<Observation> {
    const { plan, context } = this.loaded
    const start: StartStep = (step, each) =>
      this.#start(step, each, SPAN_NAMES.task, { task: plan.info.taskName })
    this.phase = 'task'
    const options = { timeoutMs: plan.settings.timeoutMs, supervisor: this.supervisor, start }
    return observe(code, context, options).then((observation) => {
      onAttempt(observation)
      if (!observation.failure) return observation
      return this.#waitToRetry(observation.failure.error, failures, 'task').then(() =>
        this.task(code, onAttempt, failures + 1),
      )
    })
  }

  evaluator<T>(name: string, code: Code<T>): Awaitable<T> {
    const { timeoutMs } = this.loaded.plan.settings
    return this.#retrying('evaluator', name, () =>
      this.#start(this.#step('evaluator', timeoutMs), code, SPAN_NAMES.evaluator, { evaluator_name: name }),
    )
  }

  simulator<T>(code: Code<T>): Awaitable<T> {
    const { timeoutMs } = this.loaded.plan.settings
    return this.#retrying('simulator', undefined, () => this.#start(this.#step('simulator', timeoutMs), code))
  }

  /** Adds the calls and the usage of every step to the result. A failed attempt is paid for too. */
  account(): void {
    const { result } = this
    for (const step of this.#started.splice(0)) {
      if (step.calls) {
        const { live = 0, replayed = 0 } = result.calls ?? {}
        result.calls = { live: live + step.calls.live, replayed: replayed + step.calls.replayed }
        if (result.calls.replayed > 0) result.replayed = true
      }
      const uses = (step.spans ?? step.modelCalls) && usesOf(step)
      if (!uses?.length) continue
      const usage = (result.usage ??= {})
      const payer = ['evaluator', 'simulator'].includes(step.options.phase) ? 'judges' : 'task'
      usage[payer] = totalUsage([usage[payer], usageOf(uses, this.loaded.context.prices)])
    }
  }

  #step(phase: Phase, timeoutMs: number, notes?: TaskNotes): Step {
    this.phase = phase
    return new Step({ phase, timeoutMs, supervisor: this.supervisor, context: this.loaded.context, notes })
  }

  #start<T>(step: Step, code: Code<T>, spanName?: string, fields?: Record<string, unknown>): Awaitable<T> {
    this.#started.push(step)
    return this.span ? this.span.run(step, () => step.run(code), spanName, fields) : step.start(code)
  }

  #retrying<T>(
    phase: Phase,
    evaluator: string | undefined,
    attempt: () => Awaitable<T>,
    failures = 0,
  ): Awaitable<T> {
    const outcome = attempt()
    if (!(outcome instanceof Promise)) return outcome
    return outcome.catch(async (error: unknown) => {
      await this.#waitToRetry(error, failures, phase, evaluator)
      return this.#retrying(phase, evaluator, attempt, failures + 1)
    })
  }

  #waitToRetry(error: unknown, failures: number, phase: Phase, evaluator?: string): Promise<void> {
    const { plan, context } = this.loaded
    return waitToRetry(error, failures, {
      retries: plan.settings.retries,
      supervisor: this.supervisor,
      context,
      onRetry: (each) =>
        (this.result.retries ??= []).push({ ...toErrorRecord(each, phase, context), evaluator }),
    })
  }
}
