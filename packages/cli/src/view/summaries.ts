import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises'
import type { RunSummary } from '@evals/reporters'
import type { RunReader } from '../store/run-reader'
import { runIds } from '../store/runs'
import { readSummary } from '../store/summary'
import { stampOf } from '../store/summary-files'
import type { Readers } from './readers'

const PATIENCE_MS = 700

interface Known {
  stamp: string
  summary: RunSummary
  /** Held while the run goes on, so that only what it appends is read. */
  reader?: RunReader
}

/** The summary of every stored run. They are read one at a time, newest first, so memory is that of one run. */
export class Summaries {
  readonly #known = new Map<string, Known>()
  #pass: Promise<void> | undefined

  constructor(readonly readers: Readers) {}

  async of(id: string): Promise<RunSummary> {
    const { root } = this.readers
    const [stamp, known] = [stampOf(root, id), this.#known.get(id)]
    if (known?.stamp === stamp && !known.reader) return known.summary
    await nextTurn()
    const summary = await readSummary(root, id, async () => this.readers.of(id).read())
    this.#known.set(id, {
      stamp,
      summary,
      reader: summary.status === 'running' ? this.readers.of(id) : undefined,
    })
    return summary
  }

  /** Newest first. */
  async all(): Promise<RunSummary[]> {
    await this.#refresh()
    return this.#listed().known
  }

  /** Those that can be had without keeping the page waiting. The reading goes on. */
  async soFar(): Promise<{ known: RunSummary[]; unread: number }> {
    await Promise.race([this.#refresh(), sleep(PATIENCE_MS)])
    return this.#listed()
  }

  #listed(): { known: RunSummary[]; unread: number } {
    const ids = runIds(this.readers.root).reverse()
    const known = ids.flatMap((id) => this.#known.get(id)?.summary ?? [])
    return { known, unread: ids.length - known.length }
  }

  #refresh(): Promise<void> {
    const pass = async (): Promise<void> => {
      for (const id of runIds(this.readers.root).reverse()) await this.of(id)
    }
    return (this.#pass ??= pass().finally(() => (this.#pass = undefined)))
  }
}
