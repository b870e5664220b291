import { maskJson, maskName, maskText } from '../../base/secrets/mask'
import type { Secrets } from '../../base/secrets/secrets'
import { isEmpty, mapKeys, mapValues } from '../../base/values/records'
import type { Analysis } from './analysis'
import type { ErrorRecord } from './error-record'
import { packCalls, unpackCalls } from './packed-calls'
import type { CaseInfo, EvaluationInfo, EvaluatorSource } from './report'
import type { SpanRecord } from './span'
import { OBSERVED_FIELDS, type Result, type TrialResult } from './trial-result'

// Each record is masked as it leaves the engine, so tasks and evaluators see the real text.
// Only the user's text is touched: a secret that equals one of our own keys or words must not change a verdict.

/** Gives the same object if none of these fields has a secret. */
function maskFields<T extends object>(record: T, fields: readonly (keyof T)[], secrets: Secrets): T {
  let result = record
  for (const field of fields) {
    const masked = maskJson(record[field], secrets)
    if (masked !== record[field]) result = { ...result, [field]: masked }
  }
  return result
}

function maskEach<T>(list: T[], mask: (item: T) => T): T[] {
  const masked = list.map(mask)
  return masked.some((item, index) => item !== list[index]) ? masked : list
}

export function maskError(error: ErrorRecord, secrets: Secrets): ErrorRecord {
  return maskFields(error, ['message', 'name', 'stack', 'frame', 'evaluator'], secrets)
}

export function maskSpan(span: SpanRecord, secrets: Secrets): SpanRecord {
  return maskFields(span, ['name', 'scope', 'statusMessage', 'attributes', 'events'], secrets)
}

export function maskCase(info: CaseInfo, secrets: Secrets): CaseInfo {
  const masked = maskFields(info, ['name', 'input', 'expected', 'metadata', 'tags', 'media'], secrets)
  return masked.name === info.name ? masked : { ...masked, id: maskName(info.id, secrets) }
}

export function maskEvaluationInfo(info: EvaluationInfo, secrets: Secrets): EvaluationInfo {
  const { name, threshold } = info
  const masked = (limits: Record<string, number>): Record<string, number> =>
    mapKeys(limits, (key) => maskName(key, secrets))
  const { scores, figures } = threshold ?? {}
  return {
    ...maskFields(info, ['variant', 'dataset', 'taskName', 'metadata'], secrets),
    name: maskName(name, secrets),
    threshold: threshold && {
      ...threshold,
      ...(scores && { scores: masked(scores) }),
      ...(figures && { figures: masked(figures) }),
    },
  }
}

export function maskSource(source: EvaluatorSource, secrets: Secrets): EvaluatorSource {
  return maskFields(source, ['name', 'arguments'], secrets)
}

export function maskAnalysis({ type, ...content }: Analysis, secrets: Secrets): Analysis {
  return { type, ...mapValues<unknown, unknown>(content, (value) => maskJson(value, secrets)) } as Analysis
}

/** Changes the result itself. `masked` notes which of the task's records are no longer what its evaluators saw. */
export function maskResult(result: TrialResult, secrets: Secrets): TrialResult {
  for (const field of OBSERVED_FIELDS) {
    const value = result[field]
    if (value === undefined || (field !== 'output' && isEmpty(value as object))) continue
    const masked =
      field === 'spans'
        ? maskEach(value as SpanRecord[], (span) => maskSpan(span, secrets))
        : maskJson(value, secrets)
    if (masked !== value)
      Object.assign(result, { [field]: masked, masked: [...new Set(result.masked).add(field)] })
  }
  result.assertions = maskResults(result.assertions, secrets)
  result.scores = maskResults(result.scores, secrets)
  result.labels = maskResults(result.labels, secrets)
  for (const field of ['errors', 'retries'] as const)
    if (result[field]?.length) result[field] = result[field].map((error) => maskError(error, secrets))
  for (const field of ['silent', 'caseEvaluators', 'servers'] as const)
    if (result[field]) result[field] = result[field].map((name) => maskText(name, secrets))
  if (result.sources) {
    const mask = (name: string): string => maskName(name, secrets)
    result.sources = mapKeys(mapValues(result.sources, mask), mask)
  }
  if (result.unseen) result.unseen = maskJson(result.unseen, secrets)
  // Masked whole, since packing may cut a text in the middle of a secret.
  if (result.modelCalls)
    result.modelCalls = packCalls(
      unpackCalls(result.modelCalls).map((call) =>
        maskFields(call, ['url', 'model', 'messages', 'reply'], secrets),
      ),
    )
  if (result.usage) result.usage = maskJson(result.usage, secrets)
  return result
}

const RESULT_FIELDS = ['value', 'reason', 'version'] as const

/** Gives the same object if it has no secret, since to copy it for every trial costs more than the search. */
function maskResults<T>(results: Record<string, Result<T>>, secrets: Secrets): Record<string, Result<T>> {
  for (const name in results) {
    const result = results[name] as Result<T>
    if (maskName(name, secrets) === name && maskFields(result, RESULT_FIELDS, secrets) === result) continue
    const masked = mapValues(results, (each) => maskFields(each, RESULT_FIELDS, secrets))
    return mapKeys(masked, (key) => maskName(key, secrets))
  }
  return results
}
