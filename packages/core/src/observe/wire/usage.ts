import type * as GenaiPrices from '@pydantic/genai-prices'
import { isEmpty, withoutEmpty } from '../../base/values/records'
import { priceLibrary } from '../usage/price-library'
import { isOllamaPort } from './apis/ollama'
import { string } from './fields'
import type { Meter, WireUsage } from './types'

/** The library throws at figures that are missing or do not add up, which some servers send. */
function attempt<T>(work: () => T): T | undefined {
  try {
    return work()
  } catch {
    return undefined
  }
}

function extract({ extractor, flavors = [], body }: Meter, url: URL): GenaiPrices.Usage | undefined {
  const { findProvider, extractUsage } = priceLibrary()
  const host = findProvider({ providerApiUrl: url.href })
  const choices = [
    ...flavors.map((flavor) => [host, flavor] as const),
    [findProvider({ providerId: extractor[0] }), extractor[1]] as const,
  ]
  for (const [provider, flavor] of choices) {
    const usage = provider && attempt(() => extractUsage(provider, body, flavor).usage)
    // A server that does not count sends zeros.
    if (usage && Object.values(usage).some(Boolean)) return usage
  }
  return undefined
}

export const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\]|0\.0\.0\.0|host\.docker\.internal)$/
/** A size, a quantization or the like. Not Bedrock's `-v1:0`, a gateway's `openai:gpt-4o` or `:nitro`. */
const OLLAMA_TAG =
  /^[^:]+:(?:latest|instruct|mini|medium|e?\d[\d.x]*[bm]|i?q\d\w*|fp16|v\d[\d.]*)(?:-[^:]*)?$/i

function isLocal(meter: Meter, model: string, url: URL): boolean {
  if (/(?:^|\.)ollama\.com$/.test(url.hostname) || /[:-]cloud$/.test(model)) return false
  return !!meter.isLocal || isOllamaPort({ url }) || (LOOPBACK.test(url.hostname) && OLLAMA_TAG.test(model))
}

function priceOf(usage: GenaiPrices.Usage, meter: Meter, model: string, url: URL): number | undefined {
  const tier = string(meter.body.service_tier)
  const priceContext = tier ? { service_tier: tier } : undefined
  const units = Object.entries(meter.units ?? {}).filter(([, amount]) => amount > 0)
  const price = (name: string, where?: GenaiPrices.PriceOptions): number | undefined =>
    attempt(() =>
      priceLibrary().calcPrice({ ...Object.fromEntries(units), ...usage }, name, { ...where, priceContext }),
    )?.total_price
  const bare = model.replace(/^[\w-]+[/:]/, '')
  const isBedrock = /\/model\/.+\/(?:converse|invoke)/.test(url.pathname)
  return (
    price(model, isBedrock ? { providerId: 'aws' } : { providerApiUrl: url.href }) ??
    price(model) ??
    price(bare) ??
    price(bare, { providerId: meter.extractor[0] })
  )
}

/** `isFinal` is false for a stream that stopped early, which has told its input at most. */
export function usageOfReply(meter: Meter, url: URL, model: string, isFinal: boolean): WireUsage | undefined {
  const usage = extract(meter, url)
  const whole = isFinal ? usage : undefined
  const figures = withoutEmpty({
    inputTokens: usage?.input_tokens,
    outputTokens: whole?.output_tokens,
    cacheReadTokens: usage?.cache_read_tokens,
    cacheWriteTokens: usage?.cache_write_tokens,
    reasoningTokens: whole?.output_reasoning_tokens,
    cost: isLocal(meter, model, url) ? 0 : whole && priceOf(whole, meter, model, url),
  })
  return isEmpty(figures) ? undefined : figures
}
