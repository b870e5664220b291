import { encodeValue, UsageError, withoutEmpty, type Golden } from '@evals/core'
import { mediaOf, reviewGoldens, valueOf } from '@evals/core/goldens'
import type { Pending, PendingGolden, PendingRequest } from '@evals/reporters'
import { localStoreOf } from '../config/golden-store'

/** Each golden as it was before its decision, since rejecting deletes it at the press of a key. */
const decided = new Map<string, Golden>()

function toPending(golden: Golden): PendingGolden {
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
export async function pendingIn(
  root: string,
  { dataset: wanted, id, skipped }: Partial<Record<string, string>>,
): Promise<Pending> {
  const store = localStoreOf({ root })
  const all = await Promise.all((await store.list()).map((each) => store.read(each.id)))
  const waiting = new Map(all.map((each) => [each.id, each.goldens.filter(({ finalized }) => !finalized)]))
  const datasets = [...waiting].flatMap(([name, { length }]) =>
    length > 0 ? { id: name, count: length } : [],
  )
  const dataset = wanted ?? datasets[0]?.id
  const goldens = waiting.get(dataset ?? '') ?? []
  const next = goldens.find((golden) => golden.id === id) ?? goldens[Number(skipped) || 0]
  return { datasets, dataset, next: next && toPending(next) }
}

export async function decide(
  root: string,
  { dataset, golden: id, decision, expected }: PendingRequest,
): Promise<object> {
  const store = localStoreOf({ root })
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
