import { UsageError } from '../../base/usage-error'
import { tryParseJson } from '../../base/values/json'
import type { Golden, GoldenRecord } from '../../model/golden'
import { checkGolden } from './rules'
import type { GoldenStore } from './store'

export type Decision = 'approve' | 'reject'

/** Beside an output that is structured, JSON is meant as the structure: as text it could never be equal. */
export function withExpected(golden: GoldenRecord, expected: string): GoldenRecord {
  if (golden.scenario !== undefined) return { ...golden, expectedOutcome: expected }
  const isJson = golden.jsonFields?.includes('actualOutput') && tryParseJson(expected) !== undefined
  const marks = isJson && { jsonFields: [...(golden.jsonFields ?? []), 'expectedOutput' as const] }
  return { ...golden, expectedOutput: expected, ...marks }
}

/**
 * Approving finalizes a golden, and rejecting deletes it. If any that is named does not await review, nothing changes.
 * It gives them as they were.
 */
export function reviewGoldens(
  store: GoldenStore,
  datasetId: string,
  decision: Decision,
  ids: readonly string[] | 'all',
  expected?: string,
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
    const approved = (golden: Golden): GoldenRecord =>
      checkGolden(`The golden ${golden.id}`, {
        ...(expected === undefined ? golden : withExpected(golden, expected)),
        finalized: true,
      })
    if (decision === 'reject') for (const { id } of chosen) await locked.deleteGolden(datasetId, id)
    else if (chosen.length > 0) await locked.write(datasetId, { put: chosen.map(approved), multiTurn })
    return chosen
  })
}
