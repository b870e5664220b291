import { encodeValue } from '../../base/values/encode'
import { canonicalText } from '../../base/values/identity'
import { isMultiTurn, type GoldenRecord } from '../../model/golden'
import { valueOf } from '../../model/golden-values'
import type { Transfer } from './matching'
import { checkGolden } from './rules'
import { readIfAny, type GoldenStore } from './store'

/** The same for inputs that differ only in the order of their keys. The text `3` is not the number. */
export function inputKey(golden: GoldenRecord): string {
  return canonicalText(encodeValue(golden.scenario ?? valueOf(golden, 'input')))
}

/** Adds each golden unless its input is there already. `others` are of the wrong kind for the dataset. */
export function addNewGoldens(
  store: GoldenStore,
  datasetId: string,
  goldens: readonly GoldenRecord[],
  { version, tags: extraTags = [] }: { version?: string; tags?: readonly string[] } = {},
): Promise<{ transfer: Transfer; others: number }> {
  return store.exclusively(datasetId, async (locked) => {
    const old = await readIfAny(locked, datasetId, version)
    const multiTurn = old?.multiTurn ?? goldens.slice(0, 1).some(isMultiTurn)
    const fitting = goldens.filter((golden) => isMultiTurn(golden) === multiTurn)
    const inputs = new Set(old?.goldens.map(inputKey))
    const names = new Set(old?.goldens.map(({ name }) => name))
    const added = fitting
      .filter((golden) => !inputs.has(inputKey(golden)) && inputs.add(inputKey(golden)))
      .map(({ name, tags = [], ...golden }) =>
        checkGolden(`A golden for "${datasetId}"`, {
          ...golden,
          tags: [...tags, ...extraTags],
          name: !names.has(name) && names.add(name) ? name : undefined,
        }),
      )
    if (added.length > 0) await locked.write(datasetId, { put: added, version, multiTurn })
    return {
      transfer: { added, updated: [], removed: [], unchanged: fitting.length - added.length },
      others: goldens.length - fitting.length,
    }
  })
}
