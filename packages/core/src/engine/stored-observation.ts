import { decodeValue } from '../base/values/decode'
import { encodeValue } from '../base/values/encode'
import { mapValues } from '../base/values/records'
import type { ObservedToolCall } from '../model/records/tool-call'
import type { TrialResult } from '../model/records/trial-result'
import type { Observation } from '../observe/observation'

// An observation as a trial's result holds it, and back.

export function keepObservation(
  result: TrialResult,
  {
    durationMs,
    metrics,
    attributes,
    spans,
    toolCalls,
    retrieval,
    chunks,
    unseen,
    servers,
    modelCalls,
    seededTurns,
  }: Observation,
): void {
  result.durationMs = roundMs(durationMs)
  result.metrics = { ...metrics }
  result.attributes = mapValues(attributes, encodeValue)
  const details = {
    spans,
    toolCalls: toolCalls?.length ? encodeValue(toolCalls) : undefined,
    retrieval,
    chunks,
    unseen,
    servers,
    modelCalls,
    seededTurns,
  }
  // Most trials have none of them, and are smaller without the keys. A retry must clear those of the attempt before.
  if (result.retries ?? spans ?? toolCalls ?? retrieval ?? chunks ?? seededTurns ?? unseen)
    Object.assign(result, details)
}

export function recallObservation({
  output,
  durationMs,
  metrics,
  attributes,
  spans,
  toolCalls,
  retrieval,
  chunks,
  unseen,
  servers,
  modelCalls,
  seededTurns,
}: TrialResult): Observation {
  return {
    output: decodeValue(output),
    durationMs,
    metrics: { ...metrics },
    attributes: mapValues(attributes, decodeValue),
    toolCalls: toolCalls?.map((call) => decodeValue(call as never) as ObservedToolCall),
    spans,
    retrieval,
    chunks,
    unseen,
    servers,
    modelCalls,
    seededTurns,
  }
}

export function roundMs(milliseconds: number): number {
  return Math.round(milliseconds * 10_000) / 10_000
}
