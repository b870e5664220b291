import path from 'node:path'
import { labelsRevision, LIVE_FOLDER, sum, UsageError, type Report } from '@evals/core'
import { LabelStore } from '@evals/core/labels'
import { createSource, liveRunOf, toPageRun, type LiveContext, type RunSource } from '@evals/reporters'
import { liveFiles, readCalls, type LiveFile } from '../live/folder'
import { gapsOf, reportOfCalls } from '../live/report'
import type { Shown } from './open-runs'

/** How much of the folder is in memory at once. */
const PAGE_BYTES = 32 * 1024 * 1024

interface Snapshot {
  report: Report
  live: LiveContext
  labelled?: { revision: string; source: RunSource }
}

/** The file sink's folder as runs. What is on show stays as it was read until a page is loaded anew. */
export class LiveRuns {
  readonly #folder: string
  readonly #labels: LabelStore
  readonly #pageLoads = new Set<string>()
  #last: { page: number; stamp: string | undefined; snapshot: Promise<Snapshot> } | undefined

  constructor(
    readonly root: string,
    folder = path.join(root, LIVE_FOLDER),
  ) {
    this.#folder = path.resolve(folder)
    this.#labels = new LabelStore(root)
  }

  /** It changes whenever a call is stored. `undefined` while there is none. */
  stamp(files = liveFiles(this.#folder)): string | undefined {
    return files.length > 0 ? `${files.length} ${sum(files.map(({ size }) => size))}` : undefined
  }

  /** `loadedAt` tells one loading of the page from another. */
  async show(page: number, loadedAt?: string): Promise<Shown> {
    if (loadedAt && !this.#pageLoads.has(loadedAt)) {
      this.#pageLoads.add(loadedAt)
      if (this.#last?.stamp !== this.stamp()) this.#last = undefined
    }
    const snapshot = await this.#snapshotOf(page)
    const { report, live } = snapshot
    const revision = labelsRevision(this.root)
    if (snapshot.labelled?.revision !== revision)
      snapshot.labelled = { revision, source: createSource(toPageRun(this.#labels.addTo(report))) }
    const head = { id: report.id, startedAt: report.startedAt }
    return { source: snapshot.labelled.source, context: { head, carried: 0, live } }
  }

  async report(page: number): Promise<Report> {
    return (await this.#snapshotOf(page)).report
  }

  #snapshotOf(page: number): Promise<Snapshot> {
    if (this.#last?.page !== page) this.#last = { page, stamp: this.stamp(), snapshot: this.#read(page) }
    return this.#last.snapshot
  }

  async #read(page: number): Promise<Snapshot> {
    const files = liveFiles(this.#folder)
    const pages = inPages(files)
    const read = await readCalls(this.#folder, pages[page - 1] ?? [])
    const { calls } = read
    const [newest, oldest] = [calls[0], calls.at(-1)]
    const inRoot = path.relative(this.root, this.#folder)
    const folder = inRoot.startsWith('..') ? this.#folder : inRoot || '.'
    const gaps = gapsOf(read)
    if (!newest || !oldest) {
      const why = gaps.join(' ') || "Give monitor() a fileSink(), and name that sink's folder with --live."
      throw new UsageError('NO_RUN', `No ${page > 1 ? 'older' : 'scored'} call is in ${folder}. ${why}`)
    }
    return {
      report: reportOfCalls(liveRunOf(page), calls),
      live: {
        ...{ folder, page, gaps },
        stamp: this.stamp(files) ?? '',
        hasOlder: page < pages.length,
        calls: calls.length,
        from: oldest.startedAt,
        to: newest.startedAt,
      },
    }
  }
}

function inPages(files: readonly LiveFile[]): LiveFile[][] {
  const pages: LiveFile[][] = []
  let room = -1
  for (const file of files) {
    if (file.size > room) {
      pages.push([])
      room = PAGE_BYTES
    }
    pages.at(-1)?.push(file)
    room -= file.size
  }
  return pages
}
