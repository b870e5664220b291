import fs from 'node:fs'
import path from 'node:path'
import { UsageError } from '../../base/usage-error'
import { cannotWrite } from './cannot-write'
import { realPath } from './real-path'

/** A holder that has given no sign of life for this long is taken for dead. */
const STALE_MS = 10_000
const PATIENCE_MS = 120_000

const held = new Set<Lease>()

/**
 * Runs `action` while no other `withLock` of `file` does, in any process. The file need not exist. Not re-entrant.
 *
 * A holder that is suspended, or blocks its thread, looks dead and can lose the lock. What it read may then be
 * out of date, so its `writeFile` throws and writes nothing.
 */
export async function withLock<Result>(
  file: string,
  action: () => Result | Promise<Result>,
  { label = file }: { label?: string } = {},
): Promise<Result> {
  const { lease, release } = await acquire(file).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ELOCKED') throw cannotWrite(label, error)
    throw new UsageError('LOCKED', `Another process is still changing ${label}. Try again when it has ended.`)
  })
  held.add(lease)
  try {
    return await action()
  } finally {
    held.delete(lease)
    // A lock that cannot be removed goes stale.
    await release().catch(ignore)
  }
}

/** To be called just before a change takes effect. */
export function checkLocksAreHeld(): void {
  if ([...held].every((lease) => lease.isOurs())) return
  throw new UsageError(
    'LOCK_LOST',
    'This process stalled and another took over its lock, so it stopped. Try again.',
  )
}

async function acquire(file: string): Promise<{ lease: Lease; release: () => Promise<void> }> {
  // The library's exit hook would turn this signal, which Node ignores, into death with no message.
  if (!process.listeners('SIGXFSZ').includes(ignore)) process.on('SIGXFSZ', ignore)
  const { default: lockfile } = await import('proper-lockfile')
  const target = realPath(file)
  fs.mkdirSync(path.dirname(target), { recursive: true })
  const lease = new Lease(path.join(path.dirname(target), `.${path.basename(target)}.lock`))
  const options = {
    realpath: false,
    lockfilePath: lease.folder,
    stale: STALE_MS,
    fs: lease.fs,
    onCompromised: ignore,
  }

  // The library's own retries would also wait out an error such as a read-only folder.
  for (const deadline = Date.now() + PATIENCE_MS; ;) {
    try {
      const release = await lockfile.lock(target, options)
      lease.note()
      return { lease, release }
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ELOCKED' || Date.now() > deadline) throw error
      await new Promise((resolve) => setTimeout(resolve, 10 + Math.random() * 40))
    }
  }
}

/** Knows a lock by the time last stamped on it. The library does too, but only looks every few seconds. */
class Lease {
  #stamp: number | undefined

  constructor(readonly folder: string) {}

  readonly fs = {
    mkdir: fs.mkdir,
    stat: fs.stat,
    rmdirSync: fs.rmdirSync,
    utimes: (folder: string, accessed: Date, modified: Date, done: (error?: unknown) => void): void => {
      try {
        fs.utimesSync(folder, accessed, modified)
        if (this.#stamp !== undefined) this.note()
      } catch (error) {
        return done(error)
      }
      done()
    },
    rmdir: (folder: string, done: (error?: unknown) => void): void =>
      this.#stamp === undefined || this.isOurs() ? fs.rmdir(folder, done) : done(),
  }

  note(): void {
    this.#stamp = fs.statSync(this.folder).mtimeMs
  }

  isOurs(): boolean {
    return fs.statSync(this.folder, { throwIfNoEntry: false })?.mtimeMs === this.#stamp
  }
}

function ignore(): void {}
