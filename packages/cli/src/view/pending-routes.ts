import path from 'node:path'
import { encodeValue, UsageError, withoutEmpty, type Golden } from '@evals/core'
import type { Pending, PendingGolden, PendingRequest } from '@evals/reporters'
import * as z from 'zod'
import type { Call, Handler } from './routes'
import { readBody } from './writes'

const pendingRequest = z.object({
  dataset: z.string(),
  golden: z.string(),
  decision: z.enum(['approve', 'reject', 'undo']),
  expected: z.string().optional(),
})

/** Each golden as it was before its decision, since rejecting deletes it at the press of a key. */
const decided = new Map<string, Golden>()

async function toPending(golden: Golden): Promise<PendingGolden> {
  const { mediaOf, valueOf } = await import('@evals/core/goldens')
  const { id, name, scenario, turns, context, sourceFile, comments } = golden
  const output = turns ?? valueOf(golden, 'actualOutput')
  return {
    id,
    ...withoutEmpty({ name, context, sourceFile, comments }),
    conversation: scenario !== undefined,
    input: scenario ?? encodeValue(valueOf(golden, 'input')),
    expected: golden.expectedOutcome ?? golden.expectedOutput ?? '',
    output: output === undefined ? output : encodeValue(output),
    // A placeholder that stands for nothing must not keep its golden from being rejected.
    media: golden.imagesMapping && mediaOf(golden, `The golden ${id}`),
  }
}

/** The golden with `id`, or else the first after those that were skipped. */
async function pendingIn(root: string, { dataset: wanted, id, skipped }: Call['query']): Promise<Pending> {
  const { LocalStore } = await import('@evals/core/goldens')
  const store = new LocalStore(path.join(root, 'datasets'))
  const all = await Promise.all((await store.list()).map((each) => store.read(each.id)))
  const waiting = new Map(all.map((each) => [each.id, each.goldens.filter(({ finalized }) => !finalized)]))
  const datasets = [...waiting].flatMap(([name, { length }]) =>
    length > 0 ? { id: name, count: length } : [],
  )
  const dataset = wanted ?? datasets[0]?.id
  const goldens = waiting.get(dataset ?? '') ?? []
  const next = goldens.find((golden) => golden.id === id) ?? goldens[Number(skipped) || 0]
  return { datasets, dataset, next: next && (await toPending(next)) }
}

async function decide(
  root: string,
  { dataset, golden: id, decision, expected }: PendingRequest,
): Promise<object> {
  const { LocalStore, reviewGoldens } = await import('@evals/core/goldens')
  const store = new LocalStore(path.join(root, 'datasets'))
  const key = JSON.stringify([dataset, id])
  if (decision !== 'undo') {
    for (const before of await reviewGoldens(store, dataset, decision, [id], expected))
      decided.set(key, before)
    return { id }
  }
  const before = decided.get(key)
  if (!before) throw new UsageError('NOT_FOUND', 'The viewer was restarted since then, and cannot undo it.')
  await store.write(dataset, { put: [before], multiTurn: before.scenario !== undefined })
  decided.delete(key)
  return { id }
}

export const PENDING_ROUTES: Record<string, Handler> = {
  'GET /api/pending': ({ root }, { query }) => pendingIn(root, query),
  'POST /api/pending': async ({ root }, { request }) => decide(root, await readBody(request, pendingRequest)),
}
