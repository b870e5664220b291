import { randomUUID } from 'node:crypto'
import { isEqual } from '../../base/values/identity'
import { tryParseJson } from '../../base/values/json'
import { digitsOf, replaceLongIntegers } from '../../base/values/long-integers'

/** `undefined` if the text is not JSON. An integer that a number would change becomes a bigint, which no text equals. */
export function parseExactly(text: string): unknown {
  const [json, mark] = [tryParseJson(text), randomUUID()]
  const marked = json !== undefined && replaceLongIntegers(text, (digits) => `"${mark}${digits}"`)
  if (!marked) return json
  return JSON.parse(marked, (_, value: unknown) =>
    typeof value === 'string' && value.startsWith(mark) ? BigInt(value.slice(mark.length)) : value,
  )
}

export const isNumeric = (value: unknown): value is number | bigint =>
  typeof value === 'number' || typeof value === 'bigint'

/** As `isEqual`, but a number equals the bigint with its digits, since JSON has one type for both. */
export function isSameData(a: unknown, b: unknown): boolean {
  return isEqual(a, b) || (isNumeric(a) && isNumeric(b) && digitsOf(a) === digitsOf(b))
}
