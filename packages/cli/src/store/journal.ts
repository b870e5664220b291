import { randomBytes } from 'node:crypto'
import { closeSync, existsSync, futimesSync, mkdirSync, openSync } from 'node:fs'
import path from 'node:path'
import { cannotWrite, writeAll, writeFile, type TrialResult, type UsageError } from '@evals/core'
import type { JournalLine } from './journal-format'
import { leaveOnDisk, shareEmptyFields } from './lean-result'
import { HEARTBEAT_MS } from './liveness'

export const STORE_FOLDER = '.evals'
export const RUNS_FOLDER = `${STORE_FOLDER}/runs`

export function journalLabel(id: string): string {
  return `${RUNS_FOLDER}/${id}.jsonl`
}

/** Makes the folders, and has git ignore them. */
export function prepareStore(root: string): void {
  const gitignore = path.join(root, STORE_FOLDER, '.gitignore')
  mkdirSync(path.join(root, RUNS_FOLDER), { recursive: true })
  if (!existsSync(gitignore)) writeFile(gitignore, '*\n', { label: `${STORE_FOLDER}/.gitignore` })
}

/** Ids sort by time. The random part keeps apart runs that start together. */
export function newRunId(startedAt: Date): string {
  const time = startedAt
    .toISOString()
    .replace(/[-:.Z]/g, '')
    .replace('T', '-')
  return `${time}-${randomBytes(2).toString('hex')}`
}

/** Lines longer than this leave their output on disk. */
const LARGE_LINE = 4096
const MAX_PENDING = 64 * 1024
const CASES_AT_ONCE = 200

/** A run's events on disk, one JSON object per line. Those of one turn of the event loop share a write. */
export class Journal {
  readonly #label: string
  readonly #heartbeat: NodeJS.Timeout
  #descriptor: number | undefined
  #pending = ''
  #size = 0
  #isFlushDue = false
  /** If so the file stays open, so that the report outlives its deletion. */
  #holdsOutputs = false

  /** Throws if the journal cannot be created. A later failure goes to `onFailure`, once. */
  constructor(
    root: string,
    id: string,
    readonly onFailure: (error: UsageError) => void,
  ) {
    this.#label = journalLabel(id)
    const file = path.join(root, this.#label)
    try {
      prepareStore(root)
      this.#descriptor = openSync(file, 'wx+')
    } catch (error) {
      throw cannotWrite(this.#label, error)
    }
    this.#heartbeat = setInterval(() => this.#touch(), HEARTBEAT_MS).unref()
  }

  append(event: JournalLine): void {
    if (event.type !== 'planned') return this.#add(`${JSON.stringify(event)}\n`)
    // In pieces, since it holds a whole dataset.
    const { cases, ...rest } = event
    this.#add(`${JSON.stringify(rest).slice(0, -1)},"cases":[`)
    for (let start = 0; start < cases.length; start += CASES_AT_ONCE) {
      this.#add(
        (start > 0 ? ',' : '') + JSON.stringify(cases.slice(start, start + CASES_AT_ONCE)).slice(1, -1),
      )
    }
    this.#add(']}\n')
  }

  /** Also makes the run small in memory: from now on, a large output is read back from here when it is wanted. */
  appendAndShrink(event: Extract<JournalLine, { run: TrialResult }>): void {
    const { run } = event
    const line = `${JSON.stringify(event)}\n`
    shareEmptyFields(run)
    if (line.length <= LARGE_LINE) return this.#add(line)

    this.flush()
    const start = this.#size
    this.#add(line)
    this.flush()
    if (this.#descriptor === undefined) return
    this.#holdsOutputs = true
    leaveOnDisk(run, this.#descriptor, start, this.#size - start)
  }

  flush(): void {
    const bytes = Buffer.from(this.#pending)
    this.#pending = ''
    if (bytes.length === 0 || this.#descriptor === undefined) return
    try {
      writeAll(this.#descriptor, bytes)
      this.#size += bytes.length
    } catch (error) {
      this.close()
      this.onFailure(cannotWrite(this.#label, error))
    }
  }

  close(): void {
    clearInterval(this.#heartbeat)
    this.flush()
    if (this.#descriptor !== undefined && !this.#holdsOutputs) closeSync(this.#descriptor)
    this.#descriptor = undefined
  }

  #touch(): void {
    try {
      if (this.#descriptor !== undefined) futimesSync(this.#descriptor, new Date(), new Date())
    } catch {
      // A missed beat only makes the run look stopped.
    }
  }

  #add(text: string): void {
    this.#pending += text
    if (this.#pending.length > MAX_PENDING) return this.flush()
    if (this.#isFlushDue) return
    this.#isFlushDue = true
    setImmediate(() => {
      this.#isFlushDue = false
      this.flush()
    })
  }
}
