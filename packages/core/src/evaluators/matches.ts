import type { Evaluator } from '../model/evaluator'
import { checkValue, rule, rules } from '../model/option-rules'
import { preview } from '../values/preview'
import { builtIn, passIf, type BuiltInOptions } from './built-in'

const PATTERN = rule(
  'a regular expression',
  (pattern) => pattern instanceof RegExp || rules.text.accepts(pattern),
)

/** Asserts that the output is text in which the pattern occurs. */
export function matches(pattern: RegExp | string, options: BuiltInOptions = {}): Evaluator {
  checkValue('The pattern of matches()', pattern, PATTERN)
  const regex = new RegExp(pattern)
  return builtIn(
    { name: 'matches', options, saved: { pattern: regex.source, flags: regex.flags } },
    ({ output }) =>
      // `test` would carry a global pattern's position from one case to the next.
      passIf(
        typeof output === 'string' && output.search(regex) >= 0,
        () => `${preview(output)} does not match ${regex}`,
      ),
  )
}
