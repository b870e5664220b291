import type { Evaluator } from '../../model/evaluator'
import { defineMetric, outputOf, type MetricOptions } from '../metric'

const INSTRUCTIONS = `
You check whether an answer stays on the question. Split the output into its separate statements; a short output is one.

For each statement: does it help to answer the input, directly or as needed background? Answer "no" for digressions, filler and evasion. Whether it is true does not matter here.`

/** Scores the share of the output's statements that address the input. */
export function answerRelevancy(options: MetricOptions = {}): Evaluator {
  return defineMetric(
    {
      name: 'answerRelevancy',
      instructions: INSTRUCTIONS,
      material: (context) => ({ sections: { input: context.input, output: outputOf(context) } }),
      tally: 'statements address the input',
    },
    options,
  )
}
