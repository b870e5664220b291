import * as z from 'zod'
import type { Analysis } from './analysis'

const titled = z.object({ title: z.string(), description: z.string().optional() })
const range = z.tuple([z.number(), z.number()]).optional()

export const analysisSchema: z.ZodType<Analysis> = z
  .discriminatedUnion('type', [
    titled.extend({
      type: z.literal('scalar'),
      value: z.number().nullable(),
      unit: z.string().optional(),
      direction: z.enum(['higher', 'lower']).optional(),
    }),
    titled.extend({
      type: z.literal('table'),
      columns: z.array(z.string()),
      rows: z.array(z.array(z.union([z.string(), z.number(), z.boolean(), z.null()]))),
    }),
    titled.extend({
      type: z.literal('confusion_matrix'),
      classLabels: z.array(z.string()),
      matrix: z.array(z.array(z.number())),
    }),
    titled.extend({
      type: z.literal('precision_recall'),
      curves: z.array(
        z.object({
          name: z.string(),
          points: z.array(z.object({ threshold: z.number(), precision: z.number(), recall: z.number() })),
          auc: z.number().nullable(),
        }),
      ),
    }),
    titled.extend({
      type: z.literal('line_plot'),
      xLabel: z.string(),
      yLabel: z.string(),
      xRange: range,
      yRange: range,
      curves: z.array(
        z.object({
          name: z.string(),
          points: z.array(z.object({ x: z.number(), y: z.number() })),
          style: z.enum(['solid', 'dashed']).optional(),
          step: z.enum(['start', 'middle', 'end']).optional(),
        }),
      ),
    }),
  ])
  .meta({ id: 'Analysis' })
