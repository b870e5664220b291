import path from 'node:path'
import { UsageError } from '../../base/usage-error'
import { plural } from '../../base/wording'
import type { Columns } from '../../model/dataset'
import type { Golden, GoldenRecord } from '../../model/golden'
import { caseAsGolden } from '../../model/golden-as-case'
import { Problems } from '../datasets/problems'
import { readDatasetFile } from '../datasets/read'
import { LocalStore } from './local/local-store'
import { matchGoldens, planTransfer, SAME_CONTENT, SAME_ID, SAME_NAME, type Transfer } from './matching'
import { embedMedia } from './media-files'
import { goldenProblems, withSticky } from './rules'
import { readIfAny, type GoldenStore } from './store'

interface ImportOptions {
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
  { columns, version, dryRun, force }: ImportOptions,
): Promise<Transfer> {
  async function importInto(target: GoldenStore): Promise<Transfer> {
    const old = await readIfAny(target, datasetId, version)
    const { goldens, multiTurn } = await readGoldens(file, columns, old?.multiTurn)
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
      target instanceof LocalStore ? transfer.added : transfer.added.map(({ id, ...golden }) => golden)
    await target.write(datasetId, { put: [...transfer.updated, ...added], version, multiTurn })
    return transfer
  }
  return dryRun ? importInto(store) : store.exclusively(datasetId, importInto)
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
