import { isAtLeast, isAtMost } from '../../base/statistics/limits'
import { UsageError } from '../../base/usage-error'
import { preview } from '../../base/values/preview'
import type { Evaluator, EvaluatorContext } from '../../model/evaluator'
import { rules, type Rule } from '../../model/option-rules'
import { defineJudge, type JudgeOptions } from './define-judge'
import { numbered, type Sections } from './question'
import { sentencesOf } from './sentences'
import { coverageFault, verdictsForm, verdictsSchema, type Coverage, type Verdict } from './verdicts'

export interface MetricOptions extends JudgeOptions {
  /** The least score that passes; the greatest, where lower is better. Default 0.5, unless the metric says otherwise. */
  threshold?: number
}

export interface Material {
  sections: Sections
  /** How many pieces are numbered. With none, the score is 0. */
  count: number
}

/** A judge answers one yes-or-no question for each of some items, and the answers make a score from 0 to 1. */
interface Metric extends Coverage {
  name: string
  /** Says what the items are, and asks the question. */
  instructions: string
  material(context: EvaluatorContext): Material
  /** The reason for a full score when no piece holds anything to judge. Without it, that is a bad reply. */
  ifNone?: string
  /** Completes "2 of 3 …", of the items that got a yes. */
  tally: string
  /** Default: the share of yeses. */
  formula?(yeses: boolean[]): number
  /** Where lower is better, a yes is the offence. */
  direction?: 'lower'
  /** The default threshold, if it is not 0.5. */
  threshold?: number
  accepts?: Record<string, Rule>
  saved?: Record<string, unknown>
}

const MAX_NAMED = 10

export function defineMetric(metric: Metric, options: MetricOptions): Evaluator {
  const { name, instructions, direction, accepts, saved, tally } = metric
  const question = {
    instructions: `${instructions}\n\n${verdictsForm(metric)}`,
    schema: verdictsSchema(metric),
  }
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
    const reply = await ask(
      sections,
      ({ verdicts }) =>
        coverageFault(verdicts, count, metric) ??
        (metric.ifNone || verdicts.some(isCounted) ? undefined : `finds no ${metric.finds} at all`),
    )
    const verdicts = reply.verdicts.filter(isCounted).sort((a, b) => a.number - b.number)
    if (verdicts.length === 0) return { score: 1, pass: true, reason: metric.ifNone }
    const yeses = verdicts.map(({ verdict }) => verdict === 'yes')
    const yesCount = yeses.filter(Boolean).length
    const score = metric.formula?.(yeses) ?? yesCount / yeses.length
    const { threshold = metric.threshold ?? 0.5 } = options
    const offending = verdicts.filter(({ verdict }) => (verdict === 'yes') === (direction === 'lower'))
    const lines = offending.slice(0, MAX_NAMED).map(({ item, reason }) => `- "${item}": ${reason}`)
    if (offending.length > MAX_NAMED) lines.push(`- and ${offending.length - MAX_NAMED} more`)
    return {
      score,
      pass: direction === 'lower' ? isAtMost(score, threshold) : isAtLeast(score, threshold),
      reason: [`${yesCount} of ${yeses.length} ${tally}.`, ...lines].join('\n'),
    }
  })
}

function isCounted({ verdict }: Verdict): boolean {
  return verdict !== 'none'
}

/** The sections given, and then the value's sentences, numbered. */
export function withSentences(sections: Sections, name: string, value: unknown): Material {
  const sentences = sentencesOf(value)
  if (sentences.length === 0) lacking(`the ${name.replace('_', ' ')} is ${preview(value)}.`)
  return { sections: { ...sections, ...numbered(`${name}_sentence`, sentences) }, count: sentences.length }
}

export function lacking(what: string): never {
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

export function chunksOf(context: EvaluatorContext): readonly string[] {
  if (context.retrieval) return context.retrieval
  if (context.chunks) lacking('a chunk has no text. Call recordRetrieval([{ id, text }]) in the task.')
  return lacking(
    context.golden?.retrievalContext
      ? "the task reported no chunks, and the golden's are those of its stored output. Call recordRetrieval(chunks) in the task."
      : 'no chunks are known. Call recordRetrieval(chunks) in the task.',
  )
}
