import { UsageError } from '../base/usage-error'
import { isPlainObject } from '../base/values/json'
import { preview } from '../base/values/preview'
import { isEmpty } from '../base/values/records'
import { CHECK_RETURNED, type ResultValue } from '../model/evaluator'
import type { Result } from '../model/records/trial-result'

/** What one name received. `{ pass, score }` gives it two values. */
export interface NamedResult {
  /** Absent if the result takes its evaluator's name. */
  name?: string
  values: ResultValue[]
  reason?: string
  returned?: Result<unknown>['returned']
}

/** Reads whatever an evaluator returned, or throws if any part of it is no result. */
export function readResults(returned: unknown, caseName: string): NamedResult[] {
  const single = readSingle(returned)
  // Some scorers of autoevals copy the context's `name`, which is the case's, over their own.
  if (single) return [single.name === caseName ? { ...single, name: undefined } : single]
  if (!isPlainObject(returned)) throw badResult(returned)
  return Object.entries(returned).map(([name, entry]) => {
    const result = readSingle(entry)
    if (!result) throw badResult(entry, name)
    return { ...result, name }
  })
}

function readSingle(returned: unknown): NamedResult | undefined {
  if (isValue(returned)) return { values: [returned] }
  if (!isPlainObject(returned)) return undefined
  if (isEmpty(returned)) return { values: [] }

  const keys = Object.keys(returned)
  const hasOnly = (...allowed: string[]): boolean => keys.every((key) => allowed.includes(key))
  const { name, value, pass, score, error, metadata } = returned
  const reason = returned.reason ?? undefined

  // As vitest-evals has it. A `metadata` that is itself a result is one entry of a map.
  const isUnnamedScore = name === undefined && 'metadata' in returned && !isValue(metadata)
  if (
    (typeof name === 'string' || isUnnamedScore) &&
    'score' in returned &&
    hasOnly('name', 'score', 'reason', 'metadata', 'error')
  ) {
    // autoevals reports its own failures in `error`, beside a score of 0 or null.
    if (error) throw error instanceof Error ? error : new Error(preview(error, 1000))
    if (score !== null && !isScore(score)) throw badResult(returned)
    const why = reason ?? (isPlainObject(metadata) ? metadata.rationale : undefined)
    return {
      name,
      values: score === null ? [] : [score],
      reason: typeof why === 'string' ? why : undefined,
    }
  }

  const isValueForm = 'value' in returned && hasOnly('value', 'reason')
  const isVerdictForm = hasOnly('pass', 'score', 'reason')
  if (!isValueForm && !isVerdictForm) return undefined
  // A judge's reply with `pass: 'false'` or no verdict must not slip through as a label or as nothing.
  const isValid = isValueForm
    ? isValue(value)
    : (pass ?? score) !== undefined &&
      (!('pass' in returned) || typeof pass === 'boolean') &&
      (!('score' in returned) || isScore(score))
  if (!isValid || (reason !== undefined && typeof reason !== 'string')) throw badResult(returned)
  const how = (returned as { [CHECK_RETURNED]?: NamedResult['returned'] })[CHECK_RETURNED]
  return { values: [value, pass, score].filter(isValue), reason, returned: how }
}

function isScore(value: unknown): value is number {
  return Number.isFinite(value)
}

function isValue(value: unknown): value is ResultValue {
  return typeof value === 'boolean' || typeof value === 'string' || isScore(value)
}

function badResult(returned: unknown, name?: string): UsageError {
  const advice =
    typeof returned === 'function'
      ? 'Call it in the list of evaluators: equalsExpected(), not equalsExpected.'
      : returned === undefined
        ? 'Look for a forgotten "return", or a "?." on something missing. To give no result on purpose, return {}.'
        : 'Return a boolean, a finite number, a string, { value, reason }, a map of those, or {} for no result.'
  const subject = name === undefined ? '' : ` for "${name}"`
  return new UsageError('BAD_RESULT', `Returned ${preview(returned)}${subject}. ${advice}`)
}
