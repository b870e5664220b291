import { existsSync, statSync } from 'node:fs'
import { isUsageError, UsageError } from '../../base/usage-error'
import type { Golden } from '../../model/golden'
import { goldenAsCase } from '../../model/golden-as-case'
import { Problems } from '../datasets/problems'
import { readDatasetFile } from '../datasets/read'
import type { StoredCase } from '../datasets/types'
import { writeDatasetFile } from '../datasets/write'
import { refuseStoreFile } from './local/store-file'
import { tidyGolden } from './rules'

/** An export gives every case an id. The file that goldens were imported from, or a row added by hand, has none. */
async function mayReplace(file: string): Promise<boolean> {
  try {
    if (!existsSync(file) || statSync(file).size === 0) return true
    const problems = new Problems(file)
    const { cases } = await readDatasetFile(file, undefined, problems)
    return problems.count === 0 && cases.every(({ golden }) => golden?.id)
  } catch (error) {
    if (isUsageError(error)) return false
    throw error
  }
}

/** In DeepEval's layout, with more keys for what that lacks. */
export async function exportGoldens(
  goldens: readonly Golden[],
  file: string,
  { allowLoss, force }: { allowLoss?: boolean; force?: boolean },
): Promise<void> {
  if (goldens.length === 0)
    throw new UsageError('NO_CASES', `${file} was not written, because there are no goldens to export.`)
  refuseStoreFile(file)
  if (!force && !(await mayReplace(file))) {
    throw new UsageError(
      'EXISTS',
      `${file} was not written, because it holds something other than an earlier export. Name another file, or pass --force to replace it.`,
    )
  }
  const cases = goldens.map(
    (golden) =>
      goldenAsCase(tidyGolden({ ...golden, finalized: golden.finalized ? undefined : false })) as StoredCase,
  )
  await writeDatasetFile(
    { cases, evaluators: [], reportEvaluators: [] },
    file,
    { layout: 'deepeval', allowLoss },
    'pass --allow-loss',
  )
}
