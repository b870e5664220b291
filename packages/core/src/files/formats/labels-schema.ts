import * as z from 'zod'
import { LABELS } from '../../model/label'
import { WHY_NOT_CORRECTED } from '../../model/records/labels'
import { count, rate } from './trial-schema'

const corrected = z.object({ rate, low: rate, high: rate }).nullable()
const mistakes = z.object({ count, of: count })

/** The part of a report that people's labels add. */
export const labelCheckSchema = z.object({
  labelled: count,
  passed: count,
  disputed: count,
  others: count,
  sample: z.object({ size: count, gaps: count, needed: count }),
  corrected,
  whyNot: z.enum(WHY_NOT_CORRECTED).optional(),
  changed: z.array(z.string()),
  unreadable: z.array(z.string()),
  results: z.array(
    z.object({
      result: z.string(),
      labelled: count,
      agreement: rate.nullable(),
      kappa: z.number().nullable(),
      passedBad: mistakes,
      failedGood: mistakes,
      passRate: rate.nullable(),
      corrected,
      disagreements: z.array(
        z.object({
          id: z.string(),
          name: z.string(),
          trial: count,
          label: z.enum(LABELS),
          note: z.string().optional(),
        }),
      ),
    }),
  ),
})
