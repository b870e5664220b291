import { sum } from '../../../base/statistics/basics'
import { agreementOf } from '../../../base/statistics/classification'
import { UsageError } from '../../../base/usage-error'
import { asText } from '../../../base/values/encode'
import { isRecord } from '../../../base/values/json'
import { preview } from '../../../base/values/preview'
import { getOwn } from '../../../base/values/records'
import { groupDigits, plural } from '../../../base/wording'
import { agreesName, LABEL_KEY } from '../../../model/label'
import { required, rules } from '../../../model/option-rules'
import type { Analysis } from '../../../model/records/analysis'
import type { CaseReport } from '../../../model/records/report'
import { defineReportEvaluator, type ReportEvaluator } from '../../../model/report-evaluator'
import { confusionOfValues } from './confusion-matrix'
import { builtInReport, pairedTrials, toBoolean, type PairedTrial, type Place } from './shared'

export interface AgreementOptions {
  /** The name of the judge's assertion or label, or of a score that is one of a few values. */
  result: string
  /** The field of each case's metadata that holds the reference label. Default: people's label, or else `expected`. */
  labelKey?: string
  title?: string
}

const KINDS = ['assertions', 'labels', 'scores'] as const
const YES_OR_NO: unknown[] = [true, false, 0, 1]

/**
 * Lists where an evaluator's results differ from labels in the dataset, and gives Cohen's kappa between the two:
 * 1 is full agreement, and 0 is chance.
 * @example
 * const reportEvaluators = [agreement({ result: 'LLMJudge', labelKey: 'human' })]
 */
export function agreement(options: AgreementOptions): ReportEvaluator {
  const accepts = { result: required(rules.text), labelKey: rules.text }
  return builtInReport('Agreement', options, accepts, ({ cases }) => analysesOf(cases, options))
}

/** For a dataset of labels whose evaluation names no `agreement` of its own. */
export const agreementOfEach = defineReportEvaluator('Agreement', ({ cases }) => {
  const results = cases
    .flatMap(({ runs }) => runs)
    .flatMap(({ labels, assertions }) =>
      Object.keys(labels).filter((name) => getOwn(assertions, agreesName(name))),
    )
  return [...new Set(results)].flatMap((result) => analysesOf(cases, { result }))
})

function analysesOf(cases: readonly CaseReport[], options: AgreementOptions): Analysis[] {
  const isLabelled = cases.some(({ metadata }) => isRecord(metadata) && LABEL_KEY in metadata)
  const { result, labelKey = isLabelled ? LABEL_KEY : undefined, title = `Agreement of ${result}` } = options
  const has = (kind: (typeof KINDS)[number]): boolean =>
    cases.some(({ runs }) => runs.some((trialResult) => Object.hasOwn(trialResult[kind], result)))
  const reference: Place =
    labelKey === undefined ? { from: 'expected_output' } : { from: 'metadata', key: labelKey }
  // An empty cell is a case that nobody has labelled.
  const trialsFrom = (from: Place['from']): PairedTrial[] =>
    pairedTrials(cases, [reference, { from, key: result }]).filter(
      ({ pair }) => asText(pair[0]).trim() !== '',
    )
  const isGraded = has('scores') && trialsFrom('scores').some(({ pair }) => Number(pair[0]) > 1)
  const kind = isGraded ? 'scores' : (KINDS.find(has) ?? 'assertions')
  const given = trialsFrom(kind)
  const verdicts = labelKey === LABEL_KEY ? [...YES_OR_NO, 'pass', 'fail'] : YES_OR_NO
  const isYesOrNo = !isGraded && given.every(({ pair }) => verdicts.includes(pair[1]))
  const classOf = (value: unknown): unknown =>
    isYesOrNo ? toBoolean(value, 'Label each case true or false.') : asText(value).trim()
  const trials = given.map((each): PairedTrial => ({
    ...each,
    pair: [classOf(each.pair[0]), classOf(each.pair[1])],
  }))

  const confusion = confusionOfValues(trials.map(({ pair }) => pair))
  const isUnshared = (row: number[], index: number): boolean =>
    sum(row) === 0 || confusion.matrix.every((each) => each[index] === 0)
  if (!isYesOrNo && confusion.matrix.every(isUnshared)) {
    throw new UsageError(
      'NO_DATA',
      `"${result}" and the labels have no value in common: ${preview(confusion.classLabels)}. Spell them alike.`,
    )
  }
  const { observed, kappa } = agreementOf(confusion)
  const description = `Over ${plural(trials.length, 'run')}`
  return [
    ...disagreements(`${title}: disagreements`, trials, kind, result),
    { type: 'scalar', title: `${title}: Cohen's kappa`, description, value: kappa },
    { type: 'scalar', title: `${title}: share alike`, description, value: observed },
    ...(isYesOrNo
      ? [mistakes(`${title}: passes bad`, trials, false), mistakes(`${title}: fails good`, trials, true)]
      : []),
    { type: 'confusion_matrix', title, ...confusion },
  ]
}

function disagreements(
  title: string,
  trials: PairedTrial[],
  kind: (typeof KINDS)[number],
  name: string,
): Analysis[] {
  const word = (value: unknown): string =>
    typeof value === 'boolean' ? (value ? 'pass' : 'fail') : String(value)
  const rows = trials
    .filter(({ pair }) => pair[0] !== pair[1])
    // A bad output that got through is the graver.
    .sort((a, b) => Number(b.pair[1] === true) - Number(a.pair[1] === true))
    .map(({ testCase, result, pair }) => [
      testCase.runs.length > 1 ? `${testCase.name}, run ${result.trial + 1}` : testCase.name,
      ...pair.map(word),
      getOwn<{ reason?: string }>(result[kind], name)?.reason ?? null,
    ])
  return rows.length > 0 ? [{ type: 'table', title, columns: ['Case', 'Label', name, 'Reason'], rows }] : []
}

/** The share of the outputs with this label that the evaluator got wrong. */
function mistakes(title: string, trials: PairedTrial[], label: boolean): Analysis {
  const labelled = trials.filter(({ pair }) => pair[0] === label)
  const wrong = labelled.filter(({ pair }) => pair[1] !== label).length
  return {
    type: 'scalar',
    title,
    description: `That is ${groupDigits(wrong)} of ${plural(labelled.length, label ? 'good output' : 'bad output')}`,
    value: labelled.length > 0 ? wrong / labelled.length : null,
    direction: 'lower',
  }
}
