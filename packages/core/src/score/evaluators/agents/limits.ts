import { UsageError } from '../../../base/usage-error'
import { plural } from '../../../base/wording'
import type { Evaluator } from '../../../model/evaluator'
import { checkValue, rules } from '../../../model/option-rules'
import { builtIn, passIf, type BuiltInOptions } from '../built-in'
import { refuseStoredGolden } from '../stored-golden'
import { callsOf, type ToolOptions } from './tool-use'

/**
 * Asserts that the task called tools no more often than this.
 * @example
 * const evaluators = [maxToolCalls(3)]
 */
export function maxToolCalls(maxCalls: number, options: ToolOptions = {}): Evaluator {
  checkValue('The limit of maxToolCalls()', maxCalls, rules.count)
  return builtIn(
    { name: 'MaxToolCalls', options, accepts: { includeFailed: rules.boolean }, saved: { maxCalls } },
    (context) => {
      const { length } = callsOf(context, options.includeFailed ?? true)
      return passIf(length <= maxCalls, () => `${plural(length, 'tool call')}, over ${maxCalls}`)
    },
  )
}

/**
 * Asserts that the task's `requests` metric is no greater than this.
 * @example
 * const evaluators = [maxModelRequests(4)]
 */
export function maxModelRequests(maxRequests: number, options: BuiltInOptions = {}): Evaluator {
  checkValue('The limit of maxModelRequests()', maxRequests, rules.count)
  return builtIn({ name: 'MaxModelRequests', options, saved: { maxRequests } }, (context) => {
    const {
      metrics: { requests },
      unseen,
    } = context
    if (requests !== undefined)
      return passIf(
        requests <= maxRequests,
        () => `${plural(requests, 'model request')}, over ${maxRequests}`,
      )
    refuseStoredGolden(context, 'the number of model requests')
    if (!unseen?.requests) return { value: true, reason: 'No model request was seen' }
    throw new UsageError(
      'UNSEEN',
      `The task ${unseen.requests}, so its model requests are not known. Count them with incrementMetric('requests', count).`,
    )
  })
}
