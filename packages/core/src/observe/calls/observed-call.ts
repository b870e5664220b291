import type { Prices } from '../../model/prices'
import type { ModelCallRecord } from '../../model/records/model-call'
import { nowMs } from '../spans/readable-span'
import type { ModelUse } from '../usage/model-use'
import { costOf } from '../usage/prices'
import type { WireCall } from '../wire'
/** A model call of a step. It is noted as it starts, since its reader may never come to the end, and filled in then. */
export interface ObservedCall {
  url: string
  startMs: number
  endMs?: number
  replayed?: true
  status?: number
  neverArrived?: boolean
  /** Absent until the reply has ended, and for a call that could not be read. */
  wire?: WireCall
  /** While the reply is open: fills in `wire` from what has come, as an SDK may return at the last event. */
  readSoFar?: () => void
  /** Its format is none that we know, or its client let us see only that it was made. */
  isOpaque?: boolean
}

/** A provider charges nothing for a request that it refused, or never got. */
export function wasAccepted({ status = 200, neverArrived }: ObservedCall): boolean {
  return status < 300 && !neverArrived
}

export function useOfCall({ url, startMs, replayed, wire }: ObservedCall): ModelUse {
  // A stream that broke off has told only part of its tokens.
  const usage = wire?.isWhole || wire?.usage?.cost !== undefined ? wire.usage : undefined
  return { url, startMs, replayed, model: wire?.model, ...usage, isPriced: true }
}

export function toCallRecords(calls: readonly ObservedCall[], prices: Prices | undefined): ModelCallRecord[] {
  return calls.map((call) => {
    const { url, startMs, endMs = nowMs(), status, replayed, wire } = call
    return {
      url,
      model: wire?.model,
      startMs,
      durationMs: endMs - startMs,
      status,
      replayed,
      ...wire?.usage,
      cost: wasAccepted(call) ? costOf(useOfCall(call), prices) : undefined,
      messages: wire?.messages ?? [],
      reply: wire?.reply ?? [],
    }
  })
}
