import { distance } from 'fastest-levenshtein'
import { UsageError } from '../base/usage-error'
import { isRecord } from '../base/values/json'
import { preview } from '../base/values/preview'
import { getOwn } from '../base/values/records'
import { parseDuration } from './duration'

/** What one option accepts, with the words that tell a user so. */
export interface Rule {
  expected: string
  accepts: (value: unknown) => boolean
  required?: boolean
}

export const rule = (expected: string, accepts: Rule['accepts']): Rule => ({ expected, accepts })
export const required = (base: Rule): Rule => ({ ...base, required: true })

const wholeNumber = (least: number): Rule =>
  rule(`a whole number, ${least} or more`, (value) => Number.isInteger(value) && (value as number) >= least)
const isRate = (value: unknown): boolean => typeof value === 'number' && value >= 0 && value <= 1
const listOf = (expected: string, type: string): Rule =>
  rule(expected, (value) => Array.isArray(value) && value.every((item) => typeof item === type))

export const rules = {
  anything: rule('any value', () => true),
  boolean: rule('true or false', (value) => typeof value === 'boolean'),
  text: rule('a non-empty string', (value) => typeof value === 'string' && value.trim() !== ''),
  texts: listOf('an array of strings', 'string'),
  slices: listOf("an array of metadata keys, such as ['language']", 'string'),
  function: rule('a function', (value) => typeof value === 'function'),
  evaluators: listOf('an array of evaluators, such as [equalsExpected()]', 'function'),
  record: rule('an object', isRecord),
  dataset: rule('the result of dataset()', (value) => isRecord(value) && typeof value.load === 'function'),
  count: wholeNumber(0),
  positiveCount: wholeNumber(1),
  amount: rule('a number, 0 or more', (value) => Number.isFinite(value) && (value as number) >= 0),
  rate: rule('a number from 0 to 1', isRate),
  duration: rule(
    "a positive time, in milliseconds or like '2s'",
    (value) => parseDuration(value) !== undefined,
  ),
  oneOf: (...choices: string[]): Rule =>
    rule(choices.map((choice) => `'${choice}'`).join(' or '), (value) => choices.includes(value as string)),
  threshold: rule(
    'a pass rate from 0 to 1, or { passRate, perSlice, perCase, scores: { name: leastMean }, figures: { name: least } }',
    (value) => {
      if (!isRecord(value)) return isRate(value)
      const { passRate, perSlice, perCase, scores = {}, figures = {}, ...unknown } = value
      if (!isRecord(scores) || !isRecord(figures) || Object.keys(unknown).length > 0) return false
      const rates = [passRate, perSlice, perCase].filter((rate) => rate !== undefined)
      const limits = [...Object.values(scores), ...Object.values(figures)]
      return rates.length + limits.length > 0 && rates.every(isRate) && limits.every(Number.isFinite)
    },
  ),
}

/** Throws on the first unknown, missing or ill-typed option. `where` names the call or file. */
export function checkOptions(where: string, options: unknown, known: Readonly<Record<string, Rule>>): void {
  checkValue(where, options, rules.record)
  const given = options as Record<string, unknown>
  for (const key of Object.keys(given)) {
    if (getOwn(known, key)) continue
    throw new UsageError(
      'UNKNOWN_OPTION',
      `${where}: unknown key "${key}". ${suggest(key, Object.keys(known))}`,
    )
  }
  for (const key in known) {
    const keyRule = known[key] as Rule
    if (given[key] !== undefined || keyRule.required) checkValue(`${where}: "${key}"`, given[key], keyRule)
  }
}

/** A quick look for options that are checked by the thousand. It ignores `required`. */
export function fits(options: unknown, known: Readonly<Record<string, Rule>>): boolean {
  if (!isRecord(options)) return false
  for (const key in options) if (!getOwn(known, key)?.accepts(options[key])) return false
  return true
}

export function checkValue(where: string, value: unknown, { accepts, expected }: Rule): void {
  if (!accepts(value))
    throw new UsageError('BAD_OPTION', `${where} must be ${expected}, but is ${preview(value)}.`)
}

/** The near name if there is one, else all of them. */
export function suggest(name: string, known: readonly string[]): string {
  const gap = (candidate: string): number => distance(candidate.toLowerCase(), name.toLowerCase())
  const [nearest] = known.toSorted((a, b) => gap(a) - gap(b))
  if (nearest === undefined) return 'There are none.'
  const isNear = gap(nearest) <= Math.max(2, name.length / 3) || name.startsWith(nearest)
  return isNear ? `Did you mean "${nearest}"?` : `Use one of: ${known.join(', ')}.`
}
