import { isAtLeast } from '../../base/statistics/limits'
import { UsageError } from '../../base/usage-error'
import { tellApart } from '../../base/wording'
import type { SingleResult } from '../../model/evaluator'
import type { BuiltInOptions } from './built-in'
import { parseExactly } from './exact-data'

// What the evaluators that give a score have in common.

export interface ScorerOptions extends BuiltInOptions {
  /** Also asserts that the score is at least this. */
  threshold?: number
}

export function scored(score: number, { threshold }: ScorerOptions, reason?: string): SingleResult {
  if (threshold === undefined) return { score, reason }
  const pass = isAtLeast(score, threshold)
  if (pass || reason) return { score, pass, reason }
  const [actual, wanted] = tellApart(score, threshold, 3)
  return { score, pass, reason: `The score, ${actual}, is below the threshold of ${wanted}.` }
}

/** `what` says what is needed, what arrived and what to add. */
export function needs(scorer: string, what: string): never {
  throw new UsageError('NO_MATERIAL', `${scorer}() needs ${what}`)
}

/** A list or an object comes as JSON text from a model, a table's cell or a golden. Other text stays as it is. */
export function unpacked(value: unknown): unknown {
  return typeof value === 'string' && /^\s*[[{]/.test(value) ? (parseExactly(value) ?? value) : value
}

/** The first few, and how many more there are. */
export function firstFew(items: readonly string[], most = 10): string[] {
  return items.length > most ? [...items.slice(0, most), `and ${items.length - most} more`] : [...items]
}
