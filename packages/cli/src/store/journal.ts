import { randomBytes } from 'node:crypto'
import { closeSync, existsSync, mkdirSync, openSync, readSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { cannotWrite, isEmpty, type Run, type UsageError } from '@evals/core'
import type { JournalLine } from './journal-format'

const STORE_FOLDER = '.evals'
export const RUNS_FOLDER = `${STORE_FOLDER}/runs`

export function journalLabel(id: string): string {
  return `${RUNS_FOLDER}/${id}.jsonl`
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
/** One for every run that has nothing there, in place of several each. */
const NOTHING = Object.freeze({})
const NO_ERRORS = Object.freeze([]) as never[]

/** A run's events on disk, one JSON object per line. Those of one turn of the event loop share a write. */
export class Journal {
  readonly #file: string
  readonly #label: string
  #descriptor: number | undefined
  #pending = ''
  #size = 0
  #isFlushDue = false

  /** Throws if the journal cannot be created. A later failure goes to `onFailure`, once. */
  constructor(
    root: string,
    id: string,
    readonly onFailure: (error: UsageError) => void,
  ) {
    this.#label = journalLabel(id)
    this.#file = path.join(root, this.#label)
    const gitignore = path.join(root, STORE_FOLDER, '.gitignore')
    try {
      mkdirSync(path.dirname(this.#file), { recursive: true })
      if (!existsSync(gitignore)) writeFileSync(gitignore, '*\n')
      this.#descriptor = openSync(this.#file, 'wx')
    } catch (error) {
      throw cannotWrite(this.#label, error)
    }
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
  appendAndShrink(event: Extract<JournalLine, { run: Run }>): void {
    const { run } = event
    const line = `${JSON.stringify(event)}\n`
    for (const key of ['metrics', 'attributes', 'assertions', 'scores', 'labels'] as const)
      if (isEmpty(run[key])) run[key] = NOTHING
    if (run.errors.length === 0) run.errors = NO_ERRORS
    if (line.length <= LARGE_LINE) return this.#add(line)

    this.flush()
    const start = this.#size
    this.#add(line)
    this.flush()
    if (this.#descriptor !== undefined) leaveOnDisk(run, this.#file, start, this.#size - start)
  }

  flush(): void {
    const bytes = Buffer.from(this.#pending)
    this.#pending = ''
    if (bytes.length === 0 || this.#descriptor === undefined) return
    try {
      writeFileSync(this.#descriptor, bytes)
      this.#size += bytes.length
    } catch (error) {
      this.close()
      this.onFailure(cannotWrite(this.#label, error))
    }
  }

  close(): void {
    this.flush()
    if (this.#descriptor !== undefined) closeSync(this.#descriptor)
    this.#descriptor = undefined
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

function leaveOnDisk(run: Run, file: string, start: number, length: number): void {
  function read(): Run {
    const [bytes, descriptor] = [Buffer.allocUnsafe(length), openSync(file, 'r')]
    readSync(descriptor, bytes, 0, length, start)
    closeSync(descriptor)
    return (JSON.parse(bytes.toString()) as { run: Run }).run
  }
  for (const key of ['output', 'spans', 'retrieval'] as const) {
    if (run[key] !== undefined) Object.defineProperty(run, key, { enumerable: true, get: () => read()[key] })
  }
}
