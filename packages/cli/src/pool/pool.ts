import { availableParallelism } from 'node:os'
import path from 'node:path'
import { addTo, Pacer, type CallCounts, type ErrorRecord } from '@evals/core'
import type { RunSettings } from '../config/config'
import { findUp, relativeTo, type LocatedProject } from '../config/project'
import { EVERY_FILE, Sources } from '../run/sources'
import { Variables } from '../run/variables'
import { withUsualNames } from './env-names'
import type { CacheOverrides, Reply } from './protocol'
import { TRANSPORTS } from './transports'
import { WorkerHandle, WorkerLost, type WorkerListener } from './worker-handle'
import { WorkerSlot } from './worker-slot'

/** A cold worker takes a good part of this to start, so it only helps a longer wait. */
const SLOW_LOADING_MS = 1000

export interface PoolOptions {
  flags: RunSettings
  env: NodeJS.ProcessEnv
  onOutput: WorkerListener['onOutput']
  cache?: CacheOverrides
  /** An eval file that is likely to run, whose tsconfig the first worker should have. */
  firstFile?: string
  /** For a user who names none. Default `'threads'`. */
  defaultKind?: RunSettings['pool']
  /** For the old code: the run's own pool, whose limits and budget it shares. */
  beside?: Pool
}

/** The workers of one run. */
export class Pool {
  /** Errors that belong to no call, such as a rejection from a timer. */
  readonly strays: ErrorRecord[] = []
  readonly sources = new Sources()
  readonly variables = new Variables()
  readonly calls: CallCounts
  /** One for all workers, since they share the providers' limits and the budget. */
  readonly pacer: Pacer
  onSpans: WorkerListener['onSpans'] | undefined
  #kind: NonNullable<RunSettings['pool']>
  #slots: WorkerSlot[] = []
  #isAborted = false

  constructor(
    readonly project: LocatedProject,
    readonly options: PoolOptions,
  ) {
    this.#kind = options.flags.pool ?? options.defaultKind ?? 'threads'
    this.calls = options.beside?.calls ?? { live: 0, replayed: 0 }
    this.pacer = options.beside?.pacer ?? new Pacer()
    this.pacer.budget.limit ??= options.flags.maxCost
  }

  /** Starts the first worker, which reads the config: the host itself compiles nothing. */
  async loadConfig(): Promise<Reply<'start'>> {
    const { root, configFile } = this.project
    const slot = this.#addSlot(this.#tsconfigOf(this.options.firstFile ?? 'package.json'))
    const started = slot.perform((worker) => worker.once('start', slot.setup))
    if (!configFile) {
      // The load that follows meets the same failure.
      started.catch(() => {})
      return { config: {} }
    }
    const reply = await started.catch((lost: unknown): Reply<'start'> => ({
      config: {},
      error: blamed(lost),
    }))
    const { config, error }: Reply<'start'> = reply ?? { config: {} }
    if (!this.options.beside) {
      this.pacer.budget.limit ??= config.maxCost
      this.pacer.rateLimits = config.rateLimits ?? {}
    }
    const kind = this.options.flags.pool ?? config.pool ?? this.#kind
    if (kind !== this.#kind) this.close()
    this.#kind = kind
    return { config, error: error && { ...error, file: relativeTo(root, configFile) } }
  }

  async warmUp(folder: string, evalFile: string | undefined): Promise<void> {
    const slot = this.#slots[0] ?? this.#addSlot(this.#tsconfigOf(evalFile ?? 'package.json'))
    await slot.perform((worker) => worker.call('warm', { folder, evalFile })).catch(blamed)
  }

  /** Deals the files out. A worker serves one tsconfig, and takes its next file when `load` is done with the last. */
  async deal(
    files: readonly string[],
    { maxWorkers, isolate }: RunSettings,
    load: (file: string, slot: WorkerSlot) => Promise<void>,
  ): Promise<void> {
    const queues = new Map<string | undefined, string[]>()
    for (const file of files) {
      const tsconfig = this.#tsconfigOf(file)
      if (tsconfig) this.sources.add(EVERY_FILE, tsconfig, 'read')
      addTo(queues, tsconfig, file)
    }
    for (const slot of this.#slots) if (!queues.has(slot.setup.tsconfig)) slot.liveWorker?.kill()
    this.#slots = this.#slots.filter((slot) => queues.has(slot.setup.tsconfig))

    const drain = async (slot: WorkerSlot): Promise<void> => {
      const queue = queues.get(slot.setup.tsconfig) ?? []
      for (let file = queue.shift(), next = slot; file !== undefined; file = queue.shift()) {
        await load(file, next)
        if (isolate) next = this.#addSlot(slot.setup.tsconfig)
      }
    }
    const drains = Array.from(queues.keys(), (tsconfig) =>
      drain(this.#slots.find((slot) => slot.setup.tsconfig === tsconfig) ?? this.#addSlot(tsconfig)),
    )
    const grow = (): boolean => {
      const [tsconfig, queue = []] = [...queues].sort(([, a], [, b]) => b.length - a.length)[0] ?? []
      const isWanted = queue.length > 0 && this.#slots.length < (maxWorkers ?? availableParallelism())
      if (isWanted) drains.push(drain(this.#addSlot(tsconfig)))
      return isWanted
    }
    if (maxWorkers !== undefined) while (grow());
    const timer = setInterval(grow, SLOW_LOADING_MS)
    try {
      // The list may grow while it is awaited.
      for (const pending of drains) await pending
    } finally {
      clearInterval(timer)
    }
  }

  /** Up to `count` more places for the files of `slot`: new ones until there are `most`, and then other files'. */
  slotsBeside(slot: WorkerSlot, count: number, most: number): WorkerSlot[] {
    const { tsconfig } = slot.setup
    const others = this.#slots.filter((each) => each !== slot && each.setup.tsconfig === tsconfig)
    const added = Array.from({ length: Math.min(count, most - this.#slots.length) }, () =>
      this.#addSlot(tsconfig),
    )
    return [...added, ...others].slice(0, count)
  }

  /** Lets the workers finish, and hears of the last stray errors. */
  async settle(): Promise<void> {
    await Promise.all(
      this.#slots.map(async (slot) => {
        const lost = await slot.liveWorker?.call('settle', { awaitTimers: !this.#isAborted }).catch(blamed)
        if (!this.#isAborted) this.strays.push(...[lost, slot.unexplained].filter((error) => !!error))
      }),
    )
  }

  abort(): void {
    this.#isAborted = true
    for (const slot of this.#slots) slot.abort()
  }

  close(): void {
    for (const slot of this.#slots.splice(0)) slot.liveWorker?.kill()
  }

  #tsconfigOf(file: string): string | undefined {
    return findUp(path.dirname(path.resolve(this.project.root, file)), ['tsconfig.json'])
  }

  #addSlot(tsconfig: string | undefined): WorkerSlot {
    const { flags, env, onOutput, cache } = this.options
    const listener: WorkerListener = {
      pacer: this.pacer,
      onOutput,
      onStray: (error) => this.strays.push(error),
      onFile: (owner, file, use) => this.sources.add(owner, file, use),
      onVariable: (owner, name) => this.variables.add(owner, name, env),
      onSpans: (spans) => this.onSpans?.(spans),
      onModelCall: (kind) => this.calls[kind]++,
    }
    const { root, configFile } = this.project
    const spawn = (): WorkerHandle =>
      new WorkerHandle(TRANSPORTS[this.#kind], { env: withUsualNames(env), cwd: root }, listener)
    const slot = new WorkerSlot({ root, configFile, tsconfig, flags, cache }, spawn)
    if (this.#isAborted) slot.abort()
    this.#slots.push(slot)
    return slot
  }
}

/** The error of a call that killed its worker. Anything else is a fault of ours, and is thrown on. */
export function blamed(error: unknown): ErrorRecord {
  if (error instanceof WorkerLost) return error.record
  throw error
}
