import { isUsageError, labelsRevision, sum, UsageError, type Report } from '@evals/core'
import type { LabelStore } from '@evals/core/labels'
import { createSource, livePageOf, toPageRun, type RunContext, type RunSource } from '@evals/reporters'
import { compareRuns } from '../store/compare-runs'
import type { RunReader, StoredRun } from '../store/run-reader'
import { noPrevious, PREVIOUS, runAsSide } from '../store/sides'
import { findPrevious, headOf } from '../store/summary'
import { stateAfter } from '../store/watched-state'
import type { LiveRuns } from './live-runs'
import type { Readers } from './readers'
import type { Summaries } from './summaries'

interface Wanted {
  run?: string
  against?: string
  /** The journals are looked at again only when this changes, so that paging through a live run is cheap. */
  revision?: string
  /** When the page was loaded. Live calls are read again only when this is new. */
  loadedAt?: string
}

export interface Shown {
  source: RunSource
  context: RunContext
}

/** Besides the one that was last asked for. */
const [MAX_KEPT, MAX_KEPT_CASES] = [8, 20_000]

/** The runs that pages have open, each with what it is compared with. */
export class OpenRuns {
  /** The most recently wanted is last. */
  readonly #open = new Map<string, OpenRun>()

  constructor(
    readonly readers: Readers,
    readonly summaries: Summaries,
    readonly labels: LabelStore,
    readonly live: LiveRuns,
  ) {}

  show({ run = '', against = '', revision, loadedAt }: Wanted): Promise<Shown> {
    const page = livePageOf(run)
    if (page) return this.live.show(page, loadedAt)
    const key = JSON.stringify([run, against])
    const open = this.#open.get(key) ?? new OpenRun(this, run, against)
    this.#open.delete(key)
    for (const [oldest] of this.#open) {
      const cases = sum(Array.from(this.#open.values(), (each) => each.cases))
      if (this.#open.size > MAX_KEPT || cases > MAX_KEPT_CASES) this.#open.delete(oldest)
    }
    this.#open.set(key, open)
    return open.at(revision)
  }
}

class OpenRun {
  cases = 0
  /** What it is made of. Holding the readers keeps them where they stopped. */
  #parts = new Map<RunReader, StoredRun>()
  #asked: { revision: string | undefined; shown: Promise<Shown> } | undefined
  #shown: Shown | undefined
  #labelsRevision = ''

  constructor(
    readonly runs: OpenRuns,
    readonly id: string,
    readonly against: string,
  ) {}

  at(revision: string | undefined): Promise<Shown> {
    if (revision === undefined || this.#asked?.revision !== revision) {
      const refresh = (): Promise<Shown> => this.#refresh()
      this.#asked = { revision, shown: this.#asked?.shown.then(refresh, refresh) ?? refresh() }
    }
    return (this.#asked as { shown: Promise<Shown> }).shown
  }

  async #refresh(): Promise<Shown> {
    const parts = new Map<RunReader, StoredRun>()
    const read = async (id: string): Promise<StoredRun> => {
      const reader = this.runs.readers.of(id)
      const stored = await reader.read()
      parts.set(reader, stored)
      return stored
    }
    const stored = await read(this.id)
    const { report, carried } = await stateAfter(stored, read)
    // What has yet to run would look as if it were gone.
    const earlier = this.against && !stored.isRunning ? await this.#earlier(read) : undefined

    const isSame = ([reader, now]: [RunReader, StoredRun]): boolean => {
      const then = this.#parts.get(reader)
      return then?.report === now.report && then.isRunning === now.isRunning
    }
    const revision = labelsRevision(this.runs.readers.root)
    if (revision !== this.#labelsRevision) [this.#shown, this.#labelsRevision] = [undefined, revision]
    if (this.#shown && parts.size === this.#parts.size && [...parts].every(isSame)) return this.#shown
    this.#shown = undefined
    this.#parts = parts
    this.cases = sum(
      [...parts.values()].flatMap(({ report }) => report.evaluations.map(({ cases }) => cases.length)),
    )

    const { root } = this.runs.readers
    const judged = earlier
      ? compareRuns(runAsSide(root, earlier.id, earlier.report), runAsSide(root, this.id, report))
      : report
    const page = toPageRun(stored.isRunning ? judged : this.runs.labels.addTo(judged), earlier?.report)
    const context = {
      head: headOf(this.id, report),
      against: earlier && headOf(earlier.id, earlier.report),
      outputsFrom: stored.report.evaluations.find(({ outputsFrom }) => outputsFrom)?.outputsFrom,
      carried,
    }
    const overview = { ...page.overview, running: stored.isRunning }
    return (this.#shown = { source: createSource({ ...page, overview }), context })
  }

  async #earlier(read: (id: string) => Promise<StoredRun>): Promise<{ id: string; report: Report }> {
    const { readers, summaries } = this.runs
    const id =
      this.against === PREVIOUS
        ? await findPrevious(readers.root, this.id, (each) => summaries.of(each))
        : this.against
    if (!id) throw noPrevious(this.id)
    try {
      return { id, report: (await stateAfter(await read(id), read)).report }
    } catch (error) {
      if (!isUsageError(error)) throw error
      throw new UsageError(error.code, `The run to compare with cannot be opened. ${error.message}`)
    }
  }
}
