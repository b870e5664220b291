// `evals-runner/online`. It is built on its own, where a file `x.online.ts` takes the place of `x.ts`.
// It has the evaluators too, so that a server need not load or bundle the runner's main entry.
export { defineEvaluator, type Evaluator, type EvaluatorContext } from '../model/evaluator'
export type { ScoredCall } from '../model/records/scored-call'
export { incrementMetric, recordRetrieval, recordToolCall, setAttribute } from '../observe/task-notes'
export {
  answerRelevancy,
  argumentCorrectness,
  check,
  closeTo,
  contains,
  contextualRelevancy,
  equals,
  faithfulness,
  gEval,
  hasMatchingSpan,
  isInstance,
  llmJudge,
  matches,
  matchesSchema,
  maxDuration,
  maxModelRequests,
  maxToolCalls,
  mrr,
  ndcg,
  piiLeakage,
  precisionAtK,
  recallAtK,
  taskCompletion,
  toolCorrectness,
  toxicity,
  trajectoryMatch,
} from '../score/built-ins'
export { fileSink } from './file-sink'
export { monitor, type Monitor } from './monitor'
export type { MonitorOptions, Sink } from './options'
export { spanProcessor } from './span-processor'
export type { MonitorStats } from './tally'
