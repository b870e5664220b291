import type { ToolCall } from '../../goldens/types'
import type { EvaluatorContext } from '../../model/evaluator'
import { UsageError } from '../../usage-error'
import type { BuiltInOptions } from '../built-in'

export interface ToolOptions extends BuiltInOptions {
  /** Counts calls that threw. Default `false`, but `true` for `maxToolCalls`. */
  includeFailed?: boolean
}

export function callsOf({ toolCalls, toolsUnseen }: EvaluatorContext, includeFailed = false): ToolCall[] {
  // Judging an empty list would pass an agent whose tools we simply cannot see.
  if (toolsUnseen) {
    throw new UsageError(
      'TOOLS_UNSEEN',
      'The model asked for tools, but the task shows no tool call. Turn on its tracing (in the AI SDK: experimental_telemetry), or call recordToolCall().',
    )
  }
  return toolCalls.filter(({ failed }) => includeFailed || !failed)
}

export function namesOf(calls: readonly ToolCall[]): string[] {
  return calls.map(({ name }) => name)
}

/** The list is optional and comes before the options. */
export function listAndOptions<Options>(
  first: readonly string[] | Options | undefined,
  second: Options,
): [readonly string[] | undefined, Options] {
  return first === undefined || Array.isArray(first)
    ? [first as string[] | undefined, second]
    : [undefined, first as Options]
}

/** `undefined` if neither the evaluator nor the golden names any. */
export function expectedNames(
  fixed: readonly string[] | undefined,
  { golden }: EvaluatorContext,
): readonly string[] | undefined {
  return fixed ?? (golden?.expectedTools ? namesOf(golden.expectedTools) : undefined)
}

/** What is left of `names` once each of `others` has been taken out of it. */
export function without(names: readonly string[], others: readonly string[]): string[] {
  const left = [...names]
  for (const name of others) if (left.includes(name)) left.splice(left.indexOf(name), 1)
  return left
}
