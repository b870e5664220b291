import { existsSync, statSync } from 'node:fs'
import path from 'node:path'
import { isUsageError, UsageError } from '../../base/usage-error'
import { plural } from '../../base/wording'
import type { Columns } from '../../model/dataset'
import type { Golden, GoldenRecord } from '../../model/golden'
import { caseAsGolden, goldenAsCase } from '../../model/golden-as-case'
import { Problems } from '../datasets/problems'
import { readDatasetFile } from '../datasets/read'
import type { StoredCase } from '../datasets/types'
import { refuseStoreFile, writeDatasetFile } from '../datasets/write'
import { LocalStore } from './local/local-store'
import { matchGoldens, planTransfer, SAME_CONTENT, SAME_ID, SAME_NAME, type Transfer } from './matching'
import { embedMedia } from './media-files'
import { goldenProblems, tidyGolden, withSticky } from './rules'
import { readIfAny, type GoldenStore } from './store'

export interface ImportOptions {
  columns?: Columns
  version?: string
  dryRun?: boolean
  /** Lets the file replace goldens whose ids it has. */
  force?: boolean
}

/** Adds a file's cases to a dataset, which it creates if need be. Importing it again adds nothing. */
export function importGoldens(
  store: GoldenStore,
  datasetId: string,
  file: string,
  options: ImportOptions,
): Promise<Transfer> {
  const importInto = (from: GoldenStore): Promise<Transfer> => importNow(from, datasetId, file, options)
  return options.dryRun ? importInto(store) : store.exclusively(datasetId, importInto)
}

async function importNow(
  store: GoldenStore,
  datasetId: string,
  file: string,
  options: ImportOptions,
): Promise<Transfer> {
  const { version, dryRun, force } = options
  const old = await readIfAny(store, datasetId, version)
  const { goldens, multiTurn } = await readGoldens(file, options.columns, old?.multiTurn)
  const matches = matchGoldens(goldens, old?.goldens ?? [], [SAME_ID, SAME_CONTENT, SAME_NAME])
  const pairs = new Map(
    Array.from(matches, ([golden, match]): [GoldenRecord, Golden] => [withSticky(golden, match), match]),
  )
  const transfer = { ...planTransfer([], pairs), added: goldens.filter((golden) => !matches.has(golden)) }
  if (dryRun) return transfer
  if (transfer.updated.length > 0 && !force) {
    throw new UsageError(
      'DIFFERS',
      `${file} would replace ${plural(transfer.updated.length, 'golden')} with the same id or name. See which with --dry-run, and allow it with --force.`,
    )
  }
  // Only the local store lets us choose ids.
  const added =
    store instanceof LocalStore ? transfer.added : transfer.added.map(({ id, ...golden }) => golden)
  await store.write(datasetId, { put: [...transfer.updated, ...added], version, multiTurn })
  return transfer
}

async function readGoldens(
  file: string,
  columns: Columns | undefined,
  kind: boolean | undefined,
): Promise<{ goldens: GoldenRecord[]; multiTurn: boolean }> {
  const problems = new Problems(file)
  const { cases, evaluators, reportEvaluators, slices, comparisons, pathOf } = await readDatasetFile(
    file,
    columns,
    problems,
  )
  problems.throwIfAny()
  if (evaluators.length + reportEvaluators.length > 0 || cases.some((each) => each.evaluators)) {
    problems.add(undefined, 'It has evaluators, and goldens hold none. Move them to the eval file.')
  }
  if (slices?.length || comparisons?.length)
    problems.add(
      undefined,
      'It has slices or comparisons, and goldens hold none. Move them to the eval file.',
    )
  const multiTurn = kind ?? cases[0]?.golden?.scenario !== undefined
  const ids = new Set<unknown>()
  const goldens = cases.map((testCase, index) => {
    const golden = caseAsGolden(testCase)
    for (const problem of goldenProblems(golden, multiTurn)) problems.add(pathOf?.(index), problem)
    if (golden.id && ids.has(golden.id))
      problems.add(pathOf?.(index), 'An earlier golden has this "id". Clear it.')
    ids.add(golden.id)
    return golden as unknown as GoldenRecord
  })
  problems.throwIfAny()
  return { goldens: goldens.map((golden) => embedMedia(golden, path.dirname(file))), multiTurn }
}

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
