import { existsSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { UsageError } from '@evals/core'
import { isAlive } from '../store/liveness'
import { git } from './commit'

const PREFIX = 'evals-against-'
const SUBMODULE_MODE = '160000'

export function isWithin(folder: string, file: string): boolean {
  return file === folder || file.startsWith(folder + path.sep)
}

/**
 * A commit's files in a temporary folder. It is no git worktree, so there is nothing in the repository
 * for a kill to leave behind; and it is outside the project, so that no lookup climbs into new code.
 */
export class OldTree {
  readonly top: string
  /** Relative to the top. */
  readonly files: string[] = []
  readonly #scratch: string

  /** `newTop` is the top of the working tree. */
  constructor(readonly newTop: string) {
    const parent = realpathSync(tmpdir())
    if (isWithin(newTop, parent))
      throw new UsageError(
        'BAD_TMPDIR',
        `--against: the temporary folder ${parent} is inside the repository, where old code would load new packages. Set TMPDIR to a folder outside it.`,
      )
    removeAbandoned(parent)
    this.#scratch = mkdtempSync(path.join(parent, `${PREFIX}${process.pid}-`))
    this.top = path.join(this.#scratch, 'tree', path.basename(newTop))
    process.once('exit', this.remove)
  }

  /** Where a path of the working tree is in this one. */
  counterpart(file: string): string {
    return isWithin(this.newTop, file) ? path.join(this.top, path.relative(this.newTop, file)) : file
  }

  /** `folder` is that of a submodule. */
  async checkOut(commit: string, folder = ''): Promise<void> {
    const [repository, target] = [path.join(this.newTop, folder), path.join(this.top, folder)]
    // An index of its own leaves the user's as it is. Unlike `git archive`, this gives every file, and runs LFS.
    const env = { GIT_INDEX_FILE: path.join(mkdtempSync(path.join(this.#scratch, 'index-')), 'index') }
    const quiet = [
      '-c',
      'core.sparseCheckout=false',
      '-c',
      'core.splitIndex=false',
      '-c',
      'core.fsmonitor=false',
    ]
    mkdirSync(target, { recursive: true })
    await git(repository, [...quiet, 'read-tree', commit], env)
    await git(repository, [...quiet, 'checkout-index', '--all', `--prefix=${target}/`], env)
    for (const entry of (await git(repository, [...quiet, 'ls-files', '-z', '--stage'], env)).split('\0')) {
      const [, mode, object = '', name] = /^(\d+) (\w+) \d\t(.+)$/s.exec(entry) ?? []
      if (name === undefined) continue
      const file = path.join(folder, name)
      if (mode !== SUBMODULE_MODE) this.files.push(file)
      else if (existsSync(path.join(this.newTop, file, '.git'))) await this.checkOut(object, file)
    }
  }

  readonly remove = (): void => {
    process.off('exit', this.remove)
    removeFolder(this.#scratch)
  }
}

/** Those of runs that were killed. */
function removeAbandoned(parent: string): void {
  for (const name of readdirSync(parent)) {
    const pid = name.startsWith(PREFIX) && Number.parseInt(name.slice(PREFIX.length))
    if (pid && !isAlive(pid)) removeFolder(path.join(parent, name))
  }
}

function removeFolder(folder: string): void {
  try {
    rmSync(folder, { recursive: true, force: true, maxRetries: 2 })
  } catch {
    // It is another user's, or still in use. A later run tries again.
  }
}
