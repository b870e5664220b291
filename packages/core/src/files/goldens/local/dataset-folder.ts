import { existsSync, readdirSync, rmSync } from 'node:fs'
import path from 'node:path'
import { cleanPaths } from '../../../base/stack'
import { UsageError } from '../../../base/usage-error'
import { preview } from '../../../base/values/preview'
import { cannotWrite } from '../../disk/cannot-write'
import { checkLocksAreHeld, withLock } from '../../disk/lock'
import { readText } from '../../disk/read-text'
import { renameWhenFree } from '../../disk/rename'
import { sweep, temporaryFileFor } from '../../disk/temporary-files'
import { writeFile } from '../../disk/write-file'
import { noSuchDataset } from '../store'
import { VersionFile } from './version-file'

const DATASET_ID =
  /^(?!(?:con|prn|aux|nul|com\d|lpt\d)$)[\p{L}\p{N}_](?:[\p{L}\p{M}\p{N}_ .-]{0,98}[\p{L}\p{M}\p{N}_-])?$/iu
export const VERSION = /^\d\d\.\d\d\.\d\d$/
const UNVERSIONED = 'goldens'

export function isDatasetId(name: string): boolean {
  return DATASET_ID.test(name)
}

/** A dataset's files, one per version. `null` is the version of a dataset that has none yet. */
export class DatasetFolder {
  readonly path: string
  /** Each file's text as this writer first saw it. */
  readonly #seen = new Map<string, string>()

  constructor(
    readonly store: string,
    readonly id: string,
    /** The caller holds the dataset's lock already. */
    readonly isLocked = false,
  ) {
    if (!isDatasetId(id)) {
      throw new UsageError(
        'BAD_DATASET_ID',
        `A dataset's id is a folder's name, of up to 100 letters, digits, spaces, "_", "-" and ".", but this is ${preview(id)}.`,
      )
    }
    this.path = path.join(store, id)
  }

  /** Oldest first, and empty if there is no such dataset. */
  versions(): (string | null)[] {
    const names = existsSync(this.path)
      ? readdirSync(this.path).flatMap((name) => /^(.*)\.yaml$/.exec(name)?.[1] ?? [])
      : []
    const numbered = names.filter((name) => VERSION.test(name)).sort()
    if (!names.includes(UNVERSIONED)) return numbered
    if (numbered.length === 0) return [null]
    throw new UsageError(
      'DAMAGED',
      `${cleanPaths(this.path)} has both goldens.yaml and versions, as after a merge. Move its goldens into ${numbered.at(-1)}.yaml, and delete it.`,
    )
  }

  /** The named version, or else the latest. */
  resolve(version?: string): string | null {
    const versions = this.versions()
    if (versions.length === 0) throw noSuchDataset(this.id, `in ${cleanPaths(this.store)}`)
    if (version === undefined || versions.includes(version)) return version ?? versions.at(-1) ?? null
    const known = versions[0] ? `It has ${versions.join(', ')}.` : 'It has none yet.'
    throw new UsageError('NOT_FOUND', `The dataset "${this.id}" has no version ${preview(version)}. ${known}`)
  }

  open(version: string | null): VersionFile {
    const file = this.#fileOf(version)
    const text = readText(file, cleanPaths(file))
    this.#seen.set(file, text)
    return new VersionFile(text, cleanPaths(file))
  }

  save(version: string | null, text: string): void {
    const file = this.#fileOf(version)
    // An editor takes no lock.
    if ((existsSync(file) ? readText(file) : undefined) !== this.#seen.get(file)) throw new Overtaken()
    writeFile(file, text, { label: cleanPaths(file) })
  }

  /** The first version adopts the goldens that have none. */
  adopt(version: string): void {
    checkLocksAreHeld()
    renameWhenFree(this.#fileOf(null), this.#fileOf(version))
  }

  /** Hidden in one step, since a dataset that had lost only its latest file would pass for an older one. */
  remove(): void {
    const hidden = temporaryFileFor(this.path)
    renameWhenFree(this.path, hidden)
    rmSync(hidden, { recursive: true, force: true })
  }

  async locked<T>(action: () => T | Promise<T>): Promise<T> {
    return this.isLocked ? action() : withLock(this.path, action, { label: cleanPaths(this.path) })
  }

  /** Runs `action` under the lock, and again if a file that it read was edited meanwhile. */
  change<T>(action: () => T): Promise<T> {
    return this.locked(() => {
      sweep(this.store)
      for (;;) {
        this.#seen.clear()
        try {
          return action()
        } catch (error) {
          if (!(error instanceof Overtaken)) throw cannotWrite(cleanPaths(this.path), error)
        }
      }
    })
  }

  #fileOf(version: string | null): string {
    return path.join(this.path, `${version ?? UNVERSIONED}.yaml`)
  }
}

class Overtaken extends Error {}
