import { stripVTControlCharacters } from 'node:util'
import { UsageError } from '../../../base/usage-error'
import { preview } from '../../../base/values/preview'
import {
  CHECK_RETURNED,
  defineEvaluator,
  type Evaluator,
  type EvaluatorContext,
} from '../../../model/evaluator'
import { checkValue, rules } from '../../../model/option-rules'

const NOT_THROWN = { value: true, [CHECK_RETURNED]: 'nothing' }
const UNANSWERED = {
  ...NOT_THROWN,
  value: false,
  reason:
    'Returned undefined in place of true or false. Look for a missing field, a "?." on one, or a forgotten "return".',
}

/**
 * An assertion that returns a boolean, or throws as `node:assert` and `expect` do.
 * Any other value or error is an evaluator error.
 * @example
 * evaluate('answers', {
 *   dataset: questions,
 *   task: answer,
 *   evaluators: [check('one line', ({ output }) => !output.includes('\n'))],
 * })
 */
export function check<
  Input = unknown,
  Output = unknown,
  Expected = unknown,
  Metadata = unknown,
  Fixture = unknown,
>(
  name: string,
  assert: (context: EvaluatorContext<Input, Output, Expected, Metadata, Fixture>) => unknown,
): Evaluator<Input, Output, Expected, Metadata, Fixture> {
  checkValue('The name of a check()', name, rules.text)
  checkValue(`The second argument of check("${name}")`, assert, rules.function)
  let isOwed: Promise<boolean> | undefined
  return defineEvaluator({
    name,
    async evaluate(context) {
      try {
        const given = assert(context)
        const returned = await given
        if (returned !== undefined) return resultOf(returned)
        // The parser loads with the first check that returns nothing.
        isOwed ??= import('./owes-answer').then(({ owesAnswer }) => owesAnswer(assert, given !== undefined))
        return (await isOwed) ? UNANSWERED : NOT_THROWN
      } catch (error) {
        if (!isAssertionError(error)) throw error
        return { value: false, reason: stripVTControlCharacters(error.message).trim() }
      }
    },
  })
}

function resultOf(returned: unknown): { value: boolean; [CHECK_RETURNED]?: string } {
  if (typeof returned === 'boolean') return { value: returned, [CHECK_RETURNED]: 'boolean' }
  // The matchers of Vitest and Chai give back their assertion, for chaining.
  if ('__flags' in Object(returned)) return { value: true }
  throw new UsageError(
    'BAD_RESULT',
    `Returned ${preview(returned)}. A check() must return true or false, or throw an assertion error. Use some() for find(), and test() for match().`,
  )
}

/** Node, Chai and Vitest name it so; Jest's has a `matcherResult`. */
function isAssertionError(error: unknown): error is Error {
  return error instanceof Error && (error.name === 'AssertionError' || 'matcherResult' in error)
}
