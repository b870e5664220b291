import * as z from 'zod'
import { analysisSchema } from '../../model/records/analysis-schema'
import { CHANGES } from '../../model/records/comparison'
import { OUTCOMES } from '../../model/records/pairwise'
import { REPORT_FORMAT_VERSION, type Report } from '../../model/records/report'
import { comparison, evaluationRef, gate, problem, sliceBefore, sliceRef } from './gate-schema'
import { labelCheckSchema } from './labels-schema'
import {
  anyJson,
  byName,
  calls,
  count,
  error,
  interval,
  rate,
  source,
  traits,
  trialResult,
  trialUsage,
  usage,
} from './trial-schema'

const STATUSES = ['passed', 'failed', 'error', 'interrupted'] as const

const pairVerdict = z.object({ outcome: z.enum(OUTCOMES), reason: z.string() })
const judgedPair = z.object({
  comparison: z.string(),
  trial: count,
  outcome: z.enum(OUTCOMES).optional(),
  verdicts: z.tuple([pairVerdict, pairVerdict]).optional(),
  error: error.optional(),
  usage: usage.optional(),
})

const pairwise = z
  .object({
    variant: z.string(),
    against: z.string(),
    comparison: z.string(),
    repeat: z.int().positive(),
    wins: count,
    losses: count,
    ties: count,
    unjudged: count,
    asked: count,
    flipped: count,
    notRun: count,
    pValue: rate,
    verdict: z.enum(CHANGES),
  })
  .meta({ id: 'Pairwise' })

const caseReport = z
  .object({
    id: z.string(),
    name: z.string(),
    fingerprint: z.string(),
    input: anyJson.optional(),
    expected: anyJson.optional(),
    metadata: anyJson.optional(),
    tags: z.array(z.string()).optional(),
    conversation: z.literal(true).optional(),
    media: byName(
      z.object({ mediaType: z.string(), data: z.string(), filename: z.string().optional() }),
    ).optional(),
    passRate: rate.nullable(),
    flaky: z.boolean(),
    runs: z.array(trialResult),
    reruns: z.array(trialResult).optional(),
    oldRuns: z.array(trialResult).optional(),
    pairs: z.array(judgedPair).optional(),
    position: count.optional(),
  })
  .meta({ id: 'Case' })

const mean = z.object({ mean: z.number(), count, interval: interval.optional() })

const slice = sliceRef.extend({
  cases: count,
  counted: count,
  passed: count,
  passRate: rate.nullable(),
  passRateInterval: interval.optional(),
  scores: byName(mean),
  missed: z.literal(true).optional(),
  baseline: sliceBefore.optional(),
})

const figure = z.object({
  name: z.string(),
  value: z.number(),
  limit: z.number(),
  direction: traits.shape.direction,
  missed: z.literal(true).optional(),
})

const threshold = z.object({
  passRate: rate.optional(),
  perSlice: rate.optional(),
  perCase: rate.optional(),
  scores: byName(z.number()).optional(),
  figures: byName(z.number()).optional(),
})

const summary = z
  .object({
    cases: count,
    runs: count,
    passed: count,
    failed: count,
    errored: count,
    unchecked: count,
    scored: count,
    flaky: count,
    retries: count,
    passRate: rate.nullable(),
    passRateInterval: interval.optional(),
    silent: z.array(z.string()).optional(),
    passAtK: byName(z.number()).optional(),
    passPowK: byName(z.number()).optional(),
    assertions: byName(z.object({ passed: count, count, passRate: rate })),
    scores: byName(mean),
    labels: byName(byName(z.number())),
    metrics: byName(mean),
    usage: trialUsage.optional(),
    durationMs: z.number(),
    totalDurationMs: z.number(),
  })
  .meta({ id: 'Summary' })

const checkout = z.object({
  committedAt: z.string().optional(),
  subject: z.string().optional(),
  branch: z.string().optional(),
  uncommitted: z.object({ count, files: z.array(z.string()) }).optional(),
})

const origin = checkout.extend({
  filters: z.array(z.string()),
  watch: z.literal(true).optional(),
  rescored: z.string().optional(),
  resumed: z.string().optional(),
})

const evaluation = evaluationRef
  .extend({
    variant: z.object({ of: z.string(), name: z.string() }).optional(),
    dataset: z.string(),
    datasetVersion: z.string().optional(),
    unfinalized: count.optional(),
    withoutContent: z.object({ count, names: z.array(z.string()) }).optional(),
    taskName: z.string(),
    evaluators: byName(source).optional(),
    evaluatorsByCase: byName(byName(source)).optional(),
    hasReportEvaluators: z.literal(true).optional(),
    ofLabels: z.literal(true).optional(),
    sliceKeys: z.array(z.string()).optional(),
    comparisons: z.array(z.string()).optional(),
    onlyCompared: z.literal(true).optional(),
    outputsFrom: checkout
      .extend({ commit: z.string().optional(), run: z.string(), startedAt: z.string() })
      .optional(),
    metadata: anyJson.optional(),
    repeat: z.int().positive(),
    threshold: threshold.optional(),
    skipped: z.array(z.string()),
    status: z.enum([...STATUSES, 'ungated']),
    filtered: z.boolean(),
    line: count.optional(),
    baseline: z.enum(['compare', 'update', 'sync']).optional(),
    booleanChecks: z.array(z.string()).optional(),
    inCI: z.literal(true).optional(),
    problems: z.array(problem),
    comparison: comparison.optional(),
    analyses: z.array(analysisSchema).optional(),
    figures: z.array(figure).optional(),
    slices: z.array(slice).optional(),
    labelled: labelCheckSchema.optional(),
    pairwise: z.array(pairwise).optional(),
    errors: z.array(error),
    notRun: count,
    summary,
    cases: z.array(caseReport),
  })
  .meta({ id: 'Evaluation' })

const variantGroup = evaluationRef.extend({
  pairwise: z.array(pairwise).optional(),
  variants: z.array(
    z.object({
      name: z.string(),
      evaluation: count,
      latency: z.object({ medianMs: z.number(), p95Ms: z.number() }).optional(),
      best: z.boolean(),
      differences: z.array(
        z.object({
          score: z.string().optional(),
          difference: z.number(),
          verdict: z.enum(CHANGES),
          pValue: z.number(),
        }),
      ),
    }),
  ),
})

const scope = z.object({
  filters: z.array(z.object({ path: z.string(), text: z.string() })),
  paths: z.array(z.string()).optional(),
  leftOut: z.array(evaluationRef.extend({ cases: z.array(z.string()) })),
})

const changed = z.object({
  ref: z.string().optional(),
  base: z.string().optional(),
  affected: z.array(z.object({ file: z.string(), reason: z.string() })),
  skipped: z.array(evaluationRef),
})

const report = z.object({
  formatVersion: z.literal(REPORT_FORMAT_VERSION),
  status: z.enum(STATUSES),
  id: z.string(),
  startedAt: z.string(),
  filtered: z.boolean(),
  durationMs: z.number(),
  errors: z.array(error),
  skipped: z.array(evaluationRef),
  scope: scope.optional(),
  changed: changed.optional(),
  sample: z.object({ size: z.int().positive(), seed: count }).optional(),
  commit: z.string().optional(),
  origin: origin.optional(),
  shard: z.object({ index: z.int().positive(), count: z.int().positive(), suite: z.string() }).optional(),
  gate: gate.optional(),
  variants: z.array(variantGroup).optional(),
  calls: calls.optional(),
  spent: z
    .object({
      cost: z.number(),
      tokens: z.number(),
      unpriced: z.array(z.string()).optional(),
      limit: z.number().optional(),
    })
    .optional(),
  waited: z.object({ durationMs: z.number(), refusals: count, hosts: z.array(z.string()) }).optional(),
  evaluations: z.array(evaluation),
})

/** The published JSON Schema is generated from this. */
export const reportSchema: z.ZodType<Report> = report.meta({ title: 'evals report' })

export const firstReportSchema: z.ZodType = report.extend({
  formatVersion: z.literal(1),
  evaluations: z.array(evaluation.extend({ summary: summary.omit({ scored: true }) })),
})
