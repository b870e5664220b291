import { UsageError } from '../../base/usage-error'
import type { Golden, GoldenRecord, GoldenRef, GoldenRequest, GoldenUpdate } from '../../model/golden'
import type { StoreOptions } from '../../model/golden-store-options'
import { mediaOf } from '../../model/media'
import { checkOptions, checkValue, required, rules } from '../../model/option-rules'
import { embedMedia } from './media-files'
import { openStore } from './open-store'
import { checkGolden } from './rules'
import { noSuchDataset, type DatasetInfo, type DatasetVersion, type GoldenStore } from './store'

interface VersionOption {
  /** Such as `'00.00.01'`. Default: the latest. */
  version?: string
}

export interface ListOptions extends VersionOption {
  /** Default: both kinds. */
  finalized?: boolean
  /** A golden needs any one of them. */
  tags?: readonly string[]
}

/** One dataset. Its methods are those of `client.datasets`, less the first argument. */
export interface GoldenDataset {
  readonly id: string
  /**
   * Adds a golden, and gives its id.
   * @example
   * const { id } = await faq.createGolden({ input: 'Do you ship abroad?', expectedOutput: 'Yes' })
   */
  createGolden(request: GoldenRequest, options?: VersionOption): Promise<GoldenRef>
  /**
   * Reads one golden.
   * @example
   * const golden = await faq.getGolden(goldenId)
   */
  getGolden(goldenId: string): Promise<Golden>
  /**
   * Replaces every field, but keeps `sourceFile`, `sourceFiles`, `tags` and `customColumnKeyValues` if they are left out.
   * @example
   * await faq.updateGolden({ ...(await faq.getGolden(goldenId)), comments: 'Checked' })
   */
  updateGolden(golden: GoldenUpdate & GoldenRef): Promise<GoldenRef>
  /**
   * Removes one golden.
   * @example
   * await faq.deleteGolden(goldenId)
   */
  deleteGolden(goldenId: string): Promise<GoldenRef>
  /**
   * The goldens of one version, by default the latest.
   * @example
   * const goldens = await faq.listGoldens({ finalized: true, tags: ['shipping'] })
   */
  listGoldens(options?: ListOptions): Promise<Golden[]>
  /**
   * The first version adopts the goldens so far, and each later one starts as a copy of the last.
   * @example
   * const { version } = await faq.createVersion()
   */
  createVersion(): Promise<DatasetVersion>
  /**
   * The dataset's versions, newest first.
   * @example
   * const [latest] = await faq.listVersions()
   */
  listVersions(): Promise<DatasetVersion[]>
}

export interface GoldenDatasets {
  /**
   * Every dataset in the store.
   * @example
   * const datasets = await client.datasets.list()
   */
  list(): Promise<DatasetInfo[]>
  /**
   * Makes an empty dataset. It refuses an id that is taken.
   * @example
   * await client.datasets.create({ id: 'chats', multiTurn: true })
   */
  create(options: { id: string; multiTurn?: boolean }): Promise<DatasetInfo>
  /**
   * Removes a dataset with all its versions.
   * @example
   * await client.datasets.delete('faq')
   */
  delete(datasetId: string): Promise<{ id: string }>
  /**
   * Adds a golden, and gives its id.
   * @example
   * const { id } = await client.datasets.createGolden('faq', { input: 'Do you ship abroad?' })
   */
  createGolden(datasetId: string, request: GoldenRequest, options?: VersionOption): Promise<GoldenRef>
  /**
   * Reads one golden.
   * @example
   * const golden = await client.datasets.getGolden('faq', goldenId)
   */
  getGolden(datasetId: string, goldenId: string): Promise<Golden>
  /**
   * Replaces every field, but keeps `sourceFile`, `sourceFiles`, `tags` and `customColumnKeyValues` if they are left out.
   * @example
   * await client.datasets.updateGolden('faq', goldenId, { input: 'Do you ship to Peru?' })
   */
  updateGolden(datasetId: string, goldenId: string, request: GoldenUpdate): Promise<GoldenRef>
  /**
   * Removes one golden.
   * @example
   * await client.datasets.deleteGolden('faq', goldenId)
   */
  deleteGolden(datasetId: string, goldenId: string): Promise<GoldenRef>
  /**
   * The goldens of one version, by default the latest.
   * @example
   * const goldens = await client.datasets.listGoldens('faq', { version: '00.00.01' })
   */
  listGoldens(datasetId: string, options?: ListOptions): Promise<Golden[]>
  /**
   * The first version adopts the goldens so far, and each later one starts as a copy of the last.
   * @example
   * const { version } = await client.datasets.createVersion('faq')
   */
  createVersion(datasetId: string): Promise<DatasetVersion>
  /**
   * The dataset's versions, newest first.
   * @example
   * const [latest] = await client.datasets.listVersions('faq')
   */
  listVersions(datasetId: string): Promise<DatasetVersion[]>
}

export interface GoldenClient {
  datasets: GoldenDatasets
  /**
   * The methods of `datasets`, for one dataset.
   * @example
   * const goldens = await client.dataset('faq').listGoldens()
   */
  dataset(datasetId: string): GoldenDataset
}

/**
 * Goldens in files under `./datasets`, or with `platform: 'confident'` on Confident AI.
 * @example
 * const goldens = await goldenClient().dataset('faq').listGoldens()
 */
export function goldenClient(options: StoreOptions = {}): GoldenClient {
  const datasets = datasetsIn(openStore(options))
  return {
    datasets,
    dataset: (id) => ({
      id,
      createGolden: (request, given) => datasets.createGolden(id, request, given),
      getGolden: (goldenId) => datasets.getGolden(id, goldenId),
      updateGolden: (golden) => datasets.updateGolden(id, golden.id, golden),
      deleteGolden: (goldenId) => datasets.deleteGolden(id, goldenId),
      listGoldens: (given) => datasets.listGoldens(id, given),
      createVersion: () => datasets.createVersion(id),
      listVersions: () => datasets.listVersions(id),
    }),
  }
}

function checkedId(id: string, kind: 'dataset' | 'golden' = 'dataset'): string {
  checkValue(`The "id" of a ${kind}`, id, rules.text)
  return id
}

/** The rules that hold in either store. */
export function datasetsIn(store: GoldenStore): GoldenDatasets {
  async function checked(datasetId: string, request: GoldenUpdate): Promise<GoldenRecord> {
    const info = await store.find(checkedId(datasetId))
    if (!info) throw noSuchDataset(datasetId, 'yet')
    return embedMedia(checkGolden(`The dataset "${datasetId}"`, request, info.multiTurn), process.cwd())
  }

  return {
    list: () => store.list(),
    async create(options) {
      checkOptions('datasets.create()', options, { id: required(rules.text), multiTurn: rules.boolean })
      if (await store.find(options.id))
        throw new UsageError(
          'EXISTS',
          `The dataset "${options.id}" exists already. Use it, or choose another id.`,
        )
      return store.create(options.id, options.multiTurn ?? false)
    },
    delete: async (id) => store.delete(checkedId(id)),
    async createGolden(id, request, options = {}) {
      checkOptions('createGolden()', options, { version: rules.text })
      const golden = await checked(id, request)
      mediaOf(golden, `The dataset "${id}"`)
      return store.createGolden(id, golden, options.version)
    },
    getGolden: async (id, goldenId) => store.getGolden(checkedId(id), checkedId(goldenId, 'golden')),
    updateGolden: async (id, goldenId, request) =>
      store.updateGolden(id, checkedId(goldenId, 'golden'), await checked(id, request)),
    deleteGolden: async (id, goldenId) => store.deleteGolden(checkedId(id), checkedId(goldenId, 'golden')),
    async listGoldens(id, options = {}) {
      checkOptions('listGoldens()', options, {
        version: rules.text,
        finalized: rules.boolean,
        tags: rules.texts,
      })
      const { version, finalized, tags } = options
      return (await store.read(checkedId(id), version)).goldens.filter(
        (golden) =>
          golden.finalized === (finalized ?? golden.finalized) &&
          (!tags?.length || tags.some((tag) => golden.tags.includes(tag))),
      )
    },
    createVersion: async (id) => store.createVersion(checkedId(id)),
    listVersions: async (id) => store.listVersions(checkedId(id)),
  }
}
