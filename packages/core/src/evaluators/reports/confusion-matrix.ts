import { rules } from '../../model/option-rules'
import type { ReportEvaluator } from '../../model/report-evaluator'
import { classScores, confusionOf, type Confusion } from '../../statistics/classification'
import { UsageError } from '../../usage-error'
import { asText } from '../../values/encode'
import { builtInReport, checkPlace, pairsOf } from './shared'

type From = 'output' | 'expected_output' | 'metadata' | 'labels'

export interface ConfusionMatrixOptions {
  /** Default `'output'`. */
  predictedFrom?: From
  /** A label's name, or a field of the value. */
  predictedKey?: string
  /** Default `'expected_output'`. */
  expectedFrom?: From
  expectedKey?: string
  title?: string
}

const FROM = rules.oneOf('output', 'expected_output', 'metadata', 'labels')
const MAX_CLASSES = 200

export function confusionOfValues(pairs: readonly (readonly [unknown, unknown])[]): Confusion {
  const texts = pairs.map(([expected, predicted]) => [asText(expected), asText(predicted)] as const)
  if (new Set(texts.flat()).size <= MAX_CLASSES) return confusionOf(texts)
  throw new UsageError(
    'NO_DATA',
    `There are over ${MAX_CLASSES} different values, so these are not classes. Read them from a label instead.`,
  )
}

/** Counts each pair of expected and predicted class, and gives each class's precision, recall and F1. */
export function confusionMatrix(options: ConfusionMatrixOptions = {}): ReportEvaluator {
  const { predictedFrom = 'output', expectedFrom = 'expected_output', title = 'Confusion Matrix' } = options
  const expected = checkPlace('expectedKey', { from: expectedFrom, key: options.expectedKey })
  const predicted = checkPlace('predictedKey', { from: predictedFrom, key: options.predictedKey })
  const accepts = {
    predictedFrom: FROM,
    predictedKey: rules.text,
    expectedFrom: FROM,
    expectedKey: rules.text,
  }
  return builtInReport('ConfusionMatrixEvaluator', options, accepts, ({ cases }) => {
    const confusion = confusionOfValues(pairsOf(cases, [expected, predicted]))
    const rows = classScores(confusion).map(({ precision, recall, f1, support }, index) => [
      confusion.classLabels[index] ?? '',
      precision,
      recall,
      f1,
      support,
    ])
    return [
      { type: 'confusion_matrix', title, ...confusion },
      {
        type: 'table',
        title: `${title} by class`,
        columns: ['Class', 'Precision', 'Recall', 'F1', 'Support'],
        rows,
      },
    ]
  })
}
