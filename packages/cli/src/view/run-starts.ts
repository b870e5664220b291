import { statSync, type Stats } from 'node:fs'
import path from 'node:path'
import { isUsageError, labelsRevision } from '@evals/core'
import type { RunHead, ViewerState } from '@evals/reporters'
import { journalLabel } from '../store/journal'
import { isStillGoing } from '../store/liveness'
import { readStart } from '../store/run-reader'
import { runIds } from '../store/runs'
import { headOf } from '../store/summary'

const MAX_CHOICES = 30
/** A journal is empty for a moment after it is made. */
const NEW_FOR_MS = 2000

/** What the first lines of the journals tell. The page asks every second, so this never reads further. */
export class RunStarts {
  readonly #known = new Map<string, { head: RunHead; pid: number }>()

  constructor(readonly root: string) {}

  async state(run: string | undefined, against: string | undefined): Promise<ViewerState> {
    const ids = runIds(this.root)
    const latest = ids.findLast((id) => {
      const stats = this.#statsOf(id)
      return !stats || stats.size > 0 || Date.now() - stats.mtimeMs > NEW_FOR_MS
    })
    const revisionOf = async (id = ''): Promise<string> => {
      const stats = ids.includes(id) && this.#statsOf(id)
      if (!stats) return 'none'
      const pid = (await this.#startOf(id))?.pid
      return `${stats.size}${pid && isStillGoing(pid, stats.mtimeMs) ? '+' : ''}`
    }
    const id = run ?? latest
    return {
      project: path.basename(this.root),
      latest,
      listRevision: `${ids.length} ${latest} ${await revisionOf(latest)}`,
      // The oldest run is there because pruning may take one that this run builds on or is compared with.
      run: id
        ? {
            id,
            revision: `${await revisionOf(id)} ${await revisionOf(against)} ${ids[0]} ${labelsRevision(this.root)}`,
          }
        : undefined,
    }
  }

  /** The runs to offer for a comparison, newest first. Of the saves on one commit, only the last two. */
  async recent(): Promise<RunHead[]> {
    const heads: RunHead[] = []
    for (const id of runIds(this.root).reverse()) {
      const head = (await this.#startOf(id))?.head
      if (!head) continue
      const saves = heads.filter(({ origin, commit }) => origin?.watch && commit === head.commit)
      if (!(head.origin?.watch && saves.length >= 2) && heads.push(head) === MAX_CHOICES) break
    }
    return heads
  }

  #statsOf(id: string): Stats | undefined {
    return statSync(path.join(this.root, journalLabel(id)), { throwIfNoEntry: false })
  }

  async #startOf(id: string): Promise<{ head: RunHead; pid: number } | undefined> {
    if (this.#known.has(id)) return this.#known.get(id)
    try {
      const { run, pid } = await readStart(this.root, id)
      this.#known.set(id, { head: headOf(id, run), pid })
    } catch (error) {
      // Opening the run says what is wrong with it.
      if (!isUsageError(error)) throw error
    }
    return this.#known.get(id)
  }
}
