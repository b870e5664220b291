import { statSync } from 'node:fs'
import path from 'node:path'
import { watch, type FSWatcher } from 'chokidar'
import { contentHash, MISSING, type Source } from '../run/sources'

/** Gathers the events of one save. */
const SETTLE_MS = 8
/** How long an editor may leave a file missing or empty in mid-save. */
const SLOW_SAVE_MS = 100

export interface FileChanges {
  /** Known files whose content differs from what the last run saw. */
  changed: string[]
  /** Any other paths that something happened to. */
  others: string[]
}

/**
 * Knows what each eval file depends on, and reports real changes. Events only say where to look
 * and content decides, so it does not matter how an editor saves or how many events that makes.
 */
export class FileWatcher {
  readonly #watcher: FSWatcher
  readonly #hashes = new Map<string, string>()
  readonly #filesOf = new Map<string, Set<string>>()
  readonly #written = new Set<string>()
  readonly #touched = new Set<string>()
  #timer: NodeJS.Timeout | undefined
  #hasWaited = false

  constructor(
    readonly root: string,
    readonly onChanges: (changes: FileChanges) => void,
    onError: (error: unknown) => void,
  ) {
    const ignored = (file: string): boolean => this.#isHidden(file) && !this.#leadsToSource(file)
    this.#watcher = watch(root, {
      ignored,
      ignoreInitial: true,
      followSymlinks: false,
      atomic: false,
      ignorePermissionErrors: true,
    })
    this.#watcher.on('error', onError).on('all', (_, file) => {
      this.#touch(file)
      // chokidar drops a second change that comes within 50 ms of the first.
      setTimeout(() => this.#hashes.has(file) && this.#touch(file), SLOW_SAVE_MS)
    })
  }

  ready(): Promise<void> {
    return new Promise((resolve) => this.#watcher.once('ready', resolve))
  }

  track({ owner, file, hash }: Source): void {
    if (hash === null) return this.ignore(file)
    this.#filesOf.set(owner, (this.#filesOf.get(owner) ?? new Set<string>()).add(file))
    if (this.#hashes.has(file)) return
    this.#hashes.set(file, hash)
    // Only a folder's own watcher sees a file that an editor replaces, or that does not exist yet.
    if (this.#isHidden(file)) this.#watcher.add([file, path.dirname(file)])
  }

  /** What the run writes must not start the next one. */
  ignore(file: string): void {
    this.#written.add(file)
    const folder = path.dirname(file)
    if (this.#hashes.has(folder)) this.#written.add(folder)
  }

  /** Forgets what an eval file no longer uses. */
  keepOnly(owner: string, files: Set<string>): void {
    this.#filesOf.set(owner, files)
  }

  ownersOf(file: string): string[] {
    return [...this.#filesOf].flatMap(([owner, files]) => (files.has(file) ? owner : []))
  }

  close(): Promise<void> {
    clearTimeout(this.#timer)
    return this.#watcher.close()
  }

  /** Outside the project, or in a folder that is not watched unless a source is there. */
  #isHidden(file: string): boolean {
    const relative = path.relative(this.root, file)
    return (
      /(?:^|[\\/])(?:node_modules(?:[\\/]|$)|\.[^\\/]*[\\/]|\.(?:git|evals|\.?)$)/.test(relative) ||
      path.isAbsolute(relative)
    )
  }

  #leadsToSource(file: string): boolean {
    return this.#hashes.has(file) || [...this.#hashes.keys()].some((source) => path.dirname(source) === file)
  }

  #touch(file: string): void {
    this.#touched.add(file)
    clearTimeout(this.#timer)
    this.#timer = setTimeout(() => this.#look(), SETTLE_MS)
  }

  #look(): void {
    const touched = [...this.#touched].filter((file) => !this.#written.has(file))
    const isHalfSaved = (file: string): boolean =>
      (this.#hashes.get(file) ?? MISSING) !== MISSING && !statSync(file, { throwIfNoEntry: false })?.size
    this.#hasWaited = !this.#hasWaited && touched.some(isHalfSaved)
    if (this.#hasWaited) return void (this.#timer = setTimeout(() => this.#look(), SLOW_SAVE_MS))
    this.#touched.clear()

    const known = [...new Set(touched.flatMap((file) => [file, path.dirname(file)]))].filter(
      (file) => this.#hashes.has(file) && !this.#written.has(file),
    )
    const changed = known.filter((file) => {
      const before = this.#hashes.get(file)
      return before !== this.#hashes.set(file, contentHash(file)).get(file)
    })
    const others = touched.filter((file) => !this.#hashes.has(file))
    if (changed.length + others.length > 0) this.onChanges({ changed, others })
  }
}
