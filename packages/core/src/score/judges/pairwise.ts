import { checkValue, rules } from '../../model/option-rules'
import type { PairwiseJudge } from '../../model/pairwise-judge'
import { defineJudge, type JudgeOptions } from './define-judge'
import { expectedOf } from './metric'
import { objectOf, TEXT, type Question } from './question'

export interface PairwiseOptions extends JudgeOptions {
  /** Shows the judge the input. Default `true`. */
  includeInput?: boolean
  /** Shows it the expected value. Default `false`. */
  includeExpectedOutput?: boolean
}

interface Reply {
  reason: string
  winner: 'first' | 'second' | 'tie'
}

const questionFor = (rubric: string): Question<Reply> => ({
  instructions: `
You compare two outputs that AI systems gave for the same task, and say which of them meets a rubric better. The input that they answered and the output that was expected may be shown as well; they are there to help you.

The rubric:
${rubric}

Set "winner" to "first" if first_output meets the rubric better, to "second" if second_output does, and to "tie" if neither does. Their order means nothing. Do not reward length, confidence or polish that the rubric does not ask for.`,
  schema: objectOf({ reason: TEXT, winner: { type: 'string', enum: ['first', 'second', 'tie'] } }),
})

/**
 * Asks a model, case by case, whether a variant's output is better than the first variant's. It asks in both
 * orders, and a win needs both.
 * @example
 * const comparisons = [pairwise('Answers the question more directly')]
 */
export function pairwise(rubric: string, options: PairwiseOptions = {}): PairwiseJudge {
  checkValue('The rubric of pairwise()', rubric, rules.text)
  checkValue('The options of pairwise()', options, rules.record)
  const { includeInput = true, includeExpectedOutput = false } = options
  const choose = defineJudge(
    {
      name: 'pairwise',
      options,
      accepts: { includeInput: rules.boolean, includeExpectedOutput: rules.boolean },
      saved: { rubric },
      question: questionFor(rubric),
      shows: [includeInput, includeExpectedOutput],
    },
    async (context, ask) => {
      const [first, second] = context.output as [unknown, unknown]
      const { winner, reason } = await ask({
        input: includeInput ? context.input : undefined,
        expected_output: includeExpectedOutput ? expectedOf(context) : undefined,
        first_output: first ?? null,
        second_output: second ?? null,
      })
      return { value: winner, reason }
    },
  )
  return { name: choose.name, spec: choose.spec, choose }
}
