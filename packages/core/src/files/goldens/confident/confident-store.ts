import { UsageError } from '../../../base/usage-error'
import { isRecord } from '../../../base/values/json'
import { isEmpty, withoutEmpty } from '../../../base/values/records'
import type { Golden, GoldenRecord, GoldenRef, ToolCall } from '../../../model/golden'
import { embedMedia } from '../media-files'
import { asStored, withBothLists } from '../rules'
import {
  noSuchDataset,
  type Changes,
  type DatasetInfo,
  type DatasetVersion,
  type GoldenStore,
  type Snapshot,
} from '../store'
import type { ConfidentApi } from './api'

const BATCH = 500
/** The key of `additionalMetadata` under which the fields that the platform lacks travel. */
const EXTRAS = 'evals-runner'
/** A sticky field that is left out would keep its old value. */
const CLEARED = { sourceFile: null, sourceFiles: [], tags: [], customColumnKeyValues: {} }

function toWire({ id, name, persona, jsonFields, finalized = true, ...golden }: GoldenRecord): object {
  const { must, mustNot, ...settings } = withBothLists(golden.expectations ?? {})
  const extras = withoutEmpty({
    name,
    persona,
    jsonFields,
    expectations: isEmpty(settings) ? null : settings,
  })
  const metadata = Object.keys(extras).length > 0 && {
    additionalMetadata: { ...golden.additionalMetadata, [EXTRAS]: extras },
  }
  return {
    ...golden,
    ...metadata,
    ...(golden.expectations && { expectations: { must, mustNot } }),
    finalized,
  }
}

function fromWire(sent: Golden, finalized = sent.finalized): Golden {
  // Confident AI's own SDK marks an image with another word than DeepEval does.
  const wire = JSON.parse(JSON.stringify(sent).replaceAll('[CONFIDENT:IMAGE:', '[DEEPEVAL:IMAGE:')) as Golden
  const { [EXTRAS]: extras, ...metadata } = wire.additionalMetadata ?? {}
  const own = isRecord(extras) && {
    name: extras.name,
    persona: extras.persona,
    jsonFields: extras.jsonFields,
    expectations: wire.expectations && { ...(extras.expectations as object), ...wire.expectations },
    additionalMetadata: Object.keys(metadata).length > 0 ? metadata : null,
  }
  const tools = (list: ToolCall[] | null | undefined): unknown => list?.map(withoutEmpty)
  const turns = wire.turns?.map((turn) => withoutEmpty({ ...turn, toolsCalled: tools(turn.toolsCalled) }))
  const golden = withoutEmpty({
    ...wire,
    ...own,
    turns,
    toolsCalled: tools(wire.toolsCalled),
    expectedTools: tools(wire.expectedTools),
    finalized,
  })
  return asStored(embedMedia(golden as GoldenRecord, undefined), wire.id)
}

function listOf<T>(sent: T[]): T[] {
  if (Array.isArray(sent)) return sent
  throw new UsageError(
    'CONFIDENT',
    'Confident AI answered without the list that was asked for. Check the base URL.',
  )
}

/** Goldens on Confident AI. A dataset may be named by its id or its alias. */
export class ConfidentStore implements GoldenStore {
  readonly #known = new Map<string, DatasetInfo>()

  constructor(readonly api: ConfidentApi) {}

  async list(): Promise<DatasetInfo[]> {
    const { datasets } = await this.api.send<{ datasets: DatasetInfo[] }>('GET', [])
    return listOf(datasets).map(({ id, alias, multiTurn }) => ({ id, alias, multiTurn }))
  }

  async find(name: string): Promise<DatasetInfo | undefined> {
    if (this.#known.has(name)) return this.#known.get(name)
    const all = await this.list()
    const found = all.find(({ id }) => id === name) ?? all.find(({ alias }) => alias === name)
    if (found) this.#known.set(name, found)
    return found
  }

  /** The API creates a dataset only by a push, and takes its kind from the goldens. */
  async create(alias: string, multiTurn: boolean): Promise<DatasetInfo> {
    const seed = { ...(multiTurn ? { scenario: 'placeholder' } : { input: 'placeholder' }), finalized: false }
    await this.write(alias, { put: [seed], multiTurn })
    const { id, goldens } = await this.read(alias)
    const isSeed = (golden: Golden): boolean =>
      !golden.finalized && (golden.input ?? golden.scenario) === 'placeholder'
    for (const golden of goldens.filter(isSeed)) await this.deleteGolden(id, golden.id)
    return { id, alias, multiTurn }
  }

  async delete(name: string): Promise<GoldenRef> {
    const id = await this.#idOf(name)
    this.#known.clear()
    return this.api.send('DELETE', [id])
  }

  async read(name: string, wanted?: string): Promise<Snapshot> {
    const id = await this.#idOf(name)
    const pull = (finalized: boolean, version: string | null | undefined): Promise<Snapshot> =>
      this.api.send('GET', [id], { query: { ...(version && { version }), finalized: String(finalized) } })
    const { alias, multiTurn, version, goldens: ready } = await pull(true, wanted)
    const { goldens: drafts } = await pull(false, version)
    const goldens = [
      ...listOf(ready).map((each) => fromWire(each, true)),
      ...listOf(drafts).map((each) => fromWire(each, false)),
    ]
    return { id, alias, multiTurn, version: version ?? null, goldens }
  }

  async write(name: string, { put, version }: Changes): Promise<void> {
    const alias = (await this.find(name))?.alias ?? name
    // A request's `finalized` wins over its goldens'.
    for (const finalized of [true, false]) {
      const goldens = put
        .filter((golden) => (golden.finalized ?? true) === finalized)
        .map((golden) =>
          golden.id ? { id: golden.id, ...CLEARED, ...withoutEmpty(toWire(golden)) } : toWire(golden),
        )
      for (let start = 0; start < goldens.length; start += BATCH) {
        await this.api.send('POST', [], {
          body: { alias, goldens: goldens.slice(start, start + BATCH), finalized, version },
        })
      }
    }
  }

  async listVersions(name: string): Promise<DatasetVersion[]> {
    return (await this.api.send<{ versions: DatasetVersion[] }>('GET', [await this.#idOf(name), 'versions']))
      .versions
  }

  async createVersion(name: string): Promise<DatasetVersion> {
    return this.api.send('POST', [await this.#idOf(name), 'versions'])
  }

  async createGolden(name: string, golden: GoldenRecord, version?: string): Promise<GoldenRef> {
    return this.api.send('POST', [await this.#idOf(name), 'goldens'], {
      body: { golden: toWire(golden), version },
    })
  }

  async getGolden(name: string, goldenId: string): Promise<Golden> {
    return fromWire(await this.api.send('GET', [await this.#idOf(name), 'goldens', goldenId]))
  }

  async updateGolden(name: string, goldenId: string, golden: GoldenRecord): Promise<GoldenRef> {
    return this.api.send('PUT', [await this.#idOf(name), 'goldens', goldenId], { body: toWire(golden) })
  }

  async deleteGolden(name: string, goldenId: string): Promise<GoldenRef> {
    return this.api.send('DELETE', [await this.#idOf(name), 'goldens', goldenId])
  }

  /** The platform has no locks. */
  exclusively<T>(_name: string, action: (store: GoldenStore) => Promise<T>): Promise<T> {
    return action(this)
  }

  async #idOf(name: string): Promise<string> {
    const found = await this.find(name)
    if (!found) throw noSuchDataset(name, 'on Confident AI')
    return found.id
  }
}
