import { UsageError } from '../../base/usage-error'
import { asText } from '../../base/values/encode'
import { isPlainObject, isRecord } from '../../base/values/json'
import { losesDigits } from '../../base/values/long-integers'
import { preview } from '../../base/values/preview'
import type { Evaluator } from '../../model/evaluator'
import { checkValue, rule, rules } from '../../model/option-rules'
import { builtIn, passIf, type BuiltInOptions } from './built-in'
import { isNumeric, isSameData, parseExactly } from './exact-data'
import { isScalar, kindOf, typeMismatch, withMismatch } from './type-mismatch'

export interface ContainsOptions extends BuiltInOptions {
  /** For text only. Default `false`. */
  caseSensitive?: boolean
  /** Compares both as text, other values as their JSON. Default `false`. */
  asStrings?: boolean
}

const SOMETHING = rule(
  'something to look for, since everything contains nothing',
  (value) =>
    value !== undefined && value !== '' && !(isPlainObject(value) && Object.keys(value).length === 0),
)

/**
 * Asserts that text has a substring, a list has an item, or an object has a key or all the given entries.
 * @example
 * const evaluators = [contains('refund'), contains('EUR', { caseSensitive: true })]
 */
export function contains(value: unknown, options: ContainsOptions = {}): Evaluator {
  checkValue('The value of contains()', value, SOMETHING)
  const accepts = { caseSensitive: rules.boolean, asStrings: rules.boolean }
  const saved = { value, caseSensitive: options.caseSensitive ?? false }
  return builtIn({ name: 'Contains', options, accepts, saved }, ({ output }) => {
    const holder = options.asStrings ? output : holderOf(output, value)
    return passIf(has(holder, value, options), () => whyNot(holder, value, options))
  })
}

/** Data is looked for in the data that JSON text stands for. */
function holderOf(output: unknown, value: unknown): unknown {
  if (typeof output !== 'string' || isScalar(value) || output.trim() === '') return output
  const data = parseExactly(output)
  if (typeof data === 'object' && !(value instanceof RegExp)) return data
  // Where an object is wanted, other text is a malformed answer.
  if (value === null || isPlainObject(value)) return output
  throw new UsageError(
    'BAD_OPTION',
    `contains() cannot look for ${kindOf(value)}, ${preview(value)}, in text. Give it one piece of text, use matches() for a pattern, or set asStrings to look for its JSON.`,
  )
}

function has(output: unknown, value: unknown, { caseSensitive, asStrings }: ContainsOptions): boolean {
  const fold = (text: string): string => (caseSensitive ? text : text.toLowerCase()).normalize()
  if (asStrings) return output !== undefined && fold(asText(output)).includes(fold(asText(value)))
  if (isScalar(output)) {
    const text = fold(String(output))
    if (typeof value === 'string') return text.includes(fold(value))
    if (typeof value === 'boolean') return new RegExp(`\\b${value}\\b`).test(text)
    return isNumeric(value) && hasNumber(text, value)
  }
  if (Array.isArray(output) || output instanceof Set)
    return [...output].some((item) => isSameData(item, value))
  if (!isRecord(output)) return false
  const entries: Map<unknown, unknown> = output instanceof Map ? output : new Map(Object.entries(output))
  if (!isPlainObject(value)) return entries.has(value) || (isScalar(value) && entries.has(String(value)))
  return Object.entries(value).every(
    ([key, wanted]) => entries.has(key) && isSameData(entries.get(key), wanted),
  )
}

/** A hyphen or a point straight after a word or a number is no part of the next number. */
const NUMBER =
  /(?:(?<![\p{L}\p{N}])[-−])?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+|(?<![\p{L}\p{N}.])(?=\.\d))(?:\.\d+)*(?:e[-+]?\d+)?/giu

/** As a whole number of the text, so that 42 is in "$42.00" and not in "142" or "4.42". */
function hasNumber(text: string, wanted: number | bigint): boolean {
  return (text.match(NUMBER) ?? [])
    .map((written) => written.replaceAll(',', '').replace('−', '-'))
    .some((written) => isSameData(losesDigits(written) ? BigInt(written) : Number(written), wanted))
}

function whyNot(output: unknown, value: unknown, { asStrings }: ContainsOptions): string {
  const reason = `${preview(output)} does not contain ${preview(value)}`
  if (asStrings) return reason
  if (Array.isArray(output) || output instanceof Set) {
    const mismatches = [...output].map((item) => typeMismatch(item, value))
    return withMismatch(reason, mismatches.every(Boolean) ? mismatches[0] : undefined)
  }
  if (isPlainObject(value)) return withMismatch(reason, typeMismatch(output, value))
  return isRecord(output)
    ? `${preview(output)} is an object with no key ${preview(value)}. To search its values too, set asStrings.`
    : reason
}
