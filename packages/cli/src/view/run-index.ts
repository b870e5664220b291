import { statSync, type Stats } from 'node:fs'
import path from 'node:path'
import { isUsageError, measureRun, UsageError } from '@evals/core'
import {
  createSource,
  toListing,
  toPageRun,
  type PageRun,
  type RunListing,
  type RunSource,
} from '@evals/reporters'
import { Comparer } from '../baseline/comparing'
import { journalLabel } from '../store/journal'
import { readRun, runIds, type StoredRun } from '../store/runs'

const MAX_LISTED = 200

/** The stored runs, as the page wants them. */
export class RunIndex {
  readonly #listings = new Map<string, Promise<RunListing>>()

  constructor(readonly root: string) {}

  /** Newest first. The page asks every second, so a journal is read again only while it changes. */
  async list(): Promise<RunListing[]> {
    const listings: RunListing[] = []
    for (const id of runIds(this.root).reverse().slice(0, MAX_LISTED)) {
      const stats = statSync(path.join(this.root, journalLabel(id)), { throwIfNoEntry: false })
      if (!stats) continue
      const described = this.#listings.get(id) ?? this.#describe(id, stats)
      this.#listings.set(id, described)
      const listing = await described
      if (listing.status === 'running' || listing.revision !== `${stats.size} ${listing.status}`)
        this.#listings.delete(id)
      listings.push(listing)
    }
    return listings
  }

  /** With `againstId`, the run is judged as `evals diff` would. */
  async source(id: string, againstId: string | null): Promise<RunSource> {
    const { report, isRunning } = await this.#read(id)
    const sourceOf = ({ overview, tables }: PageRun): RunSource =>
      createSource({ overview: { ...overview, running: isRunning }, tables })
    if (!againstId) return sourceOf(toPageRun(report))
    const { report: before } = await this.#read(againstId)
    const baseline = {
      file: '',
      label: `run ${againstId}`,
      hash: '',
      report: before,
      measurements: measureRun(before),
    }
    const compared = new Comparer(baseline, { mode: undefined }).verdictOn({
      ...report,
      interrupted: report.status === 'interrupted',
    })
    return sourceOf(toPageRun(compared, before))
  }

  /** Only an id from the folder's own listing ever becomes a path. */
  async #read(id: string): Promise<StoredRun> {
    if (runIds(this.root).includes(id)) return readRun(this.root, id)
    throw new UsageError('NO_RUN', 'There is no such run. It may have been pruned.')
  }

  async #describe(id: string, { size, mtime }: Stats): Promise<RunListing> {
    try {
      const { report, isRunning } = await this.#read(id)
      const status = isRunning ? 'running' : report.status
      return { ...toListing(report, `${size} ${status}`), id, status }
    } catch (error) {
      if (!isUsageError(error)) throw error
      // Left out, an older run would be shown as the latest. Opening this one says what is wrong with it.
      return {
        id,
        startedAt: mtime.toISOString(),
        status: 'error',
        revision: `${size} error`,
        evaluations: [],
      }
    }
  }
}
