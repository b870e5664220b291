import type { Prices } from '../model/prices'
import type { Usage } from '../model/records/usage'
import { useOfCall } from '../observe/calls/observed-call'
import type { StepOptions } from '../observe/step'
import type { ModelUse } from '../observe/usage/model-use'
import { usageOf } from '../observe/usage/usage'
import { readCall } from '../observe/wire/read-call'

/** Adds up what the judges of one call tell of their requests, failed attempts included. */
export class JudgeUsage {
  readonly #uses: ModelUse[] = []

  readonly add: StepOptions['onJudgeCall'] = (call) => {
    this.#uses.push(
      Array.isArray(call) ? useOfCall({ url: call[0].url.href, startMs: 0, wire: readCall(...call) }) : call,
    )
  }

  total(prices: Prices | undefined): Usage | undefined {
    return usageOf(this.#uses, prices)
  }
}
