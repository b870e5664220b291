import { isUsageError, type Status } from '@evals/core'
import { watchReporter } from '@evals/reporters'
import { BASELINE_TRIALS } from '../baseline/use'
import { matchesFilters } from '../discovery/find-files'
import { printNotice } from '../output/terminal'
import { readWorkingTree } from '../run/checkout'
import type { Selection } from '../run/collect'
import type { Request } from '../run/request'
import { runOnce } from '../run/run-once'
import { FileWatcher, type FileChanges } from './file-watcher'
import { isWholeSave, LatestResults } from './latest-results'
import { ProjectFiles } from './project-files'
import { printHeading, printWaiting } from './screen'
import { Sessions, type WatchedProject } from './sessions'

interface Trigger {
  reason: string
  /** The eval files to run. Without it, all that the filters allow. */
  paths?: readonly string[]
  cases?: Selection['cases']
  except?: Selection['except']
  live?: boolean
  record?: 'update'
}

/** So that starting the next worker does not slow a short run. */
const SPARE_DELAY_MS = 300

/** Runs one trigger at a time. A new one cancels the run in progress, and takes over what it left undone. */
export class WatchLoop {
  selection: Selection
  readonly results = new LatestResults()
  readonly #sessions: Sessions
  readonly #files: FileWatcher
  readonly #project: ProjectFiles
  #queued: Trigger | undefined
  #running: { trigger: Trigger; controller: AbortController } | undefined
  #idle = Promise.resolve()
  #isClosed = false

  constructor(
    readonly location: WatchedProject,
    readonly request: Request,
  ) {
    this.selection = request.selection
    this.#sessions = new Sessions(location, request.settings)
    this.#files = new FileWatcher(
      location.root,
      (changes) => this.#onChanges(changes),
      (error) => printNotice(`Watching failed: ${String(error)}`),
    )
    this.#project = new ProjectFiles(location.root, this.#files)
  }

  async start(): Promise<void> {
    this.#sessions.prepare(undefined)
    await this.#files.ready()
    this.run({ reason: '' })
  }

  run(trigger: Trigger): void {
    if (this.#isClosed) return
    const undone =
      this.#queued ?? (this.#running?.controller.signal.aborted ? undefined : this.#running?.trigger)
    // A key says exactly what to run; a save adds to it.
    const isSave = !trigger.live && !trigger.cases && trigger.paths
    const paths =
      isSave && undone
        ? undone.paths && [...new Set([...undone.paths, ...(trigger.paths ?? [])])]
        : trigger.paths
    this.#queued = { ...trigger, paths }
    this.#running?.controller.abort()
    this.#idle = this.#idle.then(() => this.#runQueued())
  }

  /** Resolves once nothing is running or queued. */
  async settled(): Promise<void> {
    while (this.#running || this.#queued) await this.#idle
  }

  status(): Status {
    return this.#running || this.#queued ? 'interrupted' : this.results.status()
  }

  async close(): Promise<void> {
    this.#isClosed = true
    this.#queued = undefined
    this.#running?.controller.abort()
    await Promise.all([this.#idle, this.#files.close()])
    this.#sessions.close()
  }

  #onChanges(changes: FileChanges): void {
    const { reason, paths, added, removed } = this.#project.affectedBy(changes, this.results.missingImports())
    const isSelected = (file: string): boolean => matchesFilters(file, this.selection, this.location.root)
    // Only a run of every file can tell whether one that the baseline has is gone, or was moved.
    const mayBeGone =
      removed.some((file) => isSelected(file) && this.results.hasBaseline(file)) ||
      (added.some(isSelected) && this.results.missing().length > 0) ||
      [...(paths ?? []), ...removed].some((file) => this.results.hidesGoneFiles(file))
    for (const file of removed) this.results.forget(file)
    if (!paths) this.#sessions.discardSpare()
    const selected = mayBeGone ? undefined : paths?.filter(isSelected)
    if (!selected || selected.length > 0) this.run({ reason, paths: selected })
    else if (removed.length > 0) printNotice(`Removed ${removed.join(', ')}`)
  }

  async #runQueued(): Promise<void> {
    const trigger = this.#queued
    if (!trigger) return
    this.#queued = undefined
    const controller = new AbortController()
    this.#running = { trigger, controller }
    const prepare = (): void =>
      void (!this.#isClosed && this.#sessions.prepare(trigger.paths?.[0] ?? this.#project.evalFiles[0]))
    const timer = setTimeout(prepare, SPARE_DELAY_MS)
    printHeading(trigger, this.selection)
    try {
      await this.#execute(trigger, controller.signal)
    } catch (error) {
      if (!isUsageError(error)) throw error
      printNotice(`Error: ${error.message}`)
      this.results.couldNotRun(error.message)
    }
    this.#running = undefined
    if (!controller.signal.aborted) printWaiting(this.status())
    clearTimeout(timer)
    prepare()
  }

  async #execute({ paths, cases, except, live, record }: Trigger, signal: AbortSignal): Promise<void> {
    const startedAt = new Date()
    const workingTree = readWorkingTree(this.location.root)
    const settings = { ...(record && { repeat: BASELINE_TRIALS }), ...this.request.settings }
    const session = await (live ? this.#sessions.live(settings) : this.#sessions.replaying())
    const { pool, config } = session
    signal.addEventListener('abort', () => pool.abort())
    if (!paths) this.#project.discover(config)

    const used = new Map<string, Set<string>>()
    pool.sources.subscribe((source) => {
      this.#files.track(source)
      used.set(source.owner, (used.get(source.owner) ?? new Set<string>()).add(source.file))
    })
    try {
      if (signal.aborted) return
      const reporter = watchReporter({
        previous: this.results.evaluations,
        evalFiles: this.#project.evalFiles,
        table: config.table,
        brief: !live,
      })
      const selection = { ...this.selection, paths, cases, except }
      const request = { selection, settings, record, standing: this.results.standing() }
      const { report, written } = await runOnce(session, request, {
        startedAt,
        signal,
        workingTree,
        noReruns: true,
        watchReporter: reporter,
      })
      for (const file of written) this.#files.ignore(file)
      if (signal.aborted) return
      const isWhole = isWholeSave(report, selection)
      this.results.update(report, paths ?? this.#project.evalFiles, isWhole)
      // A run that stopped short may not have reached every file that it depends on.
      const wentThrough =
        report.errors.length === 0 &&
        report.evaluations.every(({ summary, notRun }) => summary.errored + notRun === 0)
      if (isWhole && wentThrough) for (const [owner, files] of used) this.#files.keepOnly(owner, files)
    } finally {
      pool.close()
    }
  }
}
