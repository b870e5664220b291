import { camelCase } from '../../base/values/names'
import { mapKeys } from '../../base/values/records'
import { millisecondsFromFile } from '../../model/duration'
import type { Evaluator } from '../../model/evaluator'
import type { PairwiseJudge } from '../../model/pairwise-judge'
import type { EvaluatorType, Parameter } from '../../model/registry'
import type { ReportEvaluator } from '../../model/report-evaluator'
import { argumentCorrectness } from '../../score/evaluators/agents/argument-correctness'
import { hasMatchingSpan } from '../../score/evaluators/agents/has-matching-span'
import { maxModelRequests, maxToolCalls } from '../../score/evaluators/agents/limits'
import { queryFromFile } from '../../score/evaluators/agents/span-query'
import { toolCorrectness } from '../../score/evaluators/agents/tool-correctness'
import { trajectoryMatch } from '../../score/evaluators/agents/trajectory-match'
import { closeTo } from '../../score/evaluators/close-to'
import { contains } from '../../score/evaluators/contains'
import { equals, equalsExpected } from '../../score/evaluators/equals'
import { isInstance } from '../../score/evaluators/is-instance'
import { jsonMatch } from '../../score/evaluators/json/json-match'
import { matches } from '../../score/evaluators/matches'
import { maxDuration } from '../../score/evaluators/max-duration'
import { mrr, ndcg, precisionAtK, recallAtK } from '../../score/evaluators/ranking/scorers'
import { agreement } from '../../score/evaluators/reports/agreement'
import { confusionMatrix } from '../../score/evaluators/reports/confusion-matrix'
import { kolmogorovSmirnov, precisionRecall, rocAuc } from '../../score/evaluators/reports/curves'
import { similarity } from '../../score/evaluators/similarity'
import { conversationCompleteness } from '../../score/judges/conversation/conversation-completeness'
import { knowledgeRetention } from '../../score/judges/conversation/knowledge-retention'
import { outcomeReached } from '../../score/judges/conversation/outcome-reached'
import { roleAdherence } from '../../score/judges/conversation/role-adherence'
import { turnRelevancy } from '../../score/judges/conversation/turn-relevancy'
import { gEval } from '../../score/judges/g-eval'
import { llmJudge, resultFromFile } from '../../score/judges/llm-judge'
import { pairwise } from '../../score/judges/pairwise'
import { answerRelevancy } from '../../score/judges/rag/answer-relevancy'
import { contextualPrecision } from '../../score/judges/rag/contextual-precision'
import { contextualRecall } from '../../score/judges/rag/contextual-recall'
import { contextualRelevancy } from '../../score/judges/rag/contextual-relevancy'
import { faithfulness } from '../../score/judges/rag/faithfulness'
import { hallucination } from '../../score/judges/rag/hallucination'
import { piiLeakage } from '../../score/judges/safety/pii-leakage'
import { toxicity } from '../../score/judges/safety/toxicity'
import { semanticSimilarity } from '../../score/judges/semantic-similarity'
import { taskCompletion } from '../../score/judges/task-completion'
import { structuredJudge } from './structured-judge'

// The built-in evaluators as dataset files name them. Each checks its own arguments, so they pass through untyped.

type Parameters = Record<string, Parameter>

const needed = (type?: Parameter['type']): Parameter => ({ type, required: true })
const flag = (usual: boolean): Parameter => ({ type: 'boolean', default: usual })
const choice = (usual: string): Parameter => ({ type: 'string', default: usual })
const LIST = { type: 'array' }
const MAP = { type: 'object' }
const TEXT = { type: 'string' }
const NUMBER = { type: 'number' }
const NAMED = { evaluation_name: TEXT }
const JUDGE = { model: TEXT, model_settings: MAP, ...NAMED }
const METRIC = { threshold: NUMBER, ...JUDGE }
const RANKING = { relevant: TEXT, retrieved: TEXT, threshold: NUMBER, ...NAMED }
const RANKING_AT_K = { k: needed('integer'), ...RANKING }
const SHOWING = { include_input: flag(false), include_expected_output: flag(false) }

/** Calls `make` with the first `positional` parameters in order, and then the rest as its options. */
function typeOf<Made>(
  make: (...values: never[]) => Made,
  positional: number,
  parameters: Parameters,
): EvaluatorType<Made> {
  const leading = Object.keys(parameters).slice(0, positional)
  return {
    parameters,
    create(values) {
      const rest = Object.entries(values).filter(([key]) => !leading.includes(key))
      const options = mapKeys(Object.fromEntries(rest), (key) =>
        key === 'evaluation_name' ? 'name' : camelCase(key),
      )
      return make(...([...leading.map((key) => values[key]), options] as never[]))
    },
  }
}

export const EVALUATOR_TYPES: Record<string, EvaluatorType<Evaluator>> = {
  Equals: typeOf(equals, 1, { value: needed(), ...NAMED }),
  EqualsExpected: typeOf(equalsExpected, 0, NAMED),
  // Python's default is the strict one and Go's is not, so `case_sensitive` has none here and is always saved.
  Contains: typeOf(
    (value: unknown, options: object) => contains(value, { caseSensitive: true, ...options }),
    1,
    {
      value: needed(),
      case_sensitive: { type: 'boolean' },
      as_strings: flag(false),
      ...NAMED,
    },
  ),
  IsInstance: typeOf(isInstance, 1, { type_name: needed('string'), ...NAMED }),
  MaxDuration: typeOf(
    (seconds: unknown, options: object) => maxDuration(millisecondsFromFile(seconds), options),
    1,
    {
      seconds: needed(['number', 'string']),
      ...NAMED,
    },
  ),
  Matches: typeOf(
    (pattern: string, { flags, ...options }: { flags?: string }) =>
      matches(new RegExp(pattern, flags), options),
    1,
    {
      pattern: needed('string'),
      flags: choice(''),
      ...NAMED,
    },
  ),
  CloseTo: typeOf(
    (target: number | undefined, options: object) =>
      target === undefined ? closeTo(options) : closeTo(target, options),
    1,
    {
      target: NUMBER,
      tolerance: NUMBER,
      ...NAMED,
    },
  ),
  Similarity: typeOf(similarity, 0, { threshold: NUMBER, ...NAMED }),
  SemanticSimilarity: typeOf(semanticSimilarity, 0, {
    model: needed('string'),
    threshold: NUMBER,
    model_settings: MAP,
    ...NAMED,
  }),
  JsonMatch: typeOf(jsonMatch, 0, {
    threshold: NUMBER,
    ignore: LIST,
    any_order: { type: ['boolean', 'array'], default: false },
    compare: MAP,
    ...NAMED,
  }),
  RecallAtK: typeOf(recallAtK, 1, RANKING_AT_K),
  PrecisionAtK: typeOf(precisionAtK, 1, RANKING_AT_K),
  Mrr: typeOf(mrr, 0, RANKING),
  Ndcg: typeOf(ndcg, 1, RANKING_AT_K),
  HasMatchingSpan: typeOf(
    (query: unknown, options: object) => hasMatchingSpan(queryFromFile(query), options),
    1,
    { query: needed('object'), ...NAMED },
  ),
  ToolCorrectness: typeOf(toolCorrectness, 1, {
    expected_tools: LIST,
    allow_extra: flag(false),
    include_failed: flag(false),
    ...NAMED,
  }),
  TrajectoryMatch: typeOf(trajectoryMatch, 1, {
    expected_trajectory: LIST,
    order: choice('in_order'),
    include_failed: flag(false),
    threshold: NUMBER,
    ...NAMED,
  }),
  ArgumentCorrectness: typeOf(argumentCorrectness, 2, {
    tool_name: TEXT,
    expected_arguments: MAP,
    match_mode: choice('subset'),
    occurrence: { type: ['string', 'integer'] },
    include_failed: flag(false),
    ...NAMED,
  }),
  MaxToolCalls: typeOf(maxToolCalls, 1, {
    max_calls: needed('integer'),
    include_failed: flag(true),
    ...NAMED,
  }),
  MaxModelRequests: typeOf(maxModelRequests, 1, { max_requests: needed('integer'), ...NAMED }),
  LLMJudge: typeOf(
    (rubric: string, { score, assertion, ...options }: Record<string, unknown>) =>
      llmJudge(rubric, {
        ...options,
        score: resultFromFile(score),
        assertion: resultFromFile(assertion),
      } as object),
    1,
    {
      rubric: needed('string'),
      ...SHOWING,
      score: { type: ['boolean', 'object'], default: false },
      assertion: { type: ['boolean', 'object'] },
      ...JUDGE,
    },
  ),
  StructuredJudge: typeOf(structuredJudge, 1, {
    questions: needed(['string', 'object']),
    ...SHOWING,
    ...JUDGE,
  }),
  GEval: typeOf(gEval, 1, {
    criteria: needed('string'),
    evaluation_steps: LIST,
    score_range: { ...LIST, default: [1, 5] },
    ...SHOWING,
    ...METRIC,
  }),
  Faithfulness: typeOf(faithfulness, 0, METRIC),
  AnswerRelevancy: typeOf(answerRelevancy, 0, METRIC),
  ContextualPrecision: typeOf(contextualPrecision, 0, METRIC),
  ContextualRecall: typeOf(contextualRecall, 0, METRIC),
  ContextualRelevancy: typeOf(contextualRelevancy, 0, METRIC),
  Hallucination: typeOf(hallucination, 0, METRIC),
  TaskCompletion: typeOf(taskCompletion, 0, { ...METRIC, task: TEXT }),
  PiiLeakage: typeOf(piiLeakage, 0, { ...METRIC, allow: TEXT }),
  Toxicity: typeOf(toxicity, 0, METRIC),
  OutcomeReached: typeOf(outcomeReached, 0, JUDGE),
  ConversationCompleteness: typeOf(conversationCompleteness, 0, METRIC),
  KnowledgeRetention: typeOf(knowledgeRetention, 0, METRIC),
  RoleAdherence: typeOf(roleAdherence, 1, { role: needed('string'), ...METRIC }),
  TurnRelevancy: typeOf(turnRelevancy, 0, METRIC),
}

export const COMPARISON_TYPES = new Map<string, EvaluatorType<PairwiseJudge>>([
  [
    'Pairwise',
    typeOf(pairwise, 1, { rubric: needed('string'), ...SHOWING, include_input: flag(true), ...JUDGE }),
  ],
])

const CURVE = {
  score_key: needed('string'),
  positive_from: needed('string'),
  positive_key: TEXT,
  positive_label: TEXT,
  score_from: choice('scores'),
  n_thresholds: { type: 'integer', default: 100 },
  title: TEXT,
}

export const REPORT_EVALUATOR_TYPES: Record<string, EvaluatorType<ReportEvaluator>> = {
  ConfusionMatrixEvaluator: typeOf(confusionMatrix, 0, {
    predicted_from: choice('output'),
    predicted_key: TEXT,
    expected_from: choice('expected_output'),
    expected_key: TEXT,
    title: TEXT,
  }),
  PrecisionRecallEvaluator: typeOf(precisionRecall, 0, CURVE),
  ROCAUCEvaluator: typeOf(rocAuc, 0, CURVE),
  KolmogorovSmirnovEvaluator: typeOf(kolmogorovSmirnov, 0, CURVE),
  Agreement: typeOf(agreement, 0, { result: needed('string'), label_key: TEXT, title: TEXT }),
}
