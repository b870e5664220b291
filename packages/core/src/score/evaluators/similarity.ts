import { isAtLeast } from '../../base/statistics/limits'
import { asText } from '../../base/values/encode'
import type { Evaluator } from '../../model/evaluator'
import { rules } from '../../model/option-rules'
import { builtIn } from './built-in'
import { textSimilarity } from './edit-distance'
import type { ScorerOptions } from './scorer'

/**
 * Scores the output against `expected` by edit distance: 1 is the same text, 0 nothing in common.
 * @example
 * const evaluators = [similarity({ threshold: 0.8 })]
 */
export function similarity(options: ScorerOptions = {}): Evaluator {
  return builtIn(
    { name: 'similarity', options, accepts: { threshold: rules.rate }, needsExpected: true },
    ({ output, expected }) => {
      if (expected === undefined) return {}
      const score = textSimilarity(asText(output ?? ''), asText(expected ?? ''))
      return options.threshold === undefined ? score : { score, pass: isAtLeast(score, options.threshold) }
    },
  )
}
