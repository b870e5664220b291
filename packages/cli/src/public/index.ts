import { createRequire } from 'node:module'
import type { renderTable as render } from '@evals/reporters'

export {
  agreement,
  answerRelevancy,
  argumentCorrectness,
  check,
  closeTo,
  confusionMatrix,
  contains,
  contextualPrecision,
  contextualRecall,
  contextualRelevancy,
  conversationCompleteness,
  dataset,
  datasetFromText,
  datasetToText,
  defineEvaluator,
  equals,
  equalsExpected,
  evaluate,
  faithfulness,
  gEval,
  hallucination,
  hasMatchingSpan,
  incrementMetric,
  isInstance,
  jsonMatch,
  knowledgeRetention,
  kolmogorovSmirnov,
  llmJudge,
  loadDataset,
  matches,
  matchesSchema,
  maxDuration,
  maxModelRequests,
  maxToolCalls,
  mrr,
  ndcg,
  outcomeReached,
  pairwise,
  piiLeakage,
  precisionAtK,
  precisionRecall,
  recallAtK,
  recordRetrieval,
  recordToolCall,
  registerEvaluator,
  registerReportEvaluator,
  rocAuc,
  roleAdherence,
  runEvaluation,
  saveDataset,
  semanticSimilarity,
  setAttribute,
  similarity,
  taskCompletion,
  toolCorrectness,
  toxicity,
  trajectoryMatch,
  turnRelevancy,
  withCase,
  withEvaluator,
} from '@evals/core'
export type {
  Analysis,
  Case,
  CaseReport,
  Chunk,
  Dataset,
  Duration,
  EmbeddingModel,
  ErrorRecord,
  EvaluationOptions,
  EvaluationReport,
  Evaluator,
  EvaluatorContext,
  EvaluatorResult,
  GoldenRecord,
  JudgeModel,
  JudgeRequest,
  PairwiseJudge,
  PairwiseResult,
  Part,
  Report,
  ReportEvaluator,
  TrialResult as Run,
  RunEvent,
  Slice,
  SpanNode,
  SpanQuery,
  Summary,
  TaskContext,
  Threshold,
  Turn,
} from '@evals/core'
export type { RenderTableOptions, Reporter, ReporterContext, TableOptions } from '@evals/reporters'
export { defineConfig, type Config } from '../config/config'
export { mock, type MockFactory } from './mock'

/**
 * An evaluation's table, its failures and its verdict, as text.
 * @example
 * const report = await runEvaluation('answers', {
 *   dataset: questions,
 *   task: answer,
 *   evaluators: [equalsExpected()],
 * })
 * console.log(renderTable(report, { includeOutput: true }))
 */
export const renderTable: typeof render = (report, options) => {
  // Every eval file imports this module, and few of them draw a table.
  const lazy = createRequire(import.meta.url)('./render-table.js') as { renderTable: typeof render }
  return lazy.renderTable(report, options)
}
