import type { CheckComparison, GateMode } from '../../model/records/comparison'
import { askOldCode, reviewAgainst, withDuels, type Fallen } from './against'
import { compareAverages, SIGNIFICANCE } from './averages'
import { suspectsOfCollapse } from './collapse'
import type { Field } from './duel'
import { DOUBT_BOUNDS, hasOnlyPassFail, isSuspicious, looksAt, lookSignificance, mayBeNoisy } from './looks'
import type { MeasuredEvaluation } from './measurements'
import type { OldCode } from './old-code'
import { suspectsOf, type PairedSeries, type Review } from './review'
import type { Suspect } from './suspect'

/** Where one evaluation stands, on the trials so far. */
export interface Assessment {
  evaluation: MeasuredEvaluation
  review: Review
  /** In the order of the review's. */
  checks: CheckComparison[]
  /** Those that can make the run red. */
  suspects: Suspect[]
  looks: number
  /** The cases that the old code must run as often as the new has. */
  owedByOld: MeasuredEvaluation['cases']
  /** Those that both sides called. With any, the old code's trials are no evidence. */
  sharedServers: string[]
  /** What another look would settle: whether it fell, or whether the code is to blame. */
  doubt?: 'fall' | 'blame'
}

export interface Basis {
  mode: GateMode
  shard: boolean
  /** Absent if there is only the old code to compare with. */
  review: ((evaluation: MeasuredEvaluation) => Review) | undefined
  old: OldCode | undefined
}

/** Tests every check of a run at once. `mayLook` is whether a doubt can still lead to another look. */
export function assess(
  evaluations: readonly MeasuredEvaluation[],
  basis: Basis,
  mayLook: boolean,
): Assessment[] {
  const { old, mode, shard } = basis
  const field: Field = { size: 0 }
  const assessments = evaluations.map((evaluation): Assessment => {
    const review = basis.review?.(evaluation) ?? reviewAgainst(old as OldCode, evaluation, field)
    const [looks, sharedServers] = [looksAt(evaluation), old?.sharedServers(evaluation) ?? []]
    return { evaluation, review, checks: [], suspects: [], looks, owedByOld: [], sharedServers }
  })
  testAverages(assessments, mayLook)
  // A shard sees part of the cases, so averages are left to the merge.
  if (shard) for (const each of assessments) leaveToMerge(each)
  const answerable = assessments.filter(
    ({ review, sharedServers }) => review.isOfOldCode ?? sharedServers.length === 0,
  )
  if (old) bringInOldCode(answerable, old, { byCase: mode === 'cases', field, mayLook })

  for (const each of assessments) {
    const { checks, lapses } = each.review
    // A shard confirms a collapse too: if a check collapsed on the whole, it did on each part.
    const ofCases =
      mode === 'cases' ? suspectsOf(each.review) : [...checks.values()].flatMap(suspectsOfCollapse)
    each.suspects = [...ofCases, ...lapses.flatMap(({ suspect }) => suspect ?? [])]
  }
  return assessments
}

function testAverages(assessments: readonly Assessment[], mayLook: boolean): void {
  const all = assessments.flatMap(({ review, looks }) =>
    Array.from(review.checks.values(), (pairs) => ({ pairs, looks, noisy: mayBeNoisy(pairs) })),
  )
  const results = compareAverages(
    all.map(({ pairs }) => pairs),
    all.map(({ pairs, looks, noisy }) =>
      looks > 1 || (mayLook && noisy)
        ? lookSignificance(
            pairs.every(({ before, after }) => hasOnlyPassFail(before) && hasOnlyPassFail(after)),
          )
        : SIGNIFICANCE,
    ),
  )
  let start = 0
  for (const each of assessments) {
    each.checks = results.slice(start, start + each.review.checks.size)
    const varying = each.checks.filter(({ pValue }) => pValue < 1).length
    for (const check of each.checks) {
      const { pairs, noisy } = all[start++] as (typeof all)[number]
      const { after } = pairs[0] as PairedSeries
      if (check.verdict !== 'unchanged' || !noisy || !isSuspicious(check, after, each.looks, varying))
        continue
      check.inDoubt = true
      if (each.looks <= DOUBT_BOUNDS.length) each.doubt = 'fall'
    }
  }
}

function leaveToMerge(assessment: Assessment): void {
  assessment.doubt = undefined
  for (const check of assessment.checks) Object.assign(check, { verdict: 'unchanged', inDoubt: undefined })
}

function bringInOldCode(
  assessments: readonly Assessment[],
  old: OldCode,
  { byCase, field, mayLook }: { byCase: boolean; field: Field; mayLook: boolean },
): void {
  const fallen = new Map(assessments.map((each) => [each, each.review.isOfOldCode ? [] : fallenOf(each)]))
  const unsettled = new Set(
    askOldCode(old, [...fallen.values()].flat(), mayLook).map(({ evaluation }) => evaluation),
  )
  for (const [each, own] of fallen) {
    const counterparts = old.counterparts(each.evaluation)
    if (each.review.isOfOldCode || own.length > 0) each.owedByOld = [...counterparts.keys()]
    if (unsettled.has(each.evaluation)) each.doubt = 'blame'
    const asked = new Set(own.map(({ key }) => key))
    each.review = withDuels(each.review, {
      byCase,
      field,
      asked,
      hasCounterpart: (testCase) => counterparts.has(testCase),
    })
  }
}

function fallenOf({ evaluation, review, checks, looks }: Assessment): Fallen[] {
  return Array.from(review.checks.keys()).flatMap((key, index) => {
    const check = checks[index] as CheckComparison
    return check.verdict === 'regressed' ? { evaluation, key, check, looks } : []
  })
}
