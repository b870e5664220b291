import type { Phase, Run } from '../report/types'
import { SPAN_NAMES } from '../traces/attributes'
import type { EvaluationSpan } from '../traces/evaluation-spans'
import { captureSpans } from '../traces/global-api'
import { totalUsage, usageOf } from '../usage/usage'
import { recordError } from './error-record'
import { observe, type Observation } from './observation'
import type { LoadedEvaluation } from './plan'
import { retryAfter } from './retry'
import { Step, type Recording, type Supervisor } from './step'

type Code<T> = (step: Step) => T | PromiseLike<T>

/** Runs the user's code for one run of a case, and sees to its time limits, retries, spans and usage. */
export class CaseSteps {
  /** That of the latest step, for an error that comes out of it. */
  phase: Phase = 'load'

  constructor(
    readonly loaded: LoadedEvaluation,
    readonly run: Run,
    readonly supervisor: Supervisor,
    readonly span: EvaluationSpan | undefined,
  ) {}

  hook<T>(phase: Phase, code: Code<T>, recording?: Recording): Promise<T> {
    return this.#start(this.#step(phase, this.loaded.plan.settings.runHookTimeoutMs, recording), code)
  }

  /** `onAttempt` hears of each attempt, whether it failed or not. */
  task<T>(code: Code<T>, onAttempt: (observation: Observation) => void): Promise<T> {
    const { info, settings } = this.loaded.plan
    captureSpans()
    return this.#retrying('task', undefined, () => {
      const step = this.#step('task', settings.timeoutMs, { metrics: {}, attributes: {} }, onAttempt)
      return this.#start(step, code, SPAN_NAMES.task, { task: info.taskName })
    })
  }

  evaluator<T>(name: string, code: Code<T>): Promise<T> {
    const { timeoutMs } = this.loaded.plan.settings
    return this.#retrying('evaluator', name, () =>
      this.#start(this.#step('evaluator', timeoutMs), code, SPAN_NAMES.evaluator, { evaluator_name: name }),
    )
  }

  simulator<T>(code: Code<T>): Promise<T> {
    const { timeoutMs } = this.loaded.plan.settings
    return this.#retrying('simulator', undefined, () => this.#start(this.#step('simulator', timeoutMs), code))
  }

  #step(
    phase: Phase,
    timeoutMs: number,
    recording?: Recording,
    onObserved?: (observation: Observation) => void,
  ): Step {
    this.phase = phase
    const onEnd = (step: Step): void => {
      if (onObserved ?? step.spans ?? step.replies) this.#account(step, onObserved)
    }
    return new Step({
      phase,
      timeoutMs,
      supervisor: this.supervisor,
      recording,
      judge: this.loaded.models.judge,
      onEnd,
    })
  }

  #start<T>(step: Step, code: Code<T>, spanName?: string, fields?: Record<string, unknown>): Promise<T> {
    return this.span ? this.span.run(step, () => step.run(code), spanName, fields) : step.run(code)
  }

  #retrying<T>(phase: Phase, evaluator: string | undefined, attempt: () => Promise<T>): Promise<T> {
    return attempt().catch((error: unknown) =>
      retryAfter(error, attempt, {
        retries: this.loaded.plan.settings.retries,
        supervisor: this.supervisor,
        onRetry: (each) => (this.run.retries ??= []).push({ ...recordError(each, phase), evaluator }),
      }),
    )
  }

  /** A failed attempt is paid for too. */
  #account(step: Step, onEnd: ((observation: Observation) => void) | undefined): void {
    const observation = observe(step)
    if (observation.uses?.length) {
      const usage = (this.run.usage ??= {})
      const payer = ['evaluator', 'simulator'].includes(step.options.phase) ? 'judges' : 'task'
      usage[payer] = totalUsage([usage[payer], usageOf(observation.uses, this.loaded.models.prices)])
    }
    onEnd?.(observation)
  }
}
