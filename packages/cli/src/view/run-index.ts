import { statSync } from 'node:fs'
import path from 'node:path'
import { isUsageError, measureRun, UsageError } from '@evals/core'
import { toListing, toPageData, type RunListing } from '@evals/reporters'
import { Comparer } from '../baseline/comparing'
import { journalLabel } from '../store/journal'
import { readRun, runIds, type StoredRun } from '../store/runs'

const MAX_LISTED = 200

/** The stored runs, as the page wants them. */
export class RunIndex {
  readonly #listings = new Map<string, Promise<RunListing | undefined>>()

  constructor(readonly root: string) {}

  /** Newest first. The page asks every second, so a journal is read again only while it changes. */
  async list(): Promise<RunListing[]> {
    const listings: RunListing[] = []
    for (const id of runIds(this.root).reverse().slice(0, MAX_LISTED)) {
      const size = statSync(path.join(this.root, journalLabel(id)), { throwIfNoEntry: false })?.size
      if (!this.#listings.has(id)) this.#listings.set(id, this.#describe(id, size))
      const listing = await this.#listings.get(id)
      if (!listing || listing.status === 'running' || listing.revision !== `${size} ${listing.status}`)
        this.#listings.delete(id)
      if (listing) listings.push(listing)
    }
    return listings
  }

  /** With `againstId`, the run is judged as `evals diff` would. */
  async page(id: string, againstId: string | null): Promise<object> {
    const { report, isRunning } = await this.#read(id)
    if (!againstId) return { ...toPageData(report), running: isRunning }
    const { report: before } = await this.#read(againstId)
    const baseline = {
      file: '',
      label: `run ${againstId}`,
      hash: '',
      report: before,
      measurements: measureRun(before),
    }
    const judged = new Comparer(baseline, { mode: undefined }).judge({
      ...report,
      interrupted: report.status === 'interrupted',
    })
    return { ...toPageData(judged, before), running: isRunning }
  }

  /** Only an id from the folder's own listing ever becomes a path. */
  async #read(id: string): Promise<StoredRun> {
    if (runIds(this.root).includes(id)) return readRun(this.root, id)
    throw new UsageError('NO_RUN', 'There is no such run. It may have been pruned.')
  }

  async #describe(id: string, size: number | undefined): Promise<RunListing | undefined> {
    try {
      const { report, isRunning } = await this.#read(id)
      const status = isRunning ? 'running' : report.status
      return { ...toListing(report, `${size} ${status}`), id, status }
    } catch (error) {
      // One damaged journal must not hide the others.
      if (isUsageError(error)) return undefined
      throw error
    }
  }
}
