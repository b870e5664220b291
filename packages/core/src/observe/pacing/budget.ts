import type { Spending } from '../../model/records/pacing'
import type { TrialResult } from '../../model/records/trial-result'
import { totalUsage } from '../../model/records/usage'
import type { CallUse } from '../context'

/** Counts what a run's live calls cost, and says whether it can afford another. */
export class Budget {
  /** In dollars. */
  limit: number | undefined
  readonly #unpriced = new Set<string>()
  /** By model: the dearest call so far, and the number whose cost is still to come. */
  readonly #models = new Map<string, { dearest?: number; open: number }>()
  readonly #paid = { inTrials: 0, elsewhere: 0, byResults: 0 }
  #tokens = 0
  #isUsed = false

  /** Results also know of calls that only a span shows, but not of trials that never ended. */
  get #spent(): number {
    return this.#paid.elsewhere + Math.max(this.#paid.inTrials, this.#paid.byResults)
  }

  /** Why no call may start any more, once that is so. */
  get whyExhausted(): string | undefined {
    if (this.limit === undefined) return undefined
    if (this.#spent >= this.limit)
      return `Stopped at $${Number(this.#spent.toPrecision(3))}, because --max-cost is $${this.limit}.`
    if (this.#unpriced.size === 0) return undefined
    return `Stopped, because --max-cost cannot be kept: the cost of ${[...this.#unpriced].join(', ')} is unknown. Set "prices" in the config, or raise "timeout" if a call was cut off.`
  }

  /** Not while the calls in flight may use up the rest. So a model's first call, which could cost anything, goes alone. */
  get hasRoom(): boolean {
    if (this.limit === undefined) return true
    let expected = this.#spent
    for (const { dearest = Infinity, open } of this.#models.values()) if (open > 0) expected += open * dearest
    return expected < this.limit
  }

  get spending(): Spending | undefined {
    if (!this.#isUsed) return undefined
    const open = [...this.#models].flatMap(([model, { open }]) => (open > 0 ? describeCutOff(model) : []))
    const unpriced = [...new Set([...this.#unpriced, ...open])]
    const { limit } = this
    return {
      cost: this.#spent,
      tokens: this.#tokens,
      unpriced: unpriced.length > 0 ? unpriced : undefined,
      limit,
    }
  }

  open(model: string): void {
    const calls = this.#models.get(model) ?? { open: 0 }
    this.#models.set(model, calls)
    calls.open++
    this.#isUsed = true
  }

  /** Without `cost`, it says nothing of what the next call will cost. */
  close(model: string, cost?: number): void {
    const calls = this.#models.get(model) ?? { open: 1 }
    calls.open--
    if (cost !== undefined) calls.dearest = Math.max(calls.dearest ?? 0, cost)
  }

  add({ cost, model = 'an unnamed model', tokens = 0 }: CallUse, inTrial: boolean): void {
    if (cost === undefined) this.#unpriced.add(model)
    this.#paid[inTrial ? 'inTrials' : 'elsewhere'] += cost ?? 0
    this.#tokens += tokens
    this.#isUsed = true
  }

  addResult({ usage, calls }: TrialResult): void {
    if (!usage) return
    const { paid = 0, unpriced = [] } = totalUsage([usage.task, usage.judges]) ?? {}
    this.#paid.byResults += paid
    this.#isUsed ||= paid > 0
    const isAllReplayed = calls?.live === 0
    if (!isAllReplayed && this.#unpriced.size === 0) for (const model of unpriced) this.#unpriced.add(model)
  }
}

export function describeCutOff(model: string): string {
  return `a call to ${model} that was cut off`
}
