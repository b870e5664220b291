import { UsageError } from '../../base/usage-error'
import type { RunContext } from '../context'
import { noteRequest } from '../servers'
import { nowMs } from '../spans/readable-span'
import { currentStep } from '../step'
import type { Exchange, Interceptor } from '../transports'
import { isFree, isModelCall, isTelemetry, mayBeModelCall } from '../wire'
import { addressOf, countCall, ModelCall, type Caller } from './model-call'

/** Sorts the requests of every client into model calls and the rest, and learns the secrets of all. */
export function callObserver(contextOutsideSteps: (() => RunContext) | undefined): Interceptor {
  /** For addresses that could be either, whether the last reply was a model's. */
  const isModelAt = new Map<string, boolean>()

  function callerNow(): Caller | undefined {
    const step = currentStep()
    const context = step?.options.context ?? contextOutsideSteps?.()
    return context && { step, context }
  }

  async function answer(request: Exchange, caller: Caller): Promise<Response> {
    const { cache, cacheUrls, secrets } = caller.context
    const { url, headers, body } = request
    const certainty = isModelCall(request, cacheUrls)
    secrets.learnFromRequest({ url, headers, body: body.toString(), isModelCall: !!certainty })
    if (!certainty) return request.send()
    if (isTelemetry(url)) return cache?.options.replayOnly ? Response.json({}) : request.send()
    if (certainty === 'sure' || isModelAt.get(addressOf(url))) return new ModelCall(request, caller).answer()
    if (cache?.isOwnApi(request)) return request.send()
    return new ModelCall(request, caller, (isModel) => {
      if (!isModel && !isModelAt.has(addressOf(url))) cache?.noteOwnApi(request)
      isModelAt.set(addressOf(url), isModel)
    }).answer()
  }

  return {
    inspect(head) {
      const caller = callerNow()
      if (!caller) return undefined
      noteRequest(caller.step, head.url)
      const { secrets, cacheUrls } = caller.context
      if (mayBeModelCall(head, cacheUrls)) return { answer: (request) => answer(request, caller) }
      secrets.learnFromRequest(head)
      return {
        onBody: (chunk) => secrets.learnFromRequest({ url: head.url, headers: [], body: chunk.toString() }),
      }
    },

    onUnreadable(head) {
      const { step, context } = callerNow() ?? {}
      noteRequest(step, head.url)
      if (!context || !mayBeModelCall(head, context.cacheUrls) || isFree(head.url)) return undefined
      const url = addressOf(head.url)
      if (context.cache?.options.replayOnly) {
        const message = `This call to ${url} cannot be replayed, since its client has a bundled copy of undici. Give it the global fetch, and record again.`
        return context.cache.refuse(new UsageError('NO_RECORDING', message), step)
      }
      countCall('live', { step, context })
      if (step) (step.modelCalls ??= []).push({ url, startMs: nowMs(), isOpaque: true })
      context.onUsage?.({ cost: undefined, model: undefined, tokens: undefined }, head)
      return undefined
    },
  }
}
