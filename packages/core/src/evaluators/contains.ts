import type { Evaluator } from '../model/evaluator'
import { checkValue, rule, rules } from '../model/option-rules'
import { asText } from '../values/encode'
import { isEqual } from '../values/identity'
import { isPlainObject, isRecord } from '../values/json'
import { preview } from '../values/preview'
import { builtIn, passIf, type BuiltInOptions } from './built-in'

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

/** Asserts that text has a substring, a list has an item, or an object has a key or all the given entries. */
export function contains(value: unknown, options: ContainsOptions = {}): Evaluator {
  checkValue('The value of contains()', value, SOMETHING)
  const accepts = { caseSensitive: rules.boolean, asStrings: rules.boolean }
  const saved = { value, caseSensitive: options.caseSensitive ?? false }
  return builtIn({ name: 'Contains', options, accepts, saved }, ({ output }) =>
    passIf(has(output, value, options), () => `${preview(output)} does not contain ${preview(value)}`),
  )
}

function has(output: unknown, value: unknown, { caseSensitive, asStrings }: ContainsOptions): boolean {
  if (asStrings || (typeof output === 'string' && typeof value === 'string')) {
    const fold = (text: string): string => (caseSensitive ? text : text.toLowerCase())
    return output !== undefined && fold(asText(output)).includes(fold(asText(value)))
  }
  if (Array.isArray(output) || output instanceof Set) return [...output].some((item) => isEqual(item, value))
  if (!isRecord(output)) return false
  const entries: Map<unknown, unknown> = output instanceof Map ? output : new Map(Object.entries(output))
  if (!isPlainObject(value)) return entries.has(value)
  return Object.entries(value).every(([key, wanted]) => entries.has(key) && isEqual(entries.get(key), wanted))
}
