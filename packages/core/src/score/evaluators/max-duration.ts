import { isAtMost } from '../../base/statistics/limits'
import { describeDuration, parseDuration, type Duration } from '../../model/duration'
import type { Evaluator } from '../../model/evaluator'
import { checkValue, rules } from '../../model/option-rules'
import { builtIn, passIf, type BuiltInOptions } from './built-in'
import { refuseStoredGolden } from './stored-golden'

/**
 * Asserts that the task took no longer than `limit`.
 * @example
 * const evaluators = [maxDuration('2s')]
 */
export function maxDuration(limit: Duration, options: BuiltInOptions = {}): Evaluator {
  checkValue('The limit of maxDuration()', limit, rules.duration)
  const limitMs = parseDuration(limit) as number
  return builtIn(
    { name: 'MaxDuration', options, saved: { seconds: Number((limitMs / 1000).toPrecision(15)) } },
    (context) => {
      refuseStoredGolden(context, 'how long its output took')
      const { durationMs } = context
      return passIf(
        isAtMost(durationMs, limitMs),
        () => `Took ${describeDuration(durationMs)}, over ${describeDuration(limitMs)}`,
      )
    },
  )
}
