import path from 'node:path'
import type { Config } from '../config/config'
import { CONFIG_NAMES, isFile, relativeTo } from '../config/project'
import { findEvalFiles, findRerunTriggers } from '../discovery/find-files'
import { contentHash, EVERY_FILE } from '../run/sources'
import type { FileChanges, FileWatcher } from './file-watcher'

interface Affected {
  /** The files that caused it. */
  reason: string
  /** The eval files to run again, or `undefined` for all. */
  paths: string[] | undefined
  added: string[]
  removed: string[]
}

const IMPORTABLE = /\.(?:[cm]?[jt]sx?|json)$/
/** No eval file has this name. */
const FORCES_ALL = '*'

/** Works out which eval files a change affects. */
export class ProjectFiles {
  evalFiles: string[] = []
  #config: Config = {}

  constructor(
    readonly root: string,
    readonly watcher: FileWatcher,
  ) {}

  discover(config = this.#config): void {
    const { root } = this
    this.#config = config
    this.evalFiles = findEvalFiles(root, config)
    // The config's names are tracked even if absent, so that creating one is a change.
    for (const file of [...findRerunTriggers(root, config), ...CONFIG_NAMES].map((name) =>
      path.resolve(root, name),
    )) {
      this.watcher.track({ owner: FORCES_ALL, file, hash: contentHash(file) })
    }
  }

  affectedBy({ changed, others }: FileChanges, missingImports: readonly string[]): Affected {
    const before = this.evalFiles
    if (others.length > 0 || !changed.every(isFile)) this.discover()
    const added = this.evalFiles.filter((file) => !before.includes(file))
    const mending =
      missingImports.length > 0 ? others.filter((file) => IMPORTABLE.test(file) && isFile(file)) : []
    const causes = [...changed, ...others].filter((file) => this.watcher.ownersOf(file).length > 0)
    const owners = new Set([
      ...causes.flatMap((file) => this.watcher.ownersOf(file)),
      ...added,
      ...(mending.length > 0 ? missingImports : []),
    ])
    return {
      reason: [
        ...new Set([...[...causes, ...mending].map((file) => relativeTo(this.root, file)), ...added]),
      ].join(', '),
      paths:
        owners.has(EVERY_FILE) || owners.has(FORCES_ALL)
          ? undefined
          : this.evalFiles.filter((file) => owners.has(file)),
      added,
      removed: before.filter((file) => !this.evalFiles.includes(file)),
    }
  }
}
