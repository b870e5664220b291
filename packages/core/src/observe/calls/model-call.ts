import { elapsedMs } from '../../base/clock'
import type { CallCounts } from '../../model/records/trial-result'
import type { RunContext } from '../context'
import { sendPaced } from '../pacing/send-paced'
import { nowMs } from '../spans/readable-span'
import type { Step } from '../step'
import type { Exchange } from '../transports'
import { hasTokens } from '../usage/model-use'
import { costOf } from '../usage/prices'
import { isFree, readCall, routeOf, type WireCall } from '../wire'
import type { KeptReply } from './call-cache'
import { useOfCall, wasAccepted, type ObservedCall } from './observed-call'
import { tap } from './tap'

/** Whose call it is. */
export interface Caller {
  step: Step | undefined
  context: RunContext
}

export const addressOf = (url: URL): string => url.origin + url.pathname

export function countCall(kind: keyof CallCounts, { step, context }: Caller): void {
  if (step) (step.calls ??= { live: 0, replayed: 0 })[kind]++
  context.onCall?.(kind, step)
}

/** One call to a model, from any client: through the cache and the pacing, and then counted and read. */
export class ModelCall {
  readonly #observed: ObservedCall
  /** Not for a call that runs no model, nor for one that may be to the app's own API, until its reply shows. */
  #counts: boolean

  constructor(
    readonly request: Exchange,
    readonly caller: Caller,
    /** Given if the request leaves it open whether this is a model call. It is told what the reply shows. */
    readonly onSettled?: (isModel: boolean) => void,
  ) {
    this.#observed = { url: addressOf(request.url), startMs: nowMs() }
    this.#counts = !onSettled && !isFree(request.url)
  }

  async answer(): Promise<Response> {
    const { step, context } = this.caller
    const { cache, secrets } = context
    if (!cache) return this.#live()
    const { response, replayed } = await cache.answer({
      request: this.request,
      step,
      secrets,
      live: (onEnd) => this.#live(onEnd),
    })
    if (!replayed) return response
    this.#observed.replayed = true
    this.#counts ||= !!this.onSettled
    if (this.#counts) {
      this.#note()
      countCall('replayed', this.caller)
    }
    return this.#follow(response)
  }

  async #live(onEnd?: (kept?: KeptReply) => void): Promise<Response> {
    const { step, context } = this.caller
    let sentAt: number | undefined
    // Only once it leaves: a call that is held back until its trial ends has cost nothing.
    const send = (): Promise<Response> => {
      if (this.#counts && sentAt === undefined) this.#start()
      sentAt = elapsedMs()
      this.#observed.status = undefined
      return this.request.send().then((response) => ((this.#observed.status = response.status), response))
    }

    let response: Response
    try {
      response = await (this.#counts ? sendPaced({ ...this.request, send }, step, context) : send())
    } catch (error) {
      onEnd?.()
      if (sentAt !== undefined) this.#fail()
      throw error
    }
    const { status } = response
    return this.#follow(response, (wire, bytes, hasEnded) => {
      if (this.onSettled && response.ok && hasEnded) this.#settle(wire)
      const isModel = !this.onSettled || wire.isModelReply
      // A redirect is kept too, as it leads a replay to the next recording.
      const isKept = hasEnded && isModel && (wire.isWhole || status === 307 || status === 308)
      onEnd?.(isKept ? { response, bytes, latencyMs: elapsedMs() - (sentAt ?? 0) } : undefined)
      this.#charge()
    })
  }

  #follow(response: Response, onEnd?: (wire: WireCall, bytes: Buffer, hasEnded: boolean) => void): Response {
    const { status, headers } = response
    const chunks: Uint8Array[] = []
    this.#observed.readSoFar = () => void this.#read({ status, headers, bytes: Buffer.concat(chunks) })
    const end = (bytes: Buffer, hasEnded: boolean): void => {
      this.#observed.readSoFar = undefined
      const wire = this.#read({ status, headers, bytes })
      onEnd?.(wire, bytes, hasEnded)
    }
    return tap(response, end, chunks)
  }

  #settle({ isModelReply }: WireCall): void {
    this.onSettled?.(isModelReply)
    this.#counts = isModelReply
    if (isModelReply) this.#start()
  }

  #start(): void {
    this.#note()
    countCall('live', this.caller)
  }

  #note(): void {
    const { step } = this.caller
    if (step) (step.modelCalls ??= []).push(this.#observed)
  }

  /** A call that its client gave up on is paid for. One that never got through is not. */
  #fail(): void {
    const { status } = this.#observed
    this.#read({ status: 0, headers: new Headers(), bytes: Buffer.alloc(0) })
    this.#observed.status = status
    this.#observed.neverArrived = !this.request.signal.aborted
    this.#charge()
  }

  #read(reply: Parameters<typeof readCall>[1]): WireCall {
    const endMs = nowMs()
    const wire = { ...readCall(this.request, reply), atMs: endMs }
    const isOpaque = !wire.isModelReply && !routeOf(this.request.url)
    Object.assign(this.#observed, { wire, endMs, status: reply.status, isOpaque })
    return wire
  }

  #charge(): void {
    if (!this.#counts || !wasAccepted(this.#observed)) return
    const { context } = this.caller
    const use = useOfCall(this.#observed)
    const tokens = hasTokens(use) ? (use.inputTokens ?? 0) + (use.outputTokens ?? 0) : undefined
    context.onUsage?.({ cost: costOf(use, context.prices), model: use.model, tokens }, this.request)
  }
}
