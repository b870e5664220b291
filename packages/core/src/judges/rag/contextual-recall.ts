import type { Evaluator } from '../../model/evaluator'
import { chunksOf, defineMetric, expectedOf, type MetricOptions } from '../metric'
import { numbered } from '../question'

const INSTRUCTIONS = `
You check whether a search found all that a good answer needs. Split the expected output into its sentences.

For each sentence: could it be written from the chunks alone? Answer "no" if it needs anything that no chunk has.`

/** Scores the share of the expected output's sentences that the retrieved chunks back. */
export function contextualRecall(options: MetricOptions = {}): Evaluator {
  return defineMetric(
    {
      name: 'contextualRecall',
      instructions: INSTRUCTIONS,
      material(context) {
        const chunks = chunksOf(context)
        return {
          sections: {
            ...numbered('chunk', chunks),
            input: context.input,
            expected_output: expectedOf(context),
          },
          count: chunks.length === 0 ? 0 : undefined,
        }
      },
      tally: 'expected sentences are backed by a chunk',
    },
    options,
  )
}
