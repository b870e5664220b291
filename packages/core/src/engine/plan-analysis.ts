import { maskName } from '../base/secrets/mask'
import { UsageError } from '../base/usage-error'
import { encodeDefined } from '../base/values/encode'
import { isRecord } from '../base/values/json'
import { claimName } from '../base/values/names'
import { isEmpty } from '../base/values/records'
import type { DatasetContent } from '../model/dataset'
import { suggest } from '../model/option-rules'
import type { Comparing } from '../model/settings'
import { valuesAt } from '../model/slicing'
import { pairwise } from '../score/judges/pairwise'
import type { LoadedEvaluation } from './plan'

// What an evaluation asks of its results as a whole is checked as it loads, before any task is paid for.

/** It looks at the whole dataset, so a filter cannot make a good key look misspelt. */
export function planSlices({ evaluation, plan, context }: LoadedEvaluation, content: DatasetContent): void {
  const { name, options } = evaluation
  const { cases, slices = [] } = content
  const keys = [...new Set([...slices, ...(options.slices ?? [])])]
  for (const key of keys) {
    if (cases.some(({ metadata }) => valuesAt({ metadata: encodeDefined(metadata) }, key).length > 0))
      continue
    const known = new Set(cases.flatMap(({ metadata }) => (isRecord(metadata) ? Object.keys(metadata) : [])))
    known.delete(key)
    const advice =
      known.size > 0 && key !== 'tags'
        ? suggest(key, [...known])
        : `Give the cases metadata: { ${key}: … }. Tags slice unasked.`
    throw new UsageError(
      'BAD_OPTION',
      `evaluate("${name}"): "slices" names "${key}", but no case has a value for that in its metadata. ${advice}`,
    )
  }
  if (keys.length > 0) plan.info.sliceKeys = keys.map((key) => maskName(key, context.secrets))
  // The config's threshold is for every evaluation, and one with no slices is held to it as a whole.
  const { perSlice } = typeof options.threshold === 'object' ? options.threshold : {}
  if (perSlice === undefined || keys.length > 0 || cases.some(({ tags }) => tags?.length)) return
  throw new UsageError(
    'BAD_OPTION',
    `evaluate("${name}"): the threshold has "perSlice", but there are no slices. Give the cases tags, or name metadata keys, as in slices: ['language'].`,
  )
}

export function requireReportEvaluator({ evaluation, plan, reportEvaluators }: LoadedEvaluation): void {
  const [figure] = Object.keys(plan.settings.threshold?.figures ?? {})
  if (figure === undefined || reportEvaluators.length > 0) return
  throw new UsageError(
    'BAD_OPTION',
    `evaluate("${evaluation.name}"): the threshold names the figure "${figure}", but there is no report evaluator to give it. Add one, as in reportEvaluators: [confusionMatrix()].`,
  )
}

/** Throws if a comparison that is going to run has no model. Without variants, a dataset's wait for `evals compare`. */
export function planComparisons(
  loaded: LoadedEvaluation,
  content: DatasetContent,
  comparing?: Comparing,
): void {
  const { evaluation, plan, context, comparisons } = loaded
  context.judge = comparing?.judge ?? context.judge
  const declared = [...(content.comparisons ?? []), ...(evaluation.options.comparisons ?? [])]
  const taken = new Set<string>()
  for (const judge of comparing?.rubric ? [pairwise(comparing.rubric)] : declared) {
    for (const [header, value] of Object.entries(judge.choose.headers ?? {}))
      context.secrets.learn(header, String(value))
    comparisons.set(claimName(maskName(judge.name, context.secrets), taken), judge)
  }
  if (comparisons.size === 0) return
  plan.info.comparisons = [...comparisons.keys()]
  if (evaluation.variant ?? comparing)
    for (const { choose } of comparisons.values()) choose.versionWith?.(context.judge)
}

export function isJudgedAsWhole({
  evaluation,
  plan,
  evaluators,
  cases,
  comparisons,
}: LoadedEvaluation): boolean {
  const hasFigures = !isEmpty(plan.settings.threshold?.figures ?? {})
  if (evaluators.length > 0 || !(hasFigures || (evaluation.variant && comparisons.size > 0))) return false
  return [...cases.values()].every((testCase) => !testCase.evaluators?.length)
}
