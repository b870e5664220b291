import { isRecord } from '../base/values/json'
import { rule, rules } from './option-rules'

/** US dollars per million tokens. */
interface Price {
  input: number
  output: number
  /** Default: as `input`. */
  cachedInput?: number
}

/** By model name. One also serves that name with a date after it. */
export type Prices = Record<string, Price>

export const PRICES = rule(
  "dollars per million tokens by model, such as { 'my-model': { input: 0.5, output: 2 } }",
  (value) => {
    const isPrice = (price: unknown): boolean => {
      const { input, output, cachedInput = 0, ...others } = isRecord(price) ? price : {}
      return [input, output, cachedInput].every(rules.amount.accepts) && Object.keys(others).length === 0
    }
    return isRecord(value) && Object.values(value).every(isPrice)
  },
)
