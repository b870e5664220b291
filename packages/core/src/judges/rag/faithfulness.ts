import type { Evaluator } from '../../model/evaluator'
import { chunksOf, defineMetric, outputOf, type MetricOptions } from '../metric'
import { numbered } from '../question'

const INSTRUCTIONS = `
You check whether an answer keeps to its sources. List each factual claim that the output makes, worded so that it stands alone.

For each claim: do the chunks state it, or plainly imply it? Answer "no" if they contradict it or say nothing of it, even if you know it to be true. If the output makes no claim at all, as when it declines to answer, list the whole of it once, with "yes".`

/** Scores the share of the output's claims that the retrieved chunks support. */
export function faithfulness(options: MetricOptions = {}): Evaluator {
  return defineMetric(
    {
      name: 'faithfulness',
      instructions: INSTRUCTIONS,
      material: (context) => ({
        sections: {
          ...numbered('chunk', chunksOf(context)),
          input: context.input,
          output: outputOf(context),
        },
      }),
      tally: 'claims are supported by the chunks',
    },
    options,
  )
}
