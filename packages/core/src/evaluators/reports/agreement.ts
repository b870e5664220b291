import { required, rules } from '../../model/option-rules'
import type { ReportEvaluator } from '../../model/report-evaluator'
import { plural } from '../../report/wording'
import { agreementOf } from '../../statistics/classification'
import { confusionOfValues } from './confusion-matrix'
import { builtInReport, pairsOf, toBoolean, type Place } from './shared'

export interface AgreementOptions {
  /** The name of the judge's assertion or label, or of a score that is one of a few values. */
  result: string
  /** The field of each case's metadata that holds the reference label. Default: its `expected`. */
  labelKey?: string
  title?: string
}

/** Cohen's kappa between an evaluator's results and labels in the dataset: 1 is full agreement, and 0 is chance. */
export function agreement(options: AgreementOptions): ReportEvaluator {
  return builtInReport(
    'Agreement',
    options,
    { result: required(rules.text), labelKey: rules.text },
    ({ cases }) => {
      const { result, labelKey, title = `Agreement of ${result}` } = options
      const has = (kind: 'assertions' | 'labels' | 'scores'): boolean =>
        cases.some(({ runs }) => runs.some((run) => Object.hasOwn(run[kind], result)))
      const from = (['assertions', 'labels', 'scores'] as const).find(has) ?? 'assertions'
      const reference: Place =
        labelKey === undefined ? { from: 'expected_output' } : { from: 'metadata', key: labelKey }
      // An empty cell is a case that nobody has labelled.
      const pairs = pairsOf(cases, [reference, { from, key: result }]).filter(([label]) => label !== '')
      const confusion = confusionOfValues(
        pairs.map(([label, given]) => [
          from === 'assertions' ? toBoolean(label, 'Label each case true or false.') : label,
          given,
        ]),
      )
      const { observed, kappa } = agreementOf(confusion)
      const description = `Over ${plural(pairs.length, 'run')}`
      return [
        { type: 'scalar', title: `${title}: Cohen's kappa`, description, value: kappa },
        { type: 'scalar', title: `${title}: share alike`, description, value: observed },
        { type: 'confusion_matrix', title, ...confusion },
      ]
    },
  )
}
