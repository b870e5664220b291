import type { Phase, Run } from '../report/types'
import { SPAN_NAMES } from '../traces/attributes'
import type { EvaluationSpan } from '../traces/evaluation-spans'
import { captureSpans } from '../traces/global-api'
import { totalUsage, usageOf } from '../usage/usage'
import { recordError } from './error-record'
import { observe, type Observation } from './observation'
import type { LoadedEvaluation } from './plan'
import { withRetries } from './retry'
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
    return this.#once(this.#step(phase, this.loaded.plan.settings.runHookTimeoutMs, recording), code)
  }

  /** `onAttempt` hears of each attempt, whether it failed or not. */
  task<T>(code: Code<T>, onAttempt: (observation: Observation) => void): Promise<T> {
    const { info, settings } = this.loaded.plan
    captureSpans()
    return this.#retrying('task', undefined, () => {
      const step = this.#step('task', settings.timeoutMs, { metrics: {}, attributes: {} })
      return this.#once(step, code, onAttempt, SPAN_NAMES.task, { task: info.taskName })
    })
  }

  evaluator<T>(name: string, code: Code<T>): Promise<T> {
    return this.#retrying('evaluator', name, () =>
      this.#once(
        this.#step('evaluator', this.loaded.plan.settings.timeoutMs),
        code,
        undefined,
        SPAN_NAMES.evaluator,
        { evaluator_name: name },
      ),
    )
  }

  simulator<T>(code: Code<T>): Promise<T> {
    return this.#retrying('simulator', undefined, () =>
      this.#once(this.#step('simulator', this.loaded.plan.settings.timeoutMs), code),
    )
  }

  #step(phase: Phase, timeoutMs: number, recording?: Recording): Step {
    this.phase = phase
    return new Step({
      phase,
      timeoutMs,
      supervisor: this.supervisor,
      recording,
      judge: this.loaded.models.judge,
    })
  }

  #retrying<T>(phase: Phase, evaluator: string | undefined, attempt: () => Promise<T>): Promise<T> {
    return withRetries(attempt, {
      retries: this.loaded.plan.settings.retries,
      supervisor: this.supervisor,
      onRetry: (error) => (this.run.retries ??= []).push({ ...recordError(error, phase), evaluator }),
    })
  }

  async #once<T>(
    step: Step,
    code: Code<T>,
    onEnd?: (observation: Observation) => void,
    spanName?: string,
    fields?: Record<string, unknown>,
  ): Promise<T> {
    try {
      return await (this.span ? this.span.run(step, () => step.run(code), spanName, fields) : step.run(code))
    } finally {
      if (onEnd ?? step.spans ?? step.replies) this.#account(step, onEnd)
    }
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
