import * as z from 'zod'
import type { Json } from '../../base/values/json'
import { PHASES } from '../../model/records/error-record'
import { SPAN_STATUSES } from '../../model/records/span'
import { OBSERVED_FIELDS, PURPOSES, TRIAL_STATUSES } from '../../model/records/trial-result'

// One stored trial, and the small parts that the report's schema shares with it.

export const byName = <T extends z.ZodType>(value: T): z.ZodRecord<z.ZodString, T> =>
  z.record(z.string(), value)
export const count = z.int().nonnegative()
export const rate = z.number().min(0).max(1)
/** It came from `JSON.parse`, so walking it would prove nothing. */
export const anyJson = z.unknown() as z.ZodType<Json>
export const interval = z.tuple([z.number(), z.number()])
export const calls = z.object({ live: count, replayed: count })

export const error = z
  .object({
    phase: z.enum(PHASES),
    message: z.string(),
    name: z.string().optional(),
    stack: z.string().optional(),
    frame: z.string().optional(),
    file: z.string().optional(),
    evaluator: z.string().optional(),
  })
  .meta({ id: 'Error' })

export const traits = z.object({
  version: z.string().optional(),
  direction: z.enum(['higher', 'lower']).optional(),
  tolerance: z.number().nonnegative().optional(),
})
const result = traits.extend({
  reason: z.string().optional(),
  returned: z.enum(['boolean', 'nothing']).optional(),
})

export const source = z
  .object({ name: z.string(), arguments: byName(anyJson).optional() })
  .meta({ id: 'Evaluator' })

export const usage = z
  .object({
    requests: count,
    inputTokens: z.number(),
    outputTokens: z.number(),
    cost: z.number().nullable(),
    paid: z.number(),
    unpriced: z.array(z.string()).optional(),
  })
  .meta({ id: 'Usage' })
export const trialUsage = z.object({ task: usage.optional(), judges: usage.optional() })

const span = z
  .object({
    traceId: z.string(),
    id: z.string(),
    parentId: z.string().optional(),
    name: z.string(),
    scope: z.string(),
    kind: count,
    startMs: z.number(),
    durationMs: z.number(),
    status: z.enum(SPAN_STATUSES),
    statusMessage: z.string().optional(),
    attributes: byName(anyJson),
    events: z
      .array(z.object({ name: z.string(), timeMs: z.number(), attributes: byName(anyJson) }))
      .optional(),
    links: z.array(z.object({ traceId: z.string(), spanId: z.string() })).optional(),
  })
  .meta({ id: 'Span' })

const message = z
  .object({
    role: z.enum(['system', 'user', 'assistant', 'tool']),
    text: z.string().optional(),
    toolCalls: z
      .array(
        z.object({
          id: z.string().optional(),
          name: z.string(),
          inputParameters: byName(anyJson).optional(),
          output: anyJson.optional(),
          failed: z.boolean().optional(),
        }),
      )
      .optional(),
    toolCallId: z.string().optional(),
    toolName: z.string().optional(),
    failed: z.boolean().optional(),
  })
  .meta({ id: 'Message' })

const modelCall = z
  .object({
    url: z.string(),
    model: z.string().optional(),
    startMs: z.number(),
    durationMs: z.number(),
    status: count.optional(),
    replayed: z.literal(true).optional(),
    messages: z.array(
      z.union([
        z.object({ call: count, from: count, count }),
        message.extend({ continues: z.object({ call: count, from: count, length: count }).optional() }),
      ]),
    ),
    reply: z.array(message),
    inputTokens: z.number().optional(),
    outputTokens: z.number().optional(),
    cacheReadTokens: z.number().optional(),
    cacheWriteTokens: z.number().optional(),
    reasoningTokens: z.number().optional(),
    cost: z.number().optional(),
  })
  .meta({ id: 'ModelCall' })

export const trialResult = z
  .object({
    status: z.enum(TRIAL_STATUSES),
    trial: count,
    purpose: z.enum(PURPOSES).optional(),
    output: anyJson.optional(),
    durationMs: z.number(),
    totalDurationMs: z.number(),
    metrics: byName(z.number()),
    attributes: byName(anyJson),
    assertions: byName(result.extend({ value: z.boolean() })),
    scores: byName(result.extend({ value: z.number() })),
    labels: byName(result.extend({ value: z.string() })),
    errors: z.array(error),
    silent: z.array(z.string()).optional(),
    caseEvaluators: z.array(z.string()).optional(),
    sources: byName(z.string()).optional(),
    retries: z.array(error).optional(),
    retrieval: z.array(z.string()).optional(),
    chunks: z.array(z.object({ id: z.string(), text: z.string(), score: z.number() }).partial()).optional(),
    spans: z.array(span).optional(),
    toolCalls: z
      .array(
        z.object({
          name: z.string(),
          inputParameters: byName(anyJson).nullish(),
          output: anyJson.optional(),
          failed: z.boolean().optional(),
        }),
      )
      .optional(),
    modelCalls: z.array(modelCall).optional(),
    unseen: z.object({ requests: z.string().optional(), toolCalls: z.string().optional() }).optional(),
    servers: z.array(z.string()).optional(),
    seededTurns: count.optional(),
    masked: z.array(z.enum(OBSERVED_FIELDS)).optional(),
    usage: trialUsage.optional(),
    calls: calls.optional(),
    replayed: z.literal(true).optional(),
    logs: z.array(z.object({ stream: z.enum(['stdout', 'stderr']), text: z.string() })).optional(),
  })
  .meta({ id: 'Run' })
