import { encodeValue } from '../../../base/values/encode'
import { preview } from '../../../base/values/preview'
import { plural } from '../../../base/wording'
import type { Evaluator } from '../../../model/evaluator'
import { rule, rules } from '../../../model/option-rules'
import { builtIn } from '../built-in'
import { firstFew, needs, scored, unpacked, type ScorerOptions } from '../scorer'
import { COMPARERS } from './comparers'
import { FieldMatcher, partsOf, type FieldRules } from './field-matcher'

export interface JsonMatchOptions extends ScorerOptions, FieldRules {}

const PATHS = rule("an array of paths, such as ['id', 'items.*.id']", rules.texts.accepts)
const ACCEPTS = {
  ignore: PATHS,
  anyOrder: rule(
    "true, false or an array of paths, such as ['tags']",
    (value) => typeof value === 'boolean' || PATHS.accepts(value),
  ),
  compare: COMPARERS,
  threshold: rules.rate,
}

/**
 * Scores the share of fields that the output has as `expected` does. A missing or invented field counts against it.
 * @example
 * const evaluators = [
 *   jsonMatch({ ignore: ['id'], anyOrder: ['items'], compare: { 'items.*.price': { tolerance: 0.01 } } }),
 * ]
 */
export function jsonMatch(options: JsonMatchOptions = {}): Evaluator {
  // Made on first use, when the options have been checked.
  let matcher: FieldMatcher | undefined
  return builtIn(
    { name: 'jsonMatch', options, accepts: ACCEPTS, needsExpected: true },
    ({ output, expected }) => {
      matcher ??= new FieldMatcher(options)
      const wanted = encodeValue(unpacked(expected))
      if (!partsOf(wanted)) {
        needs(
          'jsonMatch',
          `an object or a list, or the JSON text of one, but "expected" is ${preview(expected)}. Give the case such an "expected".`,
        )
      }
      if (matcher.match(undefined, wanted, '').fields === 0)
        needs(
          'jsonMatch',
          `a field to compare, but "ignore" covers all of ${preview(expected)}. Ignore fewer.`,
        )

      const actual = encodeValue(unpacked(output))
      if (!partsOf(actual))
        return scored(
          0,
          options,
          `The output is no object or list, nor the JSON text of one: ${preview(output)}`,
        )
      const faults: string[] = []
      const { fields, credit } = matcher.match(actual, wanted, '', faults)
      const lines = firstFew(faults).map((fault) => `- ${fault}`)
      const reason = [`${Number(credit.toFixed(2))} of ${plural(fields, 'field')} match.`, ...lines].join(
        '\n',
      )
      return scored(credit / fields, options, faults.length > 0 ? reason : undefined)
    },
  )
}
