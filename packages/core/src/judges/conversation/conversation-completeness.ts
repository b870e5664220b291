import type { Evaluator } from '../../model/evaluator'
import { defineMetric, type MetricOptions } from '../metric'
import { conversationOf } from './transcript'

const INSTRUCTIONS = `
You check whether a user got what they came for. List each distinct thing that the user wanted in the conversation; there is at least one. Leave out any that they withdrew.

For each: had the assistant done it, or fully answered it, by the end? A promise to do it later is a "no".`

/** Scores the share of the user's intentions that the conversation met. */
export function conversationCompleteness(options: MetricOptions = {}): Evaluator {
  return defineMetric(
    {
      name: 'conversationCompleteness',
      instructions: INSTRUCTIONS,
      material: (context) => ({ sections: conversationOf(context).sections }),
      tally: 'intentions were met',
    },
    options,
  )
}
