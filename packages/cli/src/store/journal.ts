import { randomBytes } from 'node:crypto'
import { closeSync, existsSync, mkdirSync, openSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { cannotWrite, type UsageError } from '@evals/core'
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

/** A run's events on disk, one JSON object per line. Those of one turn of the event loop share a write. */
export class Journal {
  readonly #label: string
  #descriptor: number | undefined
  #pending = ''

  /** Throws if the journal cannot be created. A later failure goes to `onFailure`, once. */
  constructor(
    root: string,
    id: string,
    readonly onFailure: (error: UsageError) => void,
  ) {
    this.#label = journalLabel(id)
    const file = path.join(root, this.#label)
    const gitignore = path.join(root, STORE_FOLDER, '.gitignore')
    try {
      mkdirSync(path.dirname(file), { recursive: true })
      if (!existsSync(gitignore)) writeFileSync(gitignore, '*\n')
      this.#descriptor = openSync(file, 'wx')
    } catch (error) {
      throw cannotWrite(this.#label, error)
    }
  }

  append(event: JournalLine): void {
    if (this.#descriptor === undefined) return
    if (!this.#pending) setImmediate(() => this.flush())
    this.#pending += `${JSON.stringify(event)}\n`
  }

  flush(): void {
    const text = this.#pending
    this.#pending = ''
    if (!text || this.#descriptor === undefined) return
    try {
      writeFileSync(this.#descriptor, text)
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
}
