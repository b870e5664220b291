import { createRequire } from 'node:module'
import type { renderTable as render } from '@evals/reporters'

export {
  argumentCorrectness,
  check,
  closeTo,
  contains,
  dataset,
  defineEvaluator,
  equals,
  equalsExpected,
  evaluate,
  hasMatchingSpan,
  incrementMetric,
  isInstance,
  loadDataset,
  matches,
  matchesSchema,
  maxDuration,
  maxModelRequests,
  maxToolCalls,
  recordToolCall,
  registerEvaluator,
  runEvaluation,
  saveDataset,
  setAttribute,
  similarity,
  toolCorrectness,
  trajectoryMatch,
} from '@evals/core'
export type {
  Case,
  CaseReport,
  Dataset,
  Duration,
  ErrorRecord,
  EvaluationOptions,
  EvaluationReport,
  Evaluator,
  EvaluatorContext,
  EvaluatorResult,
  GoldenRecord,
  Part,
  Report,
  Run,
  RunEvent,
  SpanNode,
  SpanQuery,
  Summary,
  TaskContext,
  Threshold,
} from '@evals/core'
export type { RenderTableOptions, Reporter, ReporterContext, TableOptions } from '@evals/reporters'
export { defineConfig, type Config } from '../config/config'

/** An evaluation's table, its failures and its verdict, as text. */
export const renderTable: typeof render = (report, options) => {
  // Every eval file imports this module, and few of them draw a table.
  const lazy = createRequire(import.meta.url)('./render-table.js') as { renderTable: typeof render }
  return lazy.renderTable(report, options)
}
