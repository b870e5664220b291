import { mean } from '../../base/statistics/basics'
import { getOwn } from '../../base/values/records'
import type { CheckComparison } from '../../model/records/comparison'
import { compareAverages, gainOf } from './averages'
import { Duel, type Field } from './duel'
import { fallOf } from './looks'
import { rerunsOf, upwards, valuesIn, type MeasuredCase, type MeasuredEvaluation } from './measurements'
import type { OldCode } from './old-code'
import { pairCases } from './pairing'
import { review, type Lapse, type PairedSeries, type Review } from './review'
import { goneFrom } from './scope'
import { allFailed, badnessAgainst, type Suspect } from './suspect'

// How the old code takes part in the rules: in place of a baseline, or as a second opinion on one.

/** Stricter than against the baseline, as there may be twice as many looks. */
const SIGNIFICANCE = 0.008
const MAX_LOOKS = 8
/** Above this p, and with half of the fall in the old code too, it is drift. */
const DRIFT_BOUND = 0.15

/** With no baseline. Nobody could accept a removal, so it is only told. */
export function reviewAgainst(old: OldCode, evaluation: MeasuredEvaluation, field: Field): Review {
  const result = review(old.recordOf(evaluation), evaluation, 1)
  const [known, counterparts] = [old.find(evaluation), old.counterparts(evaluation)]
  const isUnrecorded = (testCase: MeasuredCase): boolean =>
    counterparts.has(testCase) && !rerunsOf(testCase, 'old').some(Boolean)
  const accidental = accidentalLapses(result, evaluation, old)
  const isAccidental = new Set(accidental)
  return {
    ...result,
    isOfOldCode: true,
    added: evaluation.cases.filter((each) => !counterparts.has(each)),
    newFailures: known ? result.newFailures.filter(({ testCase }) => !isUnrecorded(testCase)) : [],
    removed: pairCases(known?.cases ?? [], evaluation.cases).removed.filter(goneFrom(evaluation)),
    lapses: accidental.map((lapse) => ({
      ...lapse,
      suspect: new Duel({ ...lapse, series: lapse.before, isBad: () => false }, field),
    })),
    dropped: result.lapses.filter((lapse) => !isAccidental.has(lapse)),
  }
}

/** The lapses that no edit of a case or of its evaluators explains. */
function accidentalLapses({ lapses, edited }: Review, evaluation: MeasuredEvaluation, old: OldCode): Lapse[] {
  const present = new Set(evaluation.cases.flatMap(({ checks }) => [...checks.keys()]))
  const isEdited = new Set(edited)
  return lapses.filter(({ testCase, key, before: { name } }) => {
    if (testCase.unchecked === testCase.runs) return true
    if (isEdited.has(testCase)) return false
    // It is still there, so it may only have turned from an assertion into a score, or back.
    if (hasEvaluator(evaluation, testCase.id, name))
      return present.has(key) || ![...testCase.checks.values()].some((each) => each.name === name)
    const { id, formerId = id } = old.counterparts(evaluation).get(testCase) ?? testCase
    // Unless it was removed, this is one of several results of an evaluator.
    return !hasEvaluator(old.find(evaluation), formerId, name) && present.has(key)
  })
}

function hasEvaluator(evaluation: MeasuredEvaluation | undefined, caseId: string, name: string): boolean {
  const { evaluators = {}, evaluatorsByCase = {} } = evaluation ?? {}
  return !!(getOwn(evaluators, name) ?? getOwn(getOwn(evaluatorsByCase, caseId) ?? {}, name))
}

interface DuelOptions {
  byCase: boolean
  field: Field
  hasCounterpart: (testCase: MeasuredCase) => boolean
  /** The checks on which the old code has run for every case. */
  asked: ReadonlySet<string>
}

/** Makes a duel of each suspect that the old code has. Pairs can also show a fall that is only partial. */
export function withDuels(reviewed: Review, { byCase, field, hasCounterpart, asked }: DuelOptions): Review {
  const withDuel = (pair: PairedSeries): PairedSeries => {
    const { testCase, key, before, after, suspect } = pair
    if (!hasCounterpart(testCase)) return pair
    const noise = { noisyPairs: 1, typicalRange: reviewed.typicalRanges.get(key) ?? 0 }
    // The old code's few trials say too little to ask that nearly all of them passed.
    const isBad =
      badnessAgainst(before, after, noise) ??
      (reviewed.isOfOldCode && gainOf(pair) <= -0.5 ? allFailed : undefined)
    const isSuspect = !!suspect || (byCase && after.values.some((value) => isBad?.([value])))
    if (!isSuspect) return pair
    const isDuel = isBad && !(asked.has(key) && isAsBadInOld(pair))
    return {
      ...pair,
      suspect: isDuel ? new Duel({ testCase, key, series: after, isBad }, field, suspect) : undefined,
    }
  }
  const asDuel = (suspect: Suspect): Suspect =>
    !reviewed.isOfOldCode && hasCounterpart(suspect.testCase) ? new Duel(suspect, field, suspect) : suspect
  return {
    ...reviewed,
    checks: new Map(Array.from(reviewed.checks, ([key, pairs]) => [key, pairs.map(withDuel)])),
    newFailures: reviewed.newFailures.map(asDuel),
  }
}

function isAsBadInOld({ testCase, key, after }: PairedSeries): boolean {
  const values = valuesIn(rerunsOf(testCase, 'old'), key)
  return values.length > 0 && mean(upwards(values, after)) <= mean(upwards(after.values, after))
}

/** A check that rule 2 found worse than the baseline. */
export interface Fallen {
  evaluation: MeasuredEvaluation
  key: string
  check: CheckComparison
  looks: number
}

/** Tests each against the old code's trials, and sets its verdict. Gives those that need another look. */
export function askOldCode(old: OldCode, fallen: readonly Fallen[], mayLook: boolean): Fallen[] {
  const reviews = new Map<MeasuredEvaluation, Review>()
  const answered = fallen.flatMap((each) => {
    const { evaluation, key } = each
    if (!reviews.has(evaluation)) reviews.set(evaluation, review(old.recordOf(evaluation), evaluation, 1))
    const pairs = reviews.get(evaluation)?.checks.get(key)
    // The old code cannot excuse a fall on cases that it mostly lacks.
    return pairs && pairs.length * 2 >= each.check.cases ? { ...each, pairs } : []
  })
  const results = compareAverages(
    answered.map(({ pairs }) => pairs),
    answered.map(() => SIGNIFICANCE),
  )
  const unsettled: Fallen[] = []
  for (const [index, each] of answered.entries()) {
    const { check, looks } = each
    const result = results[index] as CheckComparison
    check.old = { mean: result.before, pValue: result.pValue }
    if (result.verdict === 'regressed') continue
    const isAsBad = fallOf(result) <= fallOf(check) / 2
    const isSettled = looks >= MAX_LOOKS || (isAsBad && result.pValue > DRIFT_BOUND)
    // With no way to look again, the baseline's word stands unless the old code speaks against it.
    if (isSettled || mayLook || isAsBad)
      Object.assign(check, { verdict: 'unchanged' }, isAsBad ? { drift: true } : { inDoubt: true })
    if (!isSettled) unsettled.push(each)
  }
  return unsettled
}
