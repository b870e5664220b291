import { isAtMost } from '../../../base/statistics/limits'
import { UsageError } from '../../../base/usage-error'
import { isPlainObject } from '../../../base/values/json'
import { preview } from '../../../base/values/preview'
import { rule, rules } from '../../../model/option-rules'
import { textSimilarity } from '../edit-distance'
import { isNumeric, isSameData } from '../exact-data'

/** How one field is compared. A function gives `true`, `false`, or credit from 0 to 1. */
export type FieldComparer =
  | 'ignoreCase'
  | 'similarity'
  | { tolerance: number }
  // As a method, it may declare the types of its field.
  | { compare(actual: unknown, expected: unknown): boolean | number }['compare']

export const COMPARERS = rule(
  "an object that gives each path 'ignoreCase', 'similarity', { tolerance } or a function (actual, expected)",
  (value) => isPlainObject(value) && Object.values(value).every(isComparer),
)

function isComparer(value: unknown): boolean {
  if (isPlainObject(value)) return Object.keys(value).length === 1 && rules.amount.accepts(value.tolerance)
  // An evaluator takes a context, and would be handed a field.
  return typeof value === 'function' ? !('spec' in value) : value === 'ignoreCase' || value === 'similarity'
}

/** From 0 to 1. Values of a type that a named comparer is not for must be equal. */
export function creditOf(comparer: FieldComparer, actual: unknown, expected: unknown, path: string): number {
  if (typeof comparer === 'function') return checked(comparer(actual, expected), path)
  if (typeof actual === 'string' && typeof expected === 'string') {
    if (comparer === 'similarity') return textSimilarity(actual, expected)
    if (comparer === 'ignoreCase') return Number(actual.toLowerCase() === expected.toLowerCase())
  }
  if (typeof comparer === 'object' && isNumeric(actual) && isNumeric(expected))
    return Number(isSameData(actual, expected) || isWithin(comparer.tolerance, actual, expected))
  return Number(isSameData(actual, expected))
}

function isWithin(tolerance: number, actual: number | bigint, expected: number | bigint): boolean {
  const [a, b] = [actual, expected].map(String) as [string, string]
  // Between integers nothing is rounded, however long they are.
  if (/^-?\d+ -?\d+$/.test(`${a} ${b}`)) return isAtMost(Math.abs(Number(BigInt(a) - BigInt(b))), tolerance)
  return isAtMost(Math.abs(Number(actual) - Number(expected)), tolerance, Number(expected))
}

function checked(returned: unknown, path: string): number {
  if (typeof returned === 'boolean' || rules.rate.accepts(returned)) return Number(returned)
  throw new UsageError(
    'BAD_RESULT',
    `jsonMatch(): the comparer of "${path}" returned ${preview(returned)}. Return true, false or a number from 0 to 1.`,
  )
}
