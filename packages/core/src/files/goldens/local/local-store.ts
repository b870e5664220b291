import { randomBytes } from 'node:crypto'
import { existsSync, readdirSync } from 'node:fs'
import { UsageError } from '../../../base/usage-error'
import type { Golden, GoldenRecord, GoldenRef } from '../../../model/golden'
import { embedMedia, extractMedia } from '../media-files'
import { asStored, withSticky } from '../rules'
import type { Changes, DatasetInfo, DatasetVersion, GoldenStore, Snapshot } from '../store'
import { DatasetFolder, isDatasetId } from './dataset-folder'
import { VersionFile } from './version-file'

/** What a pull needs beyond `Changes`. */
interface LocalChanges extends Changes {
  remove?: readonly string[]
  /** Creates `version` if the dataset lacks it. */
  mayCreateVersion?: boolean
}

function newGoldenId(): string {
  // The letter keeps YAML and spreadsheets from taking it for a number.
  return `g${randomBytes(6).toString('hex')}`
}

function versionAfter(version: string | null): string {
  const digits = String(Number(version?.replaceAll('.', '') ?? 0) + 1).padStart(6, '0')
  return digits.replace(/(\d\d)(\d\d)$/, '.$1.$2')
}

/** Reading is synchronous, and its errors must still arrive as rejections. */
const later = <T>(read: () => T): Promise<T> => Promise.resolve().then(read)

/** Goldens as YAML files: `<dir>/<dataset>/<version>.yaml`. */
export class LocalStore implements GoldenStore {
  constructor(
    readonly dir: string,
    /** The dataset whose lock the caller holds. */
    readonly lockedId?: string,
  ) {}

  folder(datasetId: string): DatasetFolder {
    return new DatasetFolder(this.dir, datasetId, datasetId === this.lockedId)
  }

  exclusively<T>(id: string, action: (store: LocalStore) => Promise<T>): Promise<T> {
    return this.folder(id).locked(() => action(new LocalStore(this.dir, id)))
  }

  async list(): Promise<DatasetInfo[]> {
    const entries = existsSync(`${this.dir}/`) ? readdirSync(this.dir, { withFileTypes: true }) : []
    const ids = entries
      .flatMap((entry) => (!entry.isFile() && isDatasetId(entry.name) ? entry.name : []))
      .sort()
    return (await Promise.all(ids.map((id) => this.find(id)))).filter((info) => !!info)
  }

  find(id: string): Promise<DatasetInfo | undefined> {
    return later(() => {
      const folder = this.folder(id)
      return folder.versions().length > 0
        ? { id, alias: id, multiTurn: folder.open(folder.resolve()).multiTurn }
        : undefined
    })
  }

  async create(id: string, multiTurn: boolean): Promise<DatasetInfo> {
    await this.write(id, { put: [], multiTurn })
    return { id, alias: id, multiTurn }
  }

  async delete(id: string): Promise<GoldenRef> {
    await this.#writing(id, (folder) => folder.remove())
    return { id }
  }

  read(id: string, wanted?: string): Promise<Snapshot> {
    return later(() => {
      const folder = this.folder(id)
      const version = folder.resolve(wanted)
      const file = folder.open(version)
      const goldens = file.goldens().map((golden) => asStored(embedMedia(golden, folder.path), golden.id))
      return { id, alias: id, multiTurn: file.multiTurn, version, goldens }
    })
  }

  write(id: string, { put, remove = [], version, multiTurn, mayCreateVersion }: LocalChanges): Promise<void> {
    const folder = this.folder(id)
    return folder.change(() => {
      const versions = folder.versions()
      const isNewVersion = mayCreateVersion && !!version && !versions.includes(version)
      const adopts = isNewVersion && versions[0] === null
      const isNew = versions.length === 0 || (isNewVersion && !adopts)
      const target = isNew ? (version ?? null) : folder.resolve(adopts ? undefined : version)
      const file = isNew ? new VersionFile(VersionFile.empty(multiTurn), id) : folder.open(target)
      if (file.multiTurn !== multiTurn)
        throw new UsageError(
          'BAD_GOLDEN',
          `The dataset "${id}" is ${file.multiTurn ? 'multi' : 'single'}-turn, and these goldens are not.`,
        )
      // Read once, before anything is added, so that each lookup is quick.
      file.goldens()
      for (const golden of put) {
        const stored = { ...extractMedia(golden, folder.path), id: golden.id ?? newGoldenId() }
        if (file.get(stored.id)) file.replace(stored)
        else file.add(stored)
      }
      for (const goldenId of remove) file.remove(goldenId)
      folder.save(target, file.text())
      // Last, so that a failed write leaves no version with the wrong goldens.
      if (adopts) folder.adopt(version)
    })
  }

  listVersions(id: string): Promise<DatasetVersion[]> {
    return later(() => {
      const folder = this.folder(id)
      folder.resolve()
      return folder
        .versions()
        .reverse()
        .flatMap((version) =>
          version ? { id: version, version, createdAt: folder.open(version).createdAt } : [],
        )
    })
  }

  createVersion(id: string): Promise<DatasetVersion> {
    return this.#writing(id, (folder) => {
      const latest = folder.resolve()
      const [version, createdAt] = [versionAfter(latest), new Date().toISOString()]
      const file = folder.open(latest)
      file.stamp(createdAt)
      folder.save(latest === null ? null : version, file.text())
      if (latest === null) folder.adopt(version)
      return { id: version, version, createdAt }
    })
  }

  createGolden(datasetId: string, golden: GoldenRecord, version?: string): Promise<GoldenRef> {
    const id = newGoldenId()
    return this.#editing(datasetId, version, id, (file, folder) =>
      file.add({ ...extractMedia(uniquelyNamed(file, golden, id), folder.path), id }),
    )
  }

  getGolden(datasetId: string, id: string): Promise<Golden> {
    return later(() => {
      const folder = this.folder(datasetId)
      return asStored(embedMedia(existing(folder.open(folder.resolve()), id), folder.path), id)
    })
  }

  updateGolden(datasetId: string, id: string, golden: GoldenRecord): Promise<GoldenRef> {
    return this.#editing(datasetId, undefined, id, (file, folder) => {
      file.replace({
        ...extractMedia(withSticky(uniquelyNamed(file, golden, id), existing(file, id)), folder.path),
        id,
      })
    })
  }

  deleteGolden(datasetId: string, id: string): Promise<GoldenRef> {
    return this.#editing(datasetId, undefined, id, (file) => file.remove(existing(file, id).id))
  }

  async #writing<T>(datasetId: string, action: (folder: DatasetFolder) => T): Promise<T> {
    const folder = this.folder(datasetId)
    // Throws for an unknown dataset before the lock would create the store's folder.
    folder.resolve()
    return folder.change(() => action(folder))
  }

  #editing(
    datasetId: string,
    wanted: string | undefined,
    id: string,
    edit: (file: VersionFile, folder: DatasetFolder) => void,
  ): Promise<GoldenRef> {
    return this.#writing(datasetId, (folder) => {
      const version = folder.resolve(wanted)
      const file = folder.open(version)
      edit(file, folder)
      folder.save(version, file.text())
      return { id }
    })
  }
}

function existing(file: VersionFile, id: string): GoldenRecord & GoldenRef {
  const golden = file.get(id)
  if (golden) return golden
  throw new UsageError(
    'NOT_FOUND',
    `${file.label} has no golden "${id}". See the ids with: npx evals goldens list <dataset>`,
  )
}

function uniquelyNamed(file: VersionFile, golden: GoldenRecord, id: string): GoldenRecord {
  const other = golden.name ? file.named(golden.name) : undefined
  if (other === undefined || other === id) return golden
  throw new UsageError(
    'BAD_GOLDEN',
    `"name" identifies a case, and the golden ${other} is named "${golden.name}" already. Update that one, or choose another name.`,
  )
}
