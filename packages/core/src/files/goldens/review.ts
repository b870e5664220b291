import { UsageError } from '../../base/usage-error'
import type { Golden } from '../../model/golden'
import type { GoldenStore } from './store'

export const DECISIONS = ['approve', 'reject'] as const
export type Decision = (typeof DECISIONS)[number]

/** Approving finalizes a golden, and rejecting deletes it. Both are only for one that awaits review; if any named does not, nothing changes. */
export function reviewGoldens(
  store: GoldenStore,
  datasetId: string,
  decision: Decision,
  ids: readonly string[] | 'all',
): Promise<Golden[]> {
  return store.exclusively(datasetId, async (locked) => {
    const { goldens, multiTurn } = await locked.read(datasetId)
    const waiting = new Map(
      goldens.flatMap((golden) => (golden.finalized ? [] : [[golden.id, golden] as const])),
    )
    const chosen = [...new Set(ids === 'all' ? waiting.keys() : ids)].map((id) => {
      const golden = waiting.get(id)
      if (golden) return golden
      throw new UsageError(
        'NOT_FOUND',
        `No golden "${id}" of "${datasetId}" awaits review. See those that do with: npx evals goldens list ${datasetId} --no-finalized`,
      )
    })
    if (decision === 'reject') for (const { id } of chosen) await locked.deleteGolden(datasetId, id)
    else if (chosen.length > 0)
      await locked.write(datasetId, {
        put: chosen.map((golden) => ({ ...golden, finalized: true })),
        multiTurn,
      })
    return chosen
  })
}
