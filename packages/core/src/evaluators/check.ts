import { stripVTControlCharacters } from 'node:util'
import { defineEvaluator, type Evaluator, type EvaluatorContext } from '../model/evaluator'
import { checkValue, rules } from '../model/option-rules'

/**
 * An assertion written with `node:assert` or `expect`. It fails if `assert` throws an assertion
 * error or returns a falsy value other than `undefined`; any other error is an evaluator error.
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
  return defineEvaluator({
    name,
    async evaluate(context) {
      try {
        const returned = await assert(context)
        return returned === undefined || Boolean(returned)
      } catch (error) {
        if (!isAssertionError(error)) throw error
        return { value: false, reason: stripVTControlCharacters(error.message).trim() }
      }
    },
  })
}

/** Node, Chai and Vitest name it so; Jest's has a `matcherResult`. */
function isAssertionError(error: unknown): error is Error {
  return error instanceof Error && (error.name === 'AssertionError' || 'matcherResult' in error)
}
