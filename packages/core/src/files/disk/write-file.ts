import { closeSync, fchmodSync, fsyncSync, mkdirSync, openSync, rmSync, statSync, writeSync } from 'node:fs'
import path from 'node:path'
import { cannotWrite } from './cannot-write'
import { checkLocksAreHeld } from './lock'
import { realPath } from './real-path'
import { renameWhenFree } from './rename'
import { sweep, temporaryFileFor } from './temporary-files'

interface WriteOptions {
  /** Names the file in errors. */
  label?: string
  /** `false` skips the wait for the disk, for a file that can be made again. */
  sync?: boolean
}

/** A file in the making. The old one is untouched until `commit`, and a step that throws has discarded the new one. */
export interface PendingWrite {
  /** Not buffered: each call reaches the system. */
  write(content: string | Uint8Array): void
  commit(): void
  /** Does nothing after `commit` or a failure, so it suits a `finally`. */
  discard(): void
}

/** Replaces a file whole, or throws and leaves it as it was. Makes its folder, keeps its mode and follows symlinks. */
export function writeFile(file: string, content: string | Uint8Array, options?: WriteOptions): void {
  const pending = beginWrite(file, options)
  pending.write(content)
  pending.commit()
}

/** `writeFile` for content that comes in pieces. */
export function beginWrite(file: string, { label = file, sync = true }: WriteOptions = {}): PendingWrite {
  const inherited = inheritedDescriptor(file)
  let descriptor = inherited
  let move: { from: string; to: string } | undefined

  const close = (): void => {
    const open = descriptor
    descriptor = undefined
    if (open !== undefined && open !== inherited) closeSync(open)
  }
  const discard = (): void => {
    try {
      close()
      if (move) rmSync(move.from, { force: true })
    } catch {
      // A later write sweeps it up, and the error that led here matters more.
    }
  }
  const attempt = (step: () => void): void => {
    try {
      step()
    } catch (error) {
      discard()
      throw cannotWrite(label, error)
    }
  }
  const opened = (): number => {
    if (descriptor === undefined) throw new Error('the write has already ended')
    return descriptor
  }

  attempt(() => {
    if (inherited !== undefined) return
    const old = statSync(file, { throwIfNoEntry: false })
    if (old && !old.isFile()) {
      descriptor = openSync(file, 'w')
      return
    }
    const target = realPath(file)
    mkdirSync(path.dirname(target), { recursive: true })
    sweep(path.dirname(target))
    move = { from: temporaryFileFor(target), to: target }
    descriptor = openSync(move.from, 'wx', old?.mode)
    if (old) fchmodSync(descriptor, old.mode)
  })

  return {
    write: (content) => attempt(() => writeAll(opened(), content)),
    commit: () =>
      attempt(() => {
        const open = opened()
        if (move && sync) fsyncSync(open)
        close()
        if (!move) return
        checkLocksAreHeld()
        renameWhenFree(move.from, move.to)
      }),
    discard,
  }
}

/** A nearly full disk takes part of a write without an error. Only the next attempt gets one. */
export function writeAll(descriptor: number, content: string | Uint8Array): void {
  const bytes = typeof content === 'string' ? Buffer.from(content) : content
  for (let written = 0; written < bytes.length;) {
    try {
      written += writeSync(descriptor, bytes, written)
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error
      // A pipe whose reader is behind.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1)
    }
  }
}

/** After `> out.txt`, /dev/stdout looks like a regular file, but replacing it would cut off the rest of the output. */
function inheritedDescriptor(file: string): number | undefined {
  if (file === '/dev/stdout') return 1
  if (file === '/dev/stderr') return 2
  const number = /^\/(?:dev|proc\/self)\/fd\/(\d+)$/.exec(file)?.[1]
  return number === undefined ? undefined : Number(number)
}
