import { sum } from '../statistics/basics'
import { withoutEmpty } from '../values/records'
import { hasTokens, type ModelUse } from './model-use'
import { costOf, type Prices } from './prices'

export interface Usage {
  requests: number
  inputTokens: number
  outputTokens: number
  /** In US dollars; `null` if that of any request is unknown. */
  cost: number | null
  /** The known cost of the requests that were not replayed. */
  paid: number
  /** The models whose price or token counts are unknown. */
  unpriced?: string[]
}

/** Evaluators and the simulated user count as judges. */
export interface RunUsage {
  task?: Usage
  judges?: Usage
}

export function usageOf(uses: readonly ModelUse[], prices: Prices | undefined): Usage | undefined {
  return totalUsage(
    uses.map((use) => {
      const { inputTokens = 0, outputTokens = 0, model = 'unnamed model', replayed } = use
      const cost = costOf(use, prices) ?? null
      const unpriced = cost === null ? [hasTokens(use) ? model : `${model} (no token counts)`] : undefined
      return { requests: 1, inputTokens, outputTokens, cost, paid: replayed ? 0 : (cost ?? 0), unpriced }
    }),
  )
}

export function totalUsage(parts: readonly (Usage | undefined)[]): Usage | undefined {
  const all = parts.filter((part) => !!part)
  if (all.length === 0) return undefined
  const total = (field: Exclude<keyof Usage, 'unpriced'>): number => sum(all.map((part) => part[field] ?? 0))
  const unpriced = [...new Set(all.flatMap((part) => part.unpriced ?? []))]
  const [requests, inputTokens, outputTokens] = [
    total('requests'),
    total('inputTokens'),
    total('outputTokens'),
  ]
  return {
    requests,
    inputTokens,
    outputTokens,
    paid: total('paid'),
    ...(unpriced.length > 0 ? { cost: null, unpriced } : { cost: total('cost') }),
  }
}

export function totalRunUsage(parts: readonly (RunUsage | undefined)[]): RunUsage | undefined {
  const all = parts.filter((part) => !!part)
  if (all.length === 0) return undefined
  return {
    task: totalUsage(all.map(({ task }) => task)),
    judges: totalUsage(all.map(({ judges }) => judges)),
  }
}

/** Under the names that Pydantic Evals gives them. What is unknown is left out, never 0. */
export function usageMetrics(uses: readonly ModelUse[], prices: Prices | undefined): Record<string, number> {
  const total = (field: 'cacheReadTokens' | 'reasoningTokens'): number | null =>
    sum(uses.map((use) => use[field] ?? 0)) || null
  const usage = usageOf(uses, prices)
  const tokens = uses.every(hasTokens) && {
    input_tokens: usage?.inputTokens,
    output_tokens: usage?.outputTokens,
  }
  const metrics = {
    requests: usage?.requests,
    ...tokens,
    cache_read_tokens: total('cacheReadTokens'),
    reasoning_tokens: total('reasoningTokens'),
    cost: usage?.cost,
  }
  return withoutEmpty(metrics)
}
