import type { Attributes } from '@opentelemetry/api'
import { maskJson } from '../../base/secrets/mask'
import type { Secrets } from '../../base/secrets/secrets'
import { sum } from '../../base/statistics/basics'
import { isRecord } from '../../base/values/json'
import { snakeCase } from '../../base/values/names'
import { mapKeys, mapValues, withoutEmpty } from '../../base/values/records'
import type { Evaluator } from '../../model/evaluator'
import type { Analysis } from '../../model/records/analysis'
import type { CaseInfo, EvaluationFacts, EvaluationInfo } from '../../model/records/report'
import type { Result, TrialResult } from '../../model/records/trial-result'
import { sourceOf } from '../../score/sources'

// The span names and attributes of Pydantic Evals, which Logfire's evals views read. The braces are literal.

export const SCOPE = 'pydantic-evals'
export const SPAN_NAMES = {
  experiment: 'evaluate {name}',
  case: 'case: {case_name}',
  task: 'execute {task}',
  evaluator: 'evaluator: {evaluator_name}',
  reportEvaluator: 'report_evaluator: {evaluator_name}',
}

export type Fields = Record<string, unknown>

export function toAttributes(spanName: string, given: Fields, secrets: Secrets): Attributes {
  const fields = mapValues(given, (value) => maskJson(value, secrets))
  const template = spanName === SPAN_NAMES.evaluator ? `Calling ${spanName}` : spanName
  const isPrimitive = (value: unknown): value is string | number | boolean =>
    value !== undefined && typeof value !== 'object'
  const properties = mapValues(fields, (value) =>
    Array.isArray(value) ? { type: 'array' } : isRecord(value) ? { type: 'object' } : {},
  )
  return {
    ...mapValues(fields, (value) => (isPrimitive(value) ? value : JSON.stringify(value ?? null))),
    ...openInference(spanName, fields),
    'logfire.msg_template': template,
    'logfire.msg': template.replace(/\{(\w+)\}/, (_, key: string) => String(fields[key])),
    'logfire.span_type': 'span',
    'logfire.json_schema': JSON.stringify({ type: 'object', properties }),
  }
}

/** Without these, Phoenix has a span of unknown kind, with no input or output. */
function openInference(spanName: string, { inputs, output }: Fields): Attributes {
  const isEvaluator = spanName === SPAN_NAMES.evaluator || spanName === SPAN_NAMES.reportEvaluator
  const attributes: Attributes = { 'openinference.span.kind': isEvaluator ? 'EVALUATOR' : 'CHAIN' }
  for (const [key, value] of Object.entries({ input: inputs, output })) {
    if (value === undefined) continue
    const isText = typeof value === 'string'
    attributes[`${key}.value`] = isText ? value : JSON.stringify(value)
    attributes[`${key}.mime_type`] = isText ? 'text/plain' : 'application/json'
  }
  return attributes
}

export function caseFields(
  { taskName, repeat }: EvaluationInfo,
  { name, input, metadata, expected }: CaseInfo,
  trial: number,
): Fields {
  return {
    task_name: taskName,
    case_name:
      trial >= repeat
        ? `${name} [re-run ${trial + 1}]`
        : repeat > 1
          ? `${name} [${trial + 1}/${repeat}]`
          : name,
    inputs: input,
    metadata,
    expected_output: expected,
    ...((repeat > 1 || trial >= repeat) && { 'logfire.experiment.source_case_name': name }),
  }
}

function sourceFields(evaluator: Parameters<typeof sourceOf>[0]): Fields {
  const { name, arguments: values = null } = sourceOf(evaluator)
  return { name, arguments: values }
}

export function resultFields(result: TrialResult, sources: ReadonlyMap<string, Evaluator>): Fields {
  const described = (results: Record<string, Result<unknown>>): Fields =>
    mapValues(results, ({ value, reason = null, version = null }, name) => ({
      name,
      value,
      reason,
      source: sourceFields(sources.get(name) ?? { name }),
      evaluator_version: version,
    }))
  const { output, durationMs, metrics, attributes, assertions, scores, labels } = result
  return {
    output,
    task_duration: durationMs / 1000,
    metrics,
    attributes,
    assertions: described(assertions),
    scores: described(scores),
    labels: described(labels),
  }
}

export function experimentFields(
  { name, taskName, dataset, repeat, metadata }: EvaluationInfo,
  cases: number,
): Fields {
  return {
    name,
    task_name: taskName,
    dataset_name: dataset,
    n_cases: cases,
    'gen_ai.operation.name': 'experiment',
    ...withoutEmpty({ metadata, 'logfire.experiment.repeat': repeat > 1 ? repeat : null }),
  }
}

export function summaryFields(
  { summary, repeat, metadata, analyses = [], errors }: EvaluationFacts,
  cases: number,
): Fields {
  const counts = Object.values(summary.assertions)
  const passRate =
    counts.length > 0 ? sum(counts.map(({ passed }) => passed)) / sum(counts.map(({ count }) => count)) : null
  const averages = {
    name: 'Averages',
    scores: mapValues(summary.scores, ({ mean }) => mean),
    labels: summary.labels,
    metrics: mapValues(summary.metrics, ({ mean }) => mean),
    assertions: passRate,
    task_duration: summary.durationMs / 1000,
    total_duration: summary.totalDurationMs / 1000,
  }
  const failures = errors.flatMap(({ evaluator, name, message, stack = '' }) =>
    evaluator === undefined
      ? []
      : {
          name: evaluator,
          error_message: name ? `${name}: ${message}` : message,
          error_stacktrace: stack,
          source: sourceFields({ name: evaluator }),
        },
  )
  return withoutEmpty({
    assertion_pass_rate: passRate,
    'logfire.experiment.metadata': withoutEmpty({
      n_cases: cases,
      repeat: repeat > 1 ? repeat : null,
      metadata,
      averages: summary.runs > 0 ? averages : null,
    }),
    'logfire.experiment.analyses': analyses.length > 0 ? analyses.map(analysisFields) : null,
    'logfire.experiment.report_evaluator_failures': failures.length > 0 ? failures : null,
  })
}

function analysisFields(analysis: Analysis): Fields {
  return { description: null, ...mapKeys<unknown>({ ...analysis }, snakeCase) }
}
