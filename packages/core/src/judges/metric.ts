import type { Evaluator, EvaluatorContext } from '../model/evaluator'
import { rules, type Rule } from '../model/option-rules'
import { plural } from '../report/wording'
import { UsageError } from '../usage-error'
import { preview } from '../values/preview'
import { defineJudge, type JudgeOptions } from './define-judge'
import { objectOf, TEXT, type Sections } from './question'

export interface MetricOptions extends JudgeOptions {
  /** The least score that passes; the greatest, where lower is better. Default 0.5. */
  threshold?: number
}

interface Verdict {
  item: string
  reason: string
  verdict: 'yes' | 'no'
}

/** A judge answers one yes-or-no question for each of some items, and the answers make a score from 0 to 1. */
export interface Metric {
  name: string
  /** Says what the items are, and asks the question. */
  instructions: string
  /** `count` is set if we list the items; else the judge finds them. With a count of 0 the score is 0. */
  material(context: EvaluatorContext): { sections: Sections; count?: number }
  /** Completes "2 of 3 …", of the items that got a yes. */
  tally: string
  /** Default: the share of yeses. */
  formula?(yeses: boolean[]): number
  /** Where lower is better, a yes is the offence. */
  direction?: 'lower'
  accepts?: Record<string, Rule>
  saved?: Record<string, unknown>
}

const SCHEMA = objectOf({
  verdicts: {
    type: 'array',
    items: objectOf({ item: TEXT, reason: TEXT, verdict: { ...TEXT, enum: ['yes', 'no'] } }),
  },
})
const FORM =
  'Give one entry in "verdicts" for each, in order. Put the thing itself, or its first words if it is long, in "item".'
const MAX_NAMED = 10

export function defineMetric(metric: Metric, options: MetricOptions): Evaluator {
  const { name, instructions, direction, accepts, saved, tally } = metric
  const question = { instructions: `${instructions}\n\n${FORM}`, schema: SCHEMA }
  const definition = {
    name,
    options,
    accepts: { ...accepts, threshold: rules.rate },
    saved,
    direction: direction ?? 'higher',
    question,
  } as const

  return defineJudge<{ verdicts: Verdict[] }>(definition, async (context, ask) => {
    const { sections, count } = metric.material(context)
    if (count === 0) return { score: 0, pass: false, reason: 'Nothing was retrieved.' }
    const { verdicts } = await ask(sections, ({ verdicts: { length } }) =>
      length === 0
        ? 'has no verdicts'
        : length !== (count ?? length)
          ? `has ${plural(length, 'verdict')} for ${plural(count ?? 0, 'item')}`
          : undefined,
    )
    const yeses = verdicts.map(({ verdict }) => verdict === 'yes')
    const yesCount = yeses.filter(Boolean).length
    const score = metric.formula?.(yeses) ?? yesCount / yeses.length
    const { threshold = 0.5 } = options
    const offending = verdicts.filter(({ verdict }) => (verdict === 'yes') === (direction === 'lower'))
    const lines = offending.slice(0, MAX_NAMED).map(({ item, reason }) => `- "${item}": ${reason}`)
    if (offending.length > MAX_NAMED) lines.push(`- and ${offending.length - MAX_NAMED} more`)
    return {
      score,
      pass: direction === 'lower' ? score <= threshold : score >= threshold,
      reason: [`${yesCount} of ${yeses.length} ${tally}.`, ...lines].join('\n'),
    }
  })
}

function lacking(what: string): never {
  throw new UsageError('NO_MATERIAL', `There is nothing to judge: ${what}`)
}

export function outputOf({ output }: EvaluatorContext): unknown {
  return (typeof output === 'string' ? output.trim() : (output ?? '')) === ''
    ? lacking(`the output is ${preview(output)}.`)
    : output
}

export function expectedOf({ expected }: EvaluatorContext): unknown {
  return expected ?? lacking('this case has no "expected". Give it one.')
}

export function chunksOf({ retrieval }: EvaluatorContext): readonly string[] {
  return (
    retrieval ??
    lacking(
      'no chunks are known. Call recordRetrieval(chunks) in the task, or give the golden a "retrievalContext".',
    )
  )
}
