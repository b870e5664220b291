import type { Analysis } from './records/analysis'
import type { CaseReport } from './records/report'
import type { EvaluatorSpec } from './registry'

interface ReportEvaluatorContext {
  /** The evaluation's name. */
  name: string
  /** As in the JSON report. */
  cases: readonly CaseReport[]
  metadata: Record<string, unknown> | undefined
  signal: AbortSignal
}

/** A number stands for a scalar that takes the evaluator's name. */
type ReportEvaluatorResult = Analysis | readonly Analysis[] | number | undefined

/** A function of a whole evaluation's results. */
export interface ReportEvaluator {
  (context: ReportEvaluatorContext): ReportEvaluatorResult | PromiseLike<ReportEvaluatorResult>
  /** Set on those that a dataset file can name. */
  spec?: EvaluatorSpec
}

export function defineReportEvaluator(name: string, evaluate: ReportEvaluator): ReportEvaluator {
  return Object.defineProperty<ReportEvaluator>((context) => evaluate(context), 'name', { value: name })
}
