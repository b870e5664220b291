import { preview } from '../../base/values/preview'
import { withoutEmpty } from '../../base/values/records'
import type { Evaluator, EvaluatorContext } from '../../model/evaluator'
import type { ObservedToolCall } from '../../model/records/tool-call'
import { rules } from '../../model/option-rules'
import { callsOf } from '../evaluators/agents/tool-use'
import { defineMetric, lacking, outputOf, withSentences, type Material, type MetricOptions } from './metric'
import { numbered } from './question'

export interface TaskCompletionOptions extends MetricOptions {
  /** What the agent was to do. Default: the case's input. */
  task?: string
}

const INSTRUCTIONS = `
You check whether an agent did what it was asked. You get its tool calls in order, with their results where those are known, and its final output. The task is given as numbered sentences. List each requirement that they make: something to do, to answer or to keep to. Background and courtesies are no requirement.

For each requirement: do the tool calls and the output show that it was met? An answer or a text is shown by the output. An action, such as booking, sending or changing something, is shown only by a tool call that did it and did not fail: the agent's word that it is done, or will be, is not enough.`

/**
 * Scores the share of the task's requirements that the agent's tool calls and output show to be met.
 * By default all must be.
 * @example
 * const evaluators = [taskCompletion({ threshold: 0.75 })]
 */
export function taskCompletion(options: TaskCompletionOptions = {}): Evaluator {
  return defineMetric(
    {
      name: 'taskCompletion',
      instructions: INSTRUCTIONS,
      material: (context) => materialOf(context, options.task),
      piece: 'sentence',
      finds: 'requirement',
      mayHoldNone: true,
      tally: 'requirements are met',
      threshold: 1,
      accepts: { task: rules.text },
    },
    options,
  )
}

function materialOf(context: EvaluatorContext, task: string | undefined): Material {
  const { input } = context
  if (task === undefined && (typeof input === 'string' ? input.trim() : (input ?? '')) === '')
    lacking(`the input is ${preview(input)}. Say what was to be done, with taskCompletion({ task }).`)
  const calls = callsOf(context, true).map(({ name, inputParameters, output, failed }: ObservedToolCall) =>
    withoutEmpty({ name, arguments: inputParameters, result: output, failed }),
  )
  // An agent may do its work and say nothing.
  const work =
    calls.length > 0
      ? { ...numbered('tool_call', calls), output: context.output }
      : { tool_calls: 'None were made.', output: outputOf(context) }
  return withSentences({ ...(task !== undefined && { input }), ...work }, 'task', task ?? input)
}
