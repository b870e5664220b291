import { createRequire } from 'node:module'
import type * as GenaiPrices from '@pydantic/genai-prices'

let library: typeof GenaiPrices | undefined

/** Loaded on the first model call. Its prices ship with it, and it asks no server. */
export function priceLibrary(): typeof GenaiPrices {
  return (library ??= createRequire(import.meta.url)('@pydantic/genai-prices') as typeof GenaiPrices)
}
