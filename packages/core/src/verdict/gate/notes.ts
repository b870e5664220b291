import { addTo } from '../../base/values/records'
import { plural } from '../../base/wording'
import type {
  CheckComparison,
  EvaluationComparison,
  GateNote,
  MissingEvaluation,
} from '../../model/records/comparison'
import type { EvaluationRef } from '../../model/records/report'
import type { Assessment } from './assess'
import {
  caseRef,
  describeLevel,
  describeMove,
  describePValue,
  describeSharing,
  HOW_NOT_TO_SHARE,
  idsOf,
  listed,
} from './findings'
import type { MeasuredCase, MeasuredEvaluation } from './measurements'
import { erroredInOld } from './old-code'
import type { Lapse } from './review'

// What the gate found that is not red, in plain words.

const WHY_DRIFT = 'so this change is not the cause: the model has drifted, or the baseline is out of date.'

/** `record` is the evaluation in the baseline, or else in the old code. */
export function notesOn(
  assessment: Assessment,
  { cases }: EvaluationComparison,
  record: MeasuredEvaluation | undefined,
): GateNote[] {
  const { review, checks, looks, sharedServers } = assessment
  const drift = checks.flatMap((check) => (check.drift ? checkDrifted(check, cases.worse) : []))
  return [
    ...(review.isOfOldCode ? ofOldCodeAlone(assessment, record) : [...drift, ...casesDrifted(assessment)]),
    ...(sharedServers.length > 0 && !review.isOfOldCode ? [baselineDecided(sharedServers)] : []),
    ...checks.flatMap((check) =>
      check.inDoubt && check.verdict !== 'regressed' ? inDoubt(check, looks) : [],
    ),
    ...(looks > 1 ? [lookedAgain(looks)] : []),
    ...(record?.formerly ? [evaluationRenamed(record.formerly, record)] : []),
    ...(review.renamed.length > 0 ? [casesRenamed(review.renamed)] : []),
  ]
}

function checkDrifted(check: CheckComparison, worse: EvaluationComparison['cases']['worse']): GateNote {
  const own = worse.filter((each) => each.check === check.name && each.suspicion !== 'confirmed')
  const ofOld = describeLevel(check.old?.mean ?? NaN, check.kind)
  return {
    kind: 'drift',
    message: `A check is worse than the baseline: ${check.name} ${describeMove(check)}. The old code, run now, gives ${ofOld}, ${WHY_DRIFT}`,
    details: listed(own, (each) => `${each.name}: ${describeMove(each)}`),
    cases: own.map(({ id }) => id),
    check: check.name,
  }
}

function casesDrifted({ suspects }: Assessment): GateNote[] {
  const drifted = suspects.filter(({ state }) => state === 'drift')
  const cases = idsOf(drifted)
  if (cases.length === 0) return []
  const message = `${plural(cases.length, 'case')} did worse than the baseline allows. The old code, run now, is just as bad, ${WHY_DRIFT}`
  const details = listed(drifted, ({ testCase, series }) => `${caseRef(testCase).name}: ${series.name}`)
  return [{ kind: 'drift', message, details, cases }]
}

function baselineDecided(sharedServers: readonly string[]): GateNote {
  const message = `${describeSharing(sharedServers)}, so the baseline alone decided. ${HOW_NOT_TO_SHARE}`
  return { kind: 'not-compared', message }
}

function inDoubt(check: CheckComparison, looks: number): GateNote {
  const move = `${check.name} ${describeMove(check)}`
  const message = check.old
    ? `A check is worse than the baseline: ${move}. The old code gives ${describeLevel(check.old.mean, check.kind)}, and ${plural(looks, 'look')} could not tell the two apart (${describePValue(check.old.pValue)}).`
    : `A check may have fallen: ${move} (${describePValue(check.pValue)}). ${looks > 1 ? `${plural(looks, 'look')} could not tell that from noise` : 'That could be noise, and it was not run again to see'}.`
  return { kind: 'doubt', message, check: check.name }
}

function lookedAgain(looks: number): GateNote {
  const message = `A fall was in doubt, so every case ran ${looks === 2 ? 'once more' : `${looks - 1} more times`}. The gate's figures count those runs too.`
  return { kind: 'looked-again', message }
}

function evaluationRenamed(before: EvaluationRef, after: EvaluationRef): GateNote {
  const where = before.file === after.file ? '' : ` in ${before.file}`
  return {
    kind: 'renamed',
    message: `It has the cases of "${before.name}"${where}, and is compared with that.`,
  }
}

function casesRenamed(renamed: Assessment['review']['renamed']): GateNote {
  return {
    kind: 'renamed',
    message: `${plural(renamed.length, 'case')} changed name, and kept ${renamed.length === 1 ? 'its' : 'their'} history.`,
    details: listed(renamed, ({ testCase, formerId }) => `${formerId} → ${caseRef(testCase).name}`),
    cases: idsOf(renamed),
  }
}

function ofOldCodeAlone(assessment: Assessment, record: MeasuredEvaluation | undefined): GateNote[] {
  const note = (message: string, cases: readonly MeasuredCase[] = []): GateNote => ({
    kind: 'not-compared',
    message,
    details: listed(cases, (each) => caseRef(each).name),
    cases: cases.map(({ id }) => id),
  })
  if (!record) return [note('The old code lacks this evaluation, so it is judged as with no baseline.')]
  const { review, evaluation } = assessment
  const [dropped, errored] = [new Map<string, Lapse[]>(), erroredInOld(evaluation)]
  for (const lapse of review.dropped) addTo(dropped, lapse.before.name, lapse)
  const isKnown = review.checks.size > 0 || review.dropped.length > 0
  const fresh = new Map(isKnown ? evaluation.cases.flatMap(({ checks }) => [...checks]) : [])
  return [
    ...(review.removed.length > 0
      ? [note(`${plural(review.removed.length, 'case')} of the old code no longer ran.`, review.removed)]
      : []),
    ...Array.from(dropped, ([name, lapses]) =>
      note(
        `${name} gave a result in the old code, and now gives none on ${plural(lapses.length, 'case')}.`,
        lapses.map(({ testCase }) => testCase),
      ),
    ),
    ...Array.from(fresh).flatMap(([key, { name }]) =>
      review.checks.has(key) ? [] : note(`${name} is new, or has a new version, so it was not compared.`),
    ),
    ...(errored.length > 0
      ? [note(`The old code errored on ${plural(errored.length, 'case')}.`, errored)]
      : []),
  ]
}

/** For an evaluation of the old code that the run lacks. */
export function noLongerRuns({ file, name, cases }: MissingEvaluation): GateNote {
  const message = `${plural(cases.length, 'case')} of "${name}" in ${file} ran in the old code, and no longer.`
  return { kind: 'not-compared', message }
}
