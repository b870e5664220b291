import { decodeValue } from '../base/values/decode'
import { encodeValue } from '../base/values/encode'
import { mapValues } from '../base/values/records'
import type { ObservedToolCall } from '../model/records/tool-call'
import type { TrialResult } from '../model/records/trial-result'
import type { Observation } from '../observe/observation'

// An observation as a trial's result holds it, and back.

/** What both hold in the same form. */
type Details = Pick<
  Observation,
  'spans' | 'retrieval' | 'chunks' | 'unseen' | 'servers' | 'modelCalls' | 'seededTurns'
>

function detailsOf({ spans, retrieval, chunks, unseen, servers, modelCalls, seededTurns }: Details): Details {
  return { spans, retrieval, chunks, unseen, servers, modelCalls, seededTurns }
}

export function keepObservation(result: TrialResult, observation: Observation): void {
  const { durationMs, metrics, attributes, toolCalls } = observation
  result.durationMs = roundMs(durationMs)
  result.metrics = { ...metrics }
  result.attributes = mapValues(attributes, encodeValue)
  const details = detailsOf(observation)
  // Most trials have none of them, and are smaller without the keys. A retry must clear those of the attempt before.
  if (result.retries || toolCalls?.length || Object.values(details).some((each) => each !== undefined))
    Object.assign(result, details, { toolCalls: toolCalls?.length ? encodeValue(toolCalls) : undefined })
}

export function recallObservation(result: TrialResult): Observation {
  return {
    output: decodeValue(result.output),
    durationMs: result.durationMs,
    metrics: { ...result.metrics },
    attributes: mapValues(result.attributes, decodeValue),
    toolCalls: result.toolCalls?.map((call) => decodeValue(call as never) as ObservedToolCall),
    ...detailsOf(result),
  }
}

export function roundMs(milliseconds: number): number {
  return Math.round(milliseconds * 10_000) / 10_000
}
