import * as z from 'zod'
import { CHANGES, GATE_MODES, GATE_NOTE_KINDS, SUSPICIONS } from '../../model/records/comparison'
import { PROBLEM_CODES } from '../../model/records/report'
import { byName, count, interval, rate, traits } from './trial-schema'

// The part of a report that the gate adds, and what the rest of it shares with that.

export const sliceRef = z.object({ key: z.string().optional(), value: z.string().nullable() })
export const sliceBefore = z.object({ cases: count, passRate: rate.nullable(), scores: byName(z.number()) })
export const evaluationRef = z.object({ file: z.string(), name: z.string() })

export const problem = z
  .object({
    code: z.enum(PROBLEM_CODES),
    message: z.string(),
    details: z.array(z.string()).optional(),
    cases: z.array(z.string()).optional(),
    check: z.string().optional(),
    accept: z.enum(['update', 'sync']).optional(),
  })
  .meta({ id: 'Problem' })

const gateNotes = z
  .array(z.object({ kind: z.enum(GATE_NOTE_KINDS), ...problem.omit({ code: true, accept: true }).shape }))
  .optional()

const detectable = z.object({
  drop: rate,
  moreCases: z.object({ cases: count, drop: rate }),
  moreRepeats: z.object({ repeat: count, drop: rate }),
  steady: z.literal(true).optional(),
})

const caseRef = z.object({ id: z.string(), name: z.string() })
const move = z.object({ kind: z.enum(['assertion', 'score']), before: z.number(), after: z.number() })
const caseChange = move
  .extend({
    ...caseRef.shape,
    check: z.string(),
    confirmed: z.boolean(),
    edited: z.literal(true).optional(),
    suspicion: z.enum(SUSPICIONS).optional(),
  })
  .meta({ id: 'CaseChange' })

export const comparison = z.object({
  verdict: z.enum(CHANGES),
  checks: z.array(
    move.extend({
      name: z.string(),
      direction: traits.shape.direction,
      cases: count,
      interval: interval.optional(),
      pValue: z.number(),
      verdict: z.enum(CHANGES),
      inDoubt: z.literal(true).optional(),
      drift: z.literal(true).optional(),
      old: z.object({ mean: z.number(), pValue: z.number() }).optional(),
      detectable: detectable.optional(),
    }),
  ),
  cases: z.object({
    worse: z.array(caseChange),
    better: z.array(caseChange),
    added: z.array(caseRef),
    removed: z.array(caseRef),
    edited: z.array(caseRef),
  }),
  findings: z.array(problem),
  blamed: z.array(z.string()),
  unconfirmed: z.array(caseRef),
  notes: gateNotes,
  slices: z.array(sliceRef.extend({ baseline: sliceBefore })).optional(),
})

export const gate = z.object({
  verdict: z.enum(CHANGES),
  mode: z.enum(GATE_MODES),
  baseline: z.string(),
  baselineHash: z.string(),
  acceptWith: z.string().optional(),
  missing: z.array(evaluationRef.extend({ cases: z.array(caseRef), partly: z.literal(true).optional() })),
  singleRuns: z.boolean(),
  notes: gateNotes,
  against: z.object({ ref: z.string(), commit: z.string(), alone: z.literal(true).optional() }).optional(),
})
