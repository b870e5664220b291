import { z } from 'zod'
import { PHASES, PROBLEM_CODES, REPORT_FORMAT_VERSION, type Report } from '../report/types'
import type { Json } from '../values/json'

const byName = <T extends z.ZodType>(value: T): z.ZodRecord<z.ZodString, T> => z.record(z.string(), value)
const count = z.int().nonnegative()
const rate = z.number().min(0).max(1)
/** It came from `JSON.parse`, so walking it would prove nothing. */
const anyJson = z.unknown() as z.ZodType<Json>
const STATUSES = ['passed', 'failed', 'error', 'interrupted'] as const

const error = z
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
const result = traits.extend({ reason: z.string().optional() })

const run = z
  .object({
    status: z.enum(['passed', 'failed', 'errored']),
    trial: count,
    output: anyJson.optional(),
    durationMs: z.number(),
    totalDurationMs: z.number(),
    metrics: byName(z.number()),
    attributes: byName(anyJson),
    assertions: byName(result.extend({ value: z.boolean() })),
    scores: byName(result.extend({ value: z.number() })),
    labels: byName(result.extend({ value: z.string() })),
    errors: z.array(error),
    retries: z.array(error).optional(),
    logs: z.array(z.object({ stream: z.enum(['stdout', 'stderr']), text: z.string() })).optional(),
  })
  .meta({ id: 'Run' })

const caseReport = z
  .object({
    id: z.string(),
    name: z.string(),
    fingerprint: z.string(),
    input: anyJson.optional(),
    expected: anyJson.optional(),
    metadata: anyJson.optional(),
    tags: z.array(z.string()).optional(),
    passRate: rate.nullable(),
    flaky: z.boolean(),
    runs: z.array(run),
  })
  .meta({ id: 'Case' })

const mean = z.object({ mean: z.number(), count })

const summary = z
  .object({
    cases: count,
    runs: count,
    passed: count,
    failed: count,
    errored: count,
    unchecked: count,
    flaky: count,
    retries: count,
    passRate: rate.nullable(),
    passAtK: byName(z.number()).optional(),
    passPowK: byName(z.number()).optional(),
    assertions: byName(z.object({ passed: count, count, passRate: rate })),
    scores: byName(mean),
    labels: byName(byName(z.number())),
    metrics: byName(mean),
    durationMs: z.number(),
    totalDurationMs: z.number(),
  })
  .meta({ id: 'Summary' })

const evaluationRef = z.object({ file: z.string(), name: z.string() })

const evaluation = evaluationRef
  .extend({
    dataset: z.string(),
    taskName: z.string(),
    metadata: anyJson.optional(),
    repeat: z.int().positive(),
    threshold: z.object({ passRate: rate.optional(), scores: byName(z.number()).optional() }).optional(),
    skipped: z.array(z.string()),
    status: z.enum([...STATUSES, 'ungated']),
    problems: z.array(z.object({ code: z.enum(PROBLEM_CODES), message: z.string() })),
    errors: z.array(error),
    notRun: count,
    summary,
    cases: z.array(caseReport),
  })
  .meta({ id: 'Evaluation' })

/** The published JSON Schema is generated from this. */
export const reportSchema: z.ZodType<Report> = z
  .object({
    formatVersion: z.literal(REPORT_FORMAT_VERSION),
    status: z.enum(STATUSES),
    id: z.string(),
    startedAt: z.string(),
    filtered: z.boolean(),
    durationMs: z.number(),
    errors: z.array(error),
    skipped: z.array(evaluationRef),
    evaluations: z.array(evaluation),
  })
  .meta({ title: 'evals report' })
