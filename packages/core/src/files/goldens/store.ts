import { UsageError } from '../../base/usage-error'
import type { Golden, GoldenRecord, GoldenRef } from '../../model/golden'

export interface DatasetInfo {
  id: string
  /** The same as the id in the local store. */
  alias: string
  multiTurn: boolean
}

export interface DatasetVersion {
  id: string
  version: string
  createdAt?: string
}

export interface Snapshot extends DatasetInfo {
  /** `null` until the dataset has one. */
  version: string | null
  /** Finalized or not. */
  goldens: Golden[]
}

export interface Changes {
  /** One whose id the dataset has replaces that golden whole. The rest are added. */
  put: readonly GoldenRecord[]
  version?: string
  /** The kind of the dataset to create, if there is none. */
  multiTurn: boolean
}

/** Where goldens are kept. It is given only goldens that have passed the rules. */
export interface GoldenStore {
  /** Keeps other writers out from a read to the write that rests on it, if the store can. `action` must use the store that it is given. */
  exclusively<T>(datasetId: string, action: (store: GoldenStore) => Promise<T>): Promise<T>
  list(): Promise<DatasetInfo[]>
  /** `undefined` if there is no such dataset. */
  find(datasetId: string): Promise<DatasetInfo | undefined>
  create(datasetId: string, multiTurn: boolean): Promise<DatasetInfo>
  delete(datasetId: string): Promise<GoldenRef>
  read(datasetId: string, version?: string): Promise<Snapshot>
  write(datasetId: string, changes: Changes): Promise<void>
  /** Newest first. */
  listVersions(datasetId: string): Promise<DatasetVersion[]>
  createVersion(datasetId: string): Promise<DatasetVersion>
  createGolden(datasetId: string, golden: GoldenRecord, version?: string): Promise<GoldenRef>
  getGolden(datasetId: string, goldenId: string): Promise<Golden>
  updateGolden(datasetId: string, goldenId: string, golden: GoldenRecord): Promise<GoldenRef>
  deleteGolden(datasetId: string, goldenId: string): Promise<GoldenRef>
}

/** `undefined` if the dataset is yet to be made. A named version must exist. */
export async function readIfAny(
  store: GoldenStore,
  datasetId: string,
  version?: string,
): Promise<Snapshot | undefined> {
  return (await store.find(datasetId)) || version ? store.read(datasetId, version) : undefined
}

export function noSuchDataset(datasetId: string, place: string): UsageError {
  return new UsageError(
    'NOT_FOUND',
    `There is no dataset "${datasetId}" ${place}. Make it with "npx evals goldens create", or see those that exist with: npx evals goldens list`,
  )
}
