import type { Run } from '../report/types'
import { sum } from '../statistics/basics'
import { recordSpan, type SpanRecord } from '../traces/span-record'
import { toSpanTree } from '../traces/span-tree'
import { namesOf, toolCallsOf, without, type ObservedToolCall } from '../traces/tool-calls'
import { modelUses } from '../usage/from-spans'
import { type ModelUse } from '../usage/model-use'
import { decodeValue } from '../values/decode'
import { encodeValue } from '../values/encode'
import { mapValues } from '../values/records'
import { getOwn } from '../values/records'
import { setOwn } from '../values/records'
import type { Step } from './step'

/** All that is known of a task's work besides its output. */
export interface Observation {
  durationMs: number
  metrics: Record<string, number>
  attributes: Record<string, unknown>
  spans?: SpanRecord[]
  toolCalls?: ObservedToolCall[]
  retrieval?: string[]
  uses?: readonly ModelUse[]
  toolsUnseen?: string[]
  seededTurns?: number
}

export function observe({ durationMs, spans: live, replies, options }: Step): Observation {
  const { metrics = {}, attributes = {}, toolCalls: recorded, retrieval } = options.recording ?? {}
  if (!live && !replies && !recorded) return { durationMs, metrics, attributes, retrieval }
  const spans = live && Array.from(live, recordSpan)
  const toolCalls = toolCallsOf(spans ?? [], recorded ?? [])
  const unseen = without(replies?.flatMap(({ toolsAsked = [] }) => toolsAsked) ?? [], namesOf(toolCalls))
  const toolsUnseen = unseen.length > 0 ? [...new Set(unseen)] : undefined
  return {
    durationMs,
    metrics,
    attributes,
    retrieval,
    spans,
    toolCalls,
    toolsUnseen,
    uses: modelUses(toSpanTree(spans ?? []), replies ?? []),
  }
}

/** The turns of a conversation as one piece of work. */
export function mergeObservations(parts: readonly Observation[]): Observation {
  const metrics: Observation['metrics'] = {}
  for (const [name, value] of parts.flatMap((part) => Object.entries(part.metrics)))
    setOwn(metrics, name, (getOwn(metrics, name) ?? 0) + value)
  const joined = <T>(pick: (part: Observation) => readonly T[] | undefined): T[] | undefined =>
    parts.some(pick) ? parts.flatMap((part) => pick(part) ?? []) : undefined
  return {
    durationMs: sum(parts.map(({ durationMs }) => durationMs)),
    metrics,
    attributes: Object.fromEntries(parts.flatMap(({ attributes }) => Object.entries(attributes))),
    spans: joined(({ spans }) => spans),
    toolCalls: joined(({ toolCalls }) => toolCalls),
    retrieval: joined(({ retrieval }) => retrieval),
    uses: joined(({ uses }) => uses),
    toolsUnseen: joined(({ toolsUnseen }) => toolsUnseen),
  }
}

/** Puts it in the run, as JSON. */
export function keepObservation(
  run: Run,
  { durationMs, metrics, attributes, spans, toolCalls, retrieval, toolsUnseen, seededTurns }: Observation,
): void {
  run.durationMs = roundMs(durationMs)
  run.metrics = { ...metrics }
  run.attributes = mapValues(attributes, encodeValue)
  const details = {
    spans,
    toolCalls: toolCalls?.length ? encodeValue(toolCalls) : undefined,
    retrieval,
    toolsUnseen,
    seededTurns,
  }
  // Most runs have none of them, and are smaller without the keys. A retry must clear those of the attempt before.
  if (run.retries ?? spans ?? toolCalls ?? retrieval ?? seededTurns) Object.assign(run, details)
}

export function recallObservation({
  durationMs,
  metrics,
  attributes,
  spans,
  toolCalls,
  retrieval,
  toolsUnseen,
  seededTurns,
}: Run): Observation {
  return {
    durationMs,
    metrics: { ...metrics },
    attributes: mapValues(attributes, decodeValue),
    toolCalls: toolCalls?.map((call) => decodeValue(call as never) as ObservedToolCall),
    spans,
    retrieval,
    toolsUnseen,
    seededTurns,
  }
}

export function roundMs(milliseconds: number): number {
  return Math.round(milliseconds * 10_000) / 10_000
}
