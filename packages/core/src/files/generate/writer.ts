import { waitToRetry } from '../../engine/retry'
import type { JudgeModel } from '../../model/judge-model'
import type { Spending } from '../../model/records/pacing'
import type { ModelSettings, RateLimits } from '../../model/settings'
import type { Secrets } from '../../base/secrets/secrets'
import { createContext, type RunContext } from '../../observe/context'
import { observe } from '../../observe/observe'
import { Pacer } from '../../observe/pacing/pacer'
import { clientOf } from '../../observe/pacing/pacer-client'
import { Interrupted, type Step, type Supervisor } from '../../observe/step'
import { ask } from '../../score/judges/ask'
import { usableModel } from '../../score/judges/define-judge'
import { modelName } from '../../score/judges/endpoint'
import type { Question, Sections } from '../../score/judges/question'

export interface WriterOptions extends ModelSettings {
  secrets: Secrets
  timeoutMs: number
  retries?: number
  maxCost?: number
  rateLimits?: RateLimits
  signal: AbortSignal
}

/** Asks the model as a run asks a judge: paced, tried again when busy, and within the budget. */
export class Writer {
  readonly name: string
  readonly #model: JudgeModel
  readonly #pacer = new Pacer()
  readonly #context: RunContext
  readonly #supervisor: Supervisor

  constructor(readonly options: WriterOptions) {
    const { judge, prices, secrets, maxCost, rateLimits = {}, signal } = options
    this.#model = usableModel(judge, 'goldens generate')
    this.name = modelName(this.#model)
    this.#pacer.rateLimits = rateLimits
    this.#pacer.budget.limit = maxCost
    this.#context = createContext({
      prices,
      secrets,
      retries: options.retries,
      ...clientOf(this.#pacer).hooks,
    })
    const running = new Set<Step>()
    const isStopped = (): boolean => signal.aborted || !!this.whyStopped
    this.#supervisor = {
      get stopped() {
        return isStopped()
      },
      enter: (step) => void running.add(step),
      leave: (step) => void running.delete(step),
    }
    signal.addEventListener('abort', () => running.forEach((step) => step.fail(new Interrupted())))
  }

  get whyStopped(): string | undefined {
    return this.#pacer.whyStopped
  }

  get spending(): Spending | undefined {
    return this.#pacer.budget.spending
  }

  async ask<Reply>(question: Question<Reply>, sections: Sections): Promise<Reply> {
    const { timeoutMs, retries } = this.options
    const [model, context, supervisor] = [this.#model, this.#context, this.#supervisor]
    for (let failures = 0; ; failures++) {
      const call = ({ signal }: Step): Promise<Reply> => ask(question, sections, { model, signal })
      const { output, failure } = await observe(call, context, { timeoutMs, supervisor })
      if (!failure) return output as Reply
      await waitToRetry(failure.error, failures, { retries, supervisor, context, onRetry: () => {} })
    }
  }
}
