import type { Json } from '@evals/core'
import { LABELS } from '@evals/core/labels'
import type { ReviewPlace } from '@evals/reporters'
import * as z from 'zod'
import type { Call, Handler } from './routes'
import { readBody, WRITE_TOKEN } from './writes'

const ofOutput = z.object({ run: z.string(), evaluation: z.string(), output: z.string() })
const labelRequest = ofOutput.extend({
  label: z.enum(LABELS).nullable(),
  note: z.string().optional(),
  blind: z.boolean(),
})
const goldenRequest = ofOutput.extend({
  dataset: z.string(),
  expected: z.custom<Json>((given) => given !== undefined),
})
const pendingRequest = z.object({
  dataset: z.string(),
  golden: z.string(),
  decision: z.enum(['approve', 'reject', 'undo']),
  expected: z.string().optional(),
})

const placeOf = ({ run = '', evaluation = '' }: Call['query']): ReviewPlace => ({ run, evaluation })

/** The server lets only its own page use a method other than GET. */
export const REVIEW_ROUTES: Record<string, Handler> = {
  'GET /api/token': () => WRITE_TOKEN,

  'GET /api/review': ({ reviews }, { query }) => reviews.queue(placeOf(query), Number(query.from) || 0),

  'GET /api/labels': ({ reviews }, { query }) =>
    reviews.ofTrial(placeOf(query), query.id ?? '', Number(query.trial) || 0),

  'POST /api/label': async ({ reviews }, { request }) => reviews.label(await readBody(request, labelRequest)),

  'POST /api/golden': async ({ reviews }, { request }) =>
    reviews.golden(await readBody(request, goldenRequest)),

  'GET /api/pending': async ({ root }, { query }) =>
    (await import('./pending-goldens')).pendingIn(root, query),

  'POST /api/pending': async ({ root }, { request }) =>
    (await import('./pending-goldens')).decide(root, await readBody(request, pendingRequest)),
}
