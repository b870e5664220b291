import { sum } from '../base/statistics/basics'
import { DROP_REASONS, type DropReason, type ScoredCall } from '../model/records/scored-call'
import type { TrialResult } from '../model/records/trial-result'

/** `sampled` is always `scored + errored + dropped + pending`. */
export interface MonitorStats {
  calls: number
  sampled: number
  /** Every evaluator ran to its end. */
  scored: number
  /** Among `scored`: an assertion failed, or no evaluator gave a result. */
  failed: number
  /** The function threw, or an evaluator did. */
  errored: number
  dropped: number
  droppedBy: Partial<Record<DropReason, number>>
  pending: number
  /** Among `scored` and `errored`: the sink threw or timed out. */
  unsaved: number
}

type Lost = NonNullable<ScoredCall['lost']>

/** Counts what became of each call, and warns once of each kind of loss. */
export class Tally {
  calls = 0
  sampled = 0
  readonly #ended = { scored: 0, failed: 0, errored: 0, unsaved: 0 }
  readonly #droppedBy: MonitorStats['droppedBy'] = {}
  readonly #warned = new Set<string>()
  #untold: Lost | undefined

  constructor(readonly name: string) {}

  stats(): MonitorStats {
    const { calls, sampled } = this
    const dropped = sum(Object.values(this.#droppedBy))
    const pending = sampled - this.#ended.scored - this.#ended.errored - dropped
    return { calls, sampled, ...this.#ended, dropped, droppedBy: { ...this.#droppedBy }, pending }
  }

  ended(status: TrialResult['status']): void {
    this.#ended[status === 'errored' ? 'errored' : 'scored']++
    if (status === 'failed' || status === 'unchecked') this.#ended.failed++
  }

  dropped(reason: DropReason): void {
    const count = (this.#droppedBy[reason] = (this.#droppedBy[reason] ?? 0) + 1)
    this.#addLost(reason, 1)
    if (count === 1) this.warn(reason, `A call was dropped because ${DROP_REASONS[reason]}.`)
  }

  /** What the sink has not been told of yet. */
  takeLost(): Lost | undefined {
    const lost = this.#untold
    this.#untold = undefined
    return lost
  }

  /** `lost` is what that call would have told the sink. */
  unsaved(message: string, lost: Lost = {}): void {
    this.#ended.unsaved++
    this.#addLost('unsaved', 1)
    for (const [reason, count] of Object.entries(lost)) this.#addLost(reason as keyof Lost, count)
    this.warn('sink', `The sink failed: ${message}`)
  }

  warn(kind: string, message: string): void {
    if (this.#warned.has(kind)) return
    this.#warned.add(kind)
    process.emitWarning(`monitor("${this.name}"): ${message}`, {
      type: 'EvalsWarning',
      detail: 'This is said once. stats() has the counts.',
    })
  }

  #addLost(reason: keyof Lost, count: number): void {
    const lost = (this.#untold ??= {})
    lost[reason] = (lost[reason] ?? 0) + count
  }
}
