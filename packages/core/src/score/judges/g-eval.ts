import type { Evaluator } from '../../model/evaluator'
import { checkValue, rule, rules } from '../../model/option-rules'
import { scored } from '../evaluators/scorer'
import { defineJudge, type JudgeOptions } from './define-judge'
import { expectedOf } from './metric'
import { objectOf, TEXT } from './question'

export interface GEvalOptions extends JudgeOptions {
  /** What the judge is to check, in order. */
  evaluationSteps?: readonly string[]
  /** The worst and the best score, as whole numbers. Default `[1, 5]`. */
  scoreRange?: readonly [number, number]
  includeInput?: boolean
  includeExpectedOutput?: boolean
  /** Also asserts that the score, on its own scale, is at least this. */
  threshold?: number
}

const instructionsFor = (
  criteria: string,
  steps: readonly string[],
  [worst, best]: readonly [number, number],
): string => `
You score the output of an AI system. The input that it answered and the output that was expected may be shown as well; they are there to help you, and only the output is scored.

The criteria:
${criteria}
${steps.length > 0 ? `\nApply them by these steps:\n${steps.map((step, index) => `${index + 1}. ${step}`).join('\n')}\n` : ''}
Give a whole number from ${worst}, if the output fails the criteria entirely, to ${best}, if it meets them entirely.`

const RANGE = rule(
  'two whole numbers, the lower first',
  (value) =>
    Array.isArray(value) && value.length === 2 && value.every(Number.isInteger) && value[0] < value[1],
)
const STEPS = rule(
  'an array of at least one string',
  (value) => rules.texts.accepts(value) && (value as string[]).length > 0,
)
const ACCEPTS = {
  evaluationSteps: STEPS,
  scoreRange: RANGE,
  includeInput: rules.boolean,
  includeExpectedOutput: rules.boolean,
  threshold: rule('a number', Number.isFinite),
}

/**
 * Asks a model to score the output by criteria and steps, on a scale of whole numbers.
 * @example
 * const evaluators = [gEval('The answer is easy to follow', { scoreRange: [1, 5], threshold: 4 })]
 */
export function gEval(criteria: string, options: GEvalOptions = {}): Evaluator {
  const {
    evaluationSteps = [],
    scoreRange = [1, 5],
    includeInput = false,
    includeExpectedOutput = false,
    threshold,
  } = options
  checkValue('The criteria of gEval()', criteria, rules.text)
  checkValue('"evaluationSteps" of gEval()', evaluationSteps, rules.texts)
  checkValue('"scoreRange" of gEval()', scoreRange, RANGE)
  const [worst, best] = scoreRange
  const onScale = rule(
    `above ${worst} and at most ${best}, on the scale of its scores`,
    (value) => (value as number) > worst && (value as number) <= best,
  )
  checkValue('"threshold" of gEval()', threshold ?? best, onScale)
  const question = {
    instructions: instructionsFor(criteria, evaluationSteps, scoreRange),
    schema: objectOf({ reason: TEXT, score: { type: 'integer' } }),
    faultOf: ({ score }: { reason: string; score: number }) =>
      score < worst || score > best ? `has a score outside ${worst} to ${best}` : undefined,
  }
  return defineJudge(
    {
      name: 'GEval',
      options,
      accepts: ACCEPTS,
      saved: { criteria },
      question,
      shows: [includeInput, includeExpectedOutput],
    },
    async (context, ask) => {
      const { score, reason } = await ask({
        input: includeInput ? context.input : undefined,
        output: context.output ?? null,
        expected_output: includeExpectedOutput ? expectedOf(context) : undefined,
      })
      return scored(score, options, reason)
    },
  )
}
