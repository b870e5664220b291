import { readFileSync, statSync } from 'node:fs'
import { beginWrite, cannotWrite, getOwn, realPath, writeFile, type PendingWrite } from '@evals/core'
import { formatOf, SIGNATURES } from './report-format'

const BUFFER = 64 * 1024
const MAX_HELD_BYTES = 20e6

function inodeOf(file: string): string | undefined {
  const stats = statSync(file, { bigint: true, throwIfNoEntry: false })
  return stats?.isFile() ? `${stats.dev}:${stats.ino}` : undefined
}

/** A reporter's file. What is there already may be a stale report, which must go, or an input, which must not. */
export class ReportFile {
  /** The reporter whose output the old file is, by its looks. */
  readonly oldFormat: string | undefined
  readonly #target: string
  readonly #oldSize: number | undefined
  #inode: string | undefined
  #held: Buffer | undefined
  #isCleared = false
  #pending: PendingWrite | undefined
  #buffer = ''

  constructor(
    readonly file: string,
    readonly label: string,
  ) {
    try {
      // A stream such as /dev/stdout holds nothing old, whatever it leads to.
      const isStream = /^\/(?:dev\/(?:std|fd\/)|proc\/)/.test(file)
      this.#target = isStream ? file : realPath(file)
      this.#inode = isStream ? undefined : inodeOf(file)
      if (!this.#inode) return
      this.#oldSize = statSync(file).size
      this.oldFormat = formatOf(file)
    } catch (error) {
      throw cannotWrite(label, error)
    }
  }

  get existed(): boolean {
    return this.#oldSize !== undefined
  }

  /** By any name or link. */
  is(other: string): boolean {
    try {
      return realPath(other) === this.#target || (!!this.#inode && inodeOf(other) === this.#inode)
    } catch {
      // A path that cannot be followed does not lead here.
      return false
    }
  }

  open(): void {
    this.#pending = beginWrite(this.file, { label: this.label, sync: false })
  }

  /**
   * Empties a stale report of `reporter`. Until the eval files have loaded, the run's sources are
   * unknown, so it takes only what is plainly a report and small enough to put back.
   */
  clear(reporter: string, areSourcesKnown: boolean): void {
    if (!this.#oldSize || this.#isCleared) return
    const canHold = this.#oldSize <= MAX_HELD_BYTES
    const mayBeStale = !!this.oldFormat || (areSourcesKnown && !getOwn(SIGNATURES, reporter))
    if (!mayBeStale || !(canHold || areSourcesKnown)) return
    if (canHold) this.#held = readFileSync(this.file)
    writeFile(this.file, '', { label: this.label, sync: false })
    this.#isCleared = true
    this.#inode = undefined
  }

  write(text: string): void {
    this.#buffer += text
    if (this.#buffer.length > BUFFER) this.#flush()
  }

  commit(): void {
    this.#flush()
    this.#pending?.commit()
  }

  discard(): void {
    this.#pending?.discard()
    this.#pending = undefined
  }

  /** Leaves the file as it was found. */
  restore(): void {
    this.discard()
    if (this.#held) writeFile(this.file, this.#held, { label: this.label })
    this.#held = undefined
  }

  #flush(): void {
    this.#pending?.write(this.#buffer)
    this.#buffer = ''
  }
}
