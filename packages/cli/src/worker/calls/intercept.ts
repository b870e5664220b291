import { currentStep } from '@evals/core'
import type { Send } from '../guards'
import { activityOf } from '../monitor'
import type { CallCache } from './call-cache'
import { isModelCall, learnCredentials, targetOf } from './model-request'

/** Filled in once the config is known. SDKs keep the `fetch` that they first see, so the wrapper cannot wait for that. */
export interface Interception {
  urls: readonly (string | RegExp)[]
  cache?: CallCache
}

/** Wraps `fetch` to count model calls, and to put them through the cache if there is one. */
export function interceptFetch(interception: Interception, send: Send): void {
  const realFetch = globalThis.fetch

  globalThis.fetch = async function fetch(input, init) {
    const target = targetOf(input, init)
    if (target) learnCredentials(target)
    if (!target || !isModelCall(target, interception.urls)) return realFetch(input, init)

    const step = currentStep()
    const count = (kind: 'live' | 'replayed'): void =>
      send({ type: 'model-call', call: activityOf(step)?.runCall, kind })
    const { cache } = interception
    if (!cache) {
      count('live')
      return realFetch(input, init)
    }

    const request = new Request(input, init)
    const body = Buffer.from(await request.arrayBuffer())
    request.signal.throwIfAborted()
    const { headers, method, url, signal } = request
    const live = (): Promise<Response> => {
      count('live')
      return realFetch(url, { ...init, method, headers, body, signal: init?.signal ?? signal })
    }
    const { response, replayed } = await cache.answer({ target: { ...target, headers }, body, step, live })
    if (replayed) count('replayed')
    return response
  }
}
