import { UsageError } from '../../base/usage-error'
import { plural } from '../../base/wording'
import { isMultiTurn, type GoldenRecord } from '../../model/golden'
import { valueOf, withValues } from '../../model/golden-values'
import { addNewGoldens, inputKey } from './add-new'
import { checkGolden } from './rules'
import type { GoldenStore } from './store'

/** Adds a golden that a person has approved. If the dataset has its input, that golden takes its expected value. */
export function putCorrected(
  store: GoldenStore,
  datasetId: string,
  golden: GoldenRecord,
): Promise<'added' | 'updated'> {
  return store.exclusively(datasetId, async (locked) => {
    const { transfer, others } = await addNewGoldens(locked, datasetId, [{ ...golden, finalized: true }])
    if (transfer.added.length > 0) return 'added'
    const refuse = (problem: string): never => {
      throw new UsageError('BAD_GOLDEN', `The dataset "${datasetId}" ${problem}`)
    }
    if (others > 0) refuse(`is ${isMultiTurn(golden) ? 'not ' : ''}for conversations. Name another.`)

    const { goldens, multiTurn } = await locked.read(datasetId)
    const twins = goldens.filter((each) => inputKey(each) === inputKey(golden))
    const old =
      (twins.length === 1 ? twins[0] : twins.find(({ name }) => name && name === golden.name)) ??
      refuse(
        `has ${plural(twins.length, 'golden')} with this input. Change one with: npx evals goldens update`,
      )
    const corrected = multiTurn
      ? { ...old, expectedOutcome: golden.expectedOutcome }
      : withValues(old, { expectedOutput: valueOf(golden, 'expectedOutput') })
    const put = [checkGolden(`A golden for "${datasetId}"`, { ...corrected, finalized: true })]
    await locked.write(datasetId, { put, multiTurn })
    return 'updated'
  })
}
