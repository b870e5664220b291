import { sum } from '../base/statistics/basics'
import { getOwn, setOwn } from '../base/values/records'
import type { Prices } from '../model/prices'
import { chunksIn, toRetrieved, type Retrieved } from '../model/records/chunk'
import type { ModelCallRecord } from '../model/records/model-call'
import { toSpanTree, type SpanRecord } from '../model/records/span'
import type { ObservedToolCall } from '../model/records/tool-call'
import type { Unseen } from '../model/records/trial-result'
import { toCallRecords, useOfCall, wasAccepted } from './calls/observed-call'
import { mergeToolCalls } from './merge-tool-calls'
import { processesOf } from './processes'
import { serversOf } from './servers'
import { chunksOfSpans } from './spans/chunks'
import { toSpanRecord } from './spans/readable-span'
import { toolCallsOfSpans } from './spans/tool-calls'
import type { Step } from './step'
import { modelUses } from './usage/from-spans'
import type { ModelUse } from './usage/model-use'
import { usageMetrics } from './usage/usage'
import { toolCallsOfCalls, type TimedToolCall } from './wire'

/** What a task did. */
export interface Observation extends Retrieved {
  output?: unknown
  /** Set if the task threw or timed out. What it did until then is still here. */
  failure?: { error: unknown }
  durationMs: number
  /** Its usage, and over that the metrics that it counted itself. */
  metrics: Record<string, number>
  ownMetrics?: Record<string, number>
  attributes: Record<string, unknown>
  spans?: SpanRecord[]
  toolCalls?: ObservedToolCall[]
  uses?: readonly ModelUse[]
  modelCalls?: ModelCallRecord[]
  unseen?: Unseen
  servers?: string[]
  seededTurns?: number
}

export function unseenIf(requests: string | undefined, toolCalls: string | undefined): Unseen | undefined {
  return requests || toolCalls ? { requests, toolCalls } : undefined
}

/** What each request to a model took. */
export function usesOf(step: Step, spans = Array.from(step.spans ?? [], toSpanRecord)): ModelUse[] {
  for (const call of step.modelCalls ?? []) call.readSoFar?.()
  return modelUses(toSpanTree(spans), (step.modelCalls ?? []).filter(wasAccepted).map(useOfCall))
}

export function observationOf(step: Step): Observation {
  const { durationMs, spans: live, modelCalls: calls, options } = step
  const { metrics = {}, attributes = {}, toolCalls: noted, chunks } = options.notes ?? {}
  const elsewhere = processesOf(step)
  const servers = serversOf(step)
  if (!live && !calls && !noted && !elsewhere && !servers)
    return { durationMs, metrics, attributes, ...toRetrieved(chunks) }

  const { prices } = options.context
  const spans = live && Array.from(live, toSpanRecord)
  const uses = usesOf(step, spans)
  const replies = (calls ?? [])
    .flatMap(({ wire }) => wire ?? [])
    .sort((a, b) => (a.atMs ?? 0) - (b.atMs ?? 0))
  const toolCalls = mergeToolCalls(
    toolCallsOfCalls(replies),
    toolCallsOfSpans(spans ?? []),
    (noted ?? []) as TimedToolCall[],
  )
  // An agent whose model calls we see is here, and its processes are its tools.
  const requests = uses.length === 0 ? elsewhere : undefined
  const unread = calls?.find(
    (call) => wasAccepted(call) && (call.isOpaque || !call.wire || (call.readSoFar && !call.wire.isWhole)),
  )
  const tools =
    toolCalls.length === 0
      ? (requests ?? (unread && `made a call to ${unread.url} whose reply could not be read`))
      : undefined
  const observation = {
    durationMs,
    metrics,
    attributes,
    ...toRetrieved(chunks ?? chunksOfSpans(spans ?? [])),
    spans,
    toolCalls: toolCalls.map(({ id, ...call }) => call),
    modelCalls: calls && toCallRecords(calls, prices),
    unseen: unseenIf(requests, tools),
    servers,
    uses,
  }
  return withUsage(observation, prices)
}

/** The turns of a conversation as one piece of work. */
export function mergeObservations(parts: readonly Observation[], prices: Prices | undefined): Observation {
  const metrics: Observation['metrics'] = {}
  for (const [name, value] of parts.flatMap((part) => Object.entries(part.ownMetrics ?? part.metrics)))
    setOwn(metrics, name, (getOwn(metrics, name) ?? 0) + value)
  const joined = <T>(pick: (part: Observation) => readonly T[] | undefined): T[] | undefined =>
    parts.some(pick) ? parts.flatMap((part) => pick(part) ?? []) : undefined
  const servers = joined((part) => part.servers)
  const whyUnseen = (kind: keyof Unseen): string | undefined =>
    parts.map(({ unseen }) => unseen?.[kind]).find(Boolean)
  const merged = {
    durationMs: sum(parts.map(({ durationMs }) => durationMs)),
    metrics,
    attributes: Object.fromEntries(parts.flatMap(({ attributes }) => Object.entries(attributes))),
    spans: joined(({ spans }) => spans),
    toolCalls: joined(({ toolCalls }) => toolCalls),
    ...toRetrieved(joined(chunksIn)),
    uses: joined(({ uses }) => uses),
    modelCalls: joined(({ modelCalls }) => modelCalls),
    unseen: unseenIf(whyUnseen('requests'), whyUnseen('toolCalls')),
    servers: servers && [...new Set(servers)],
  }
  return withUsage(merged, prices)
}

/** A metric that the task counts itself is not counted again, but it cannot hide requests that were seen. */
function withUsage(observation: Observation, prices: Prices | undefined): Observation {
  const { uses, metrics: ownMetrics } = observation
  if (!uses?.length) return observation
  const requests = Math.max(uses.length, ownMetrics.requests ?? 0)
  return { ...observation, metrics: { ...usageMetrics(uses, prices), ...ownMetrics, requests }, ownMetrics }
}
