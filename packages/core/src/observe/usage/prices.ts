import { getOwn } from '../../base/values/records'
import type { Prices } from '../../model/prices'
import { hasTokens, undated, type ModelUse } from './model-use'
import { priceLibrary } from './price-library'

/** In dollars, or `undefined` if it is unknown. */
export function costOf(use: ModelUse, prices: Prices = {}): number | undefined {
  const {
    model = '',
    url,
    inputTokens = 0,
    outputTokens = 0,
    cacheReadTokens = 0,
    cacheWriteTokens = 0,
  } = use
  const own = getOwn(prices, model) ?? getOwn(prices, undated(model))
  if (!hasTokens(use)) return use.cost ?? (own?.input === 0 && own.output === 0 ? 0 : undefined)
  if (own)
    return (
      ((inputTokens - cacheReadTokens) * own.input +
        cacheReadTokens * (own.cachedInput ?? own.input) +
        outputTokens * own.output) /
      1e6
    )
  if (use.cost !== undefined || use.isPriced) return use.cost

  const { calcPrice } = priceLibrary()
  const usage = {
    input_tokens: inputTokens,
    output_tokens: outputTokens,
    cache_read_tokens: cacheReadTokens,
    cache_write_tokens: cacheWriteTokens,
  }
  try {
    return (
      calcPrice(usage, model, { providerApiUrl: url }) ??
      calcPrice(usage, model.replace(/^\w+\//, '')) ??
      (model.startsWith('text-embedding-') ? calcPrice(usage, model, { providerId: 'openai' }) : null)
    )?.total_price
  } catch {
    // It refuses figures that do not add up, which some compatible servers send.
    return undefined
  }
}
