import { agreementOf } from '../../base/statistics/classification'
import type { Estimate } from '../../base/statistics/prediction-powered'
import { getOwn } from '../../base/values/records'
import type { LabelRecord } from '../../model/label'
import type { JudgeCheck, LabelCheck } from '../../model/records/labels'
import type { TrialResult } from '../../model/records/trial-result'
import { opinionsOf, type Opinion } from './opinions'
import type { Labellable, Outputs } from './outputs'
import { Sample } from './sample'

/** Results that are named after their cases would otherwise give a check each. */
const MAX_RESULTS = 20

export interface StoredLabels {
  records: readonly LabelRecord[]
  /** A message for each file that could not be read. */
  unreadable: string[]
}

type Labelled = Labellable & { opinion: Opinion }

/** Compares an evaluation's assertions with people's labels on the very same outputs. */
export function checkLabels(outputs: Outputs, { records, unreadable }: StoredLabels): LabelCheck {
  const { summary, notRun } = outputs.evaluation
  const opinions = opinionsOf(records)
  const labelled = [...outputs.byId.values()].flatMap((output): Labelled[] => {
    const opinion = opinions.get(output.id)
    return opinion ? [{ ...output, opinion }] : []
  })
  const sample = new Sample(outputs, opinions)
  const reasons: [LabelCheck['whyNot'], boolean][] = [
    ['unreadable', unreadable.length > 0],
    // What finished first is no random part of the cases.
    ['incomplete', notRun > 0],
    [undefined, sample.labelled >= sample.needed],
    ['other-outputs', opinions.size > labelled.length],
    ['not-random', labelled.length >= sample.needed],
    ['too-few', true],
  ]
  const [whyNot] = reasons.find(([, holds]) => holds) ?? []
  const changed = whyNot ? [] : changedSince(sample)
  const estimate = (isChanged: boolean, passes: (result: TrialResult) => boolean): Estimate | null =>
    whyNot ? null : sample.estimate(isChanged ? () => false : passes)

  const names = new Set(labelled.flatMap(({ result }) => Object.keys(result.assertions)))
  return {
    labelled: labelled.length,
    passed: labelled.filter(({ opinion }) => opinion.label === 'pass').length,
    disputed: labelled.filter(({ opinion }) => !opinion.label).length,
    others: opinions.size - labelled.length,
    sample: { size: sample.labelled + sample.gaps, gaps: sample.gaps, needed: sample.needed },
    corrected: estimate(changed.length > 0, ({ status }) => status === 'passed'),
    whyNot,
    changed,
    unreadable,
    results: [...names].slice(0, MAX_RESULTS).map((name) => ({
      ...compare(name, labelled),
      passRate: getOwn(summary.assertions, name)?.passRate ?? null,
      corrected: estimate(changed.includes(name), ({ assertions }) => !!getOwn(assertions, name)?.value),
    })),
  }
}

/** A judge that was tuned to the sample errs less there than elsewhere, and would hide its own bias. */
function changedSince(sample: Sample): string[] {
  const changed = new Set<string>()
  for (const output of sample.members) {
    for (const [name, now] of Object.entries(sample.outputs.verdictsOn(output))) {
      // A model may answer otherwise by chance. A function has no version, and shows a change by its answers alone.
      const mayVary = getOwn(output.result.assertions, name)?.version !== undefined
      for (const { verdicts } of sample.answersOn(output)) {
        const then = getOwn(verdicts, name)
        if (then?.judge !== now.judge || (then.pass !== now.pass && !mayVary)) changed.add(name)
      }
    }
  }
  return [...changed]
}

function compare(name: string, labelled: readonly Labelled[]): Omit<JudgeCheck, 'passRate' | 'corrected'> {
  const pairs = labelled.flatMap(({ testCase, trial, result, opinion: { label, note } }) => {
    const passes = getOwn(result.assertions, name)?.value
    const mention = { id: testCase.id, name: testCase.name, trial, note }
    return label && passes !== undefined ? [{ ...mention, label, passes }] : []
  })
  const count = (wanted: string, verdict: boolean): number =>
    pairs.filter(({ label, passes }) => label === wanted && passes === verdict).length
  const [failedBad, passedBad] = [count('fail', false), count('fail', true)]
  const [failedGood, passedGood] = [count('pass', false), count('pass', true)]
  const matrix = [
    [failedBad, passedBad],
    [failedGood, passedGood],
  ]
  const { observed, kappa } = agreementOf({ classLabels: ['fail', 'pass'], matrix })
  return {
    result: name,
    labelled: pairs.length,
    agreement: observed,
    kappa,
    passedBad: { count: passedBad, of: passedBad + failedBad },
    failedGood: { count: failedGood, of: failedGood + passedGood },
    disagreements: pairs
      .filter(({ label, passes }) => passes !== (label === 'pass'))
      // A bad output that got through is the graver.
      .sort((a, b) => Number(b.passes) - Number(a.passes))
      .map(({ passes, ...mention }) => mention),
  }
}
