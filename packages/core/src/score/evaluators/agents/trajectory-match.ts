import { isEqual } from '../../../base/values/identity'
import type { Evaluator } from '../../../model/evaluator'
import { checkValue, rules } from '../../../model/option-rules'
import { namesOf, without } from '../../../model/records/tool-call'
import { builtIn } from '../built-in'
import { scored } from '../scorer'
import { callsOf, expectedNames, listAndOptions, type ToolOptions } from './tool-use'

export interface TrajectoryOptions extends ToolOptions {
  /** Default `'in_order'`. */
  order?: 'exact' | 'in_order' | 'any_order'
  /** Also asserts that the score is at least this. */
  threshold?: number
}

/**
 * Scores the tools called against the golden's `expectedTools`: the F1 of the calls that match.
 * @example
 * const evaluators = [trajectoryMatch({ order: 'any_order' })]
 */
export function trajectoryMatch(options?: TrajectoryOptions): Evaluator
/**
 * Scores the tools called against these, or else the golden's `expectedTools`: the F1 of the calls that match.
 * @example
 * const evaluators = [trajectoryMatch(['search', 'book'], { threshold: 1 })]
 */
export function trajectoryMatch(
  expectedTrajectory: readonly string[] | undefined,
  options?: TrajectoryOptions,
): Evaluator
export function trajectoryMatch(
  first?: readonly string[] | TrajectoryOptions,
  second: TrajectoryOptions = {},
): Evaluator {
  const [expectedTrajectory, options] = listAndOptions(first, second)
  checkValue('The tools of trajectoryMatch()', expectedTrajectory ?? [], rules.texts)
  const accepts = {
    order: rules.oneOf('exact', 'in_order', 'any_order'),
    includeFailed: rules.boolean,
    threshold: rules.rate,
  }
  return builtIn({ name: 'TrajectoryMatch', options, accepts, saved: { expectedTrajectory } }, (context) => {
    const expected = expectedNames(expectedTrajectory, context)
    if (!expected) return {}
    const called = namesOf(callsOf(context, options.includeFailed))
    const score = isEqual(called, expected)
      ? 1
      : (2 * matching(called, expected, options)) / (called.length + expected.length)
    const reason = `Called ${called.join(' → ') || 'nothing'}; expected ${expected.join(' → ') || 'nothing'}`
    return scored(score, options, reason)
  })
}

function matching(
  called: readonly string[],
  expected: readonly string[],
  { order }: TrajectoryOptions,
): number {
  if (order === 'exact') return 0
  if (order === 'any_order') return called.length - without(called, expected).length
  // The longest common subsequence, a row at a time.
  let row: number[] = []
  for (const name of called) {
    const above = row
    row = []
    expected.forEach((wanted, at) =>
      row.push(name === wanted ? (above[at - 1] ?? 0) + 1 : Math.max(above[at] ?? 0, row[at - 1] ?? 0)),
    )
  }
  return row.at(-1) ?? 0
}
