import { availableParallelism } from 'node:os'
import path from 'node:path'
import type { ErrorRecord } from '@evals/core'
import type { RunSettings } from '../config/config'
import { findUp, relativeTo, type Project } from '../config/project'
import type { Reply } from './protocol'
import { Seat } from './seat'
import { TRANSPORTS } from './transports'
import { WorkerHandle, WorkerLost, type WorkerListener } from './worker-handle'

/** A cold worker takes a good part of this to start, so it only helps a longer wait. */
const SLOW_LOADING_MS = 1000

/** The workers of one run. */
export class Pool {
  /** Errors that belong to no call, such as a rejection from a timer. */
  readonly strays: ErrorRecord[] = []
  #kind: NonNullable<RunSettings['pool']>
  #seats: Seat[] = []

  constructor(
    readonly project: Project,
    readonly flags: RunSettings,
    readonly env: NodeJS.ProcessEnv,
    readonly onOutput: WorkerListener['onOutput'],
  ) {
    this.#kind = flags.pool ?? 'threads'
  }

  /** Starts the first worker, which reads the config: the host itself compiles nothing. */
  async loadConfig(): Promise<Reply<'start'>> {
    const { root, configFile } = this.project
    const seat = this.#addSeat(findUp(root, ['tsconfig.json']))
    const started = seat.perform((worker) => worker.once('start', seat.setup))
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
    const kind = this.flags.pool ?? config.pool ?? 'threads'
    if (kind !== this.#kind) this.close()
    this.#kind = kind
    return { config, error: error && { ...error, file: relativeTo(root, configFile) } }
  }

  /** Deals the files out. A worker serves one tsconfig, and takes its next file when `load` is done with the last. */
  async deal(
    files: readonly string[],
    { maxWorkers, isolate }: RunSettings,
    load: (file: string, seat: Seat) => Promise<void>,
  ): Promise<void> {
    const queues = new Map<string | undefined, string[]>()
    for (const file of files) {
      const tsconfig = findUp(path.dirname(path.resolve(this.project.root, file)), ['tsconfig.json'])
      queues.set(tsconfig, [...(queues.get(tsconfig) ?? []), file])
    }
    for (const seat of this.#seats) if (!queues.has(seat.setup.tsconfig)) seat.liveWorker?.kill()
    this.#seats = this.#seats.filter((seat) => queues.has(seat.setup.tsconfig))

    const drain = async (seat: Seat): Promise<void> => {
      const queue = queues.get(seat.setup.tsconfig) ?? []
      for (let file = queue.shift(), next = seat; file !== undefined; file = queue.shift()) {
        await load(file, next)
        if (isolate) next = this.#addSeat(seat.setup.tsconfig)
      }
    }
    const drains = Array.from(queues.keys(), (tsconfig) =>
      drain(this.#seats.find((seat) => seat.setup.tsconfig === tsconfig) ?? this.#addSeat(tsconfig)),
    )
    const grow = (): boolean => {
      const [tsconfig, queue = []] = [...queues].sort(([, a], [, b]) => b.length - a.length)[0] ?? []
      const isWanted = queue.length > 0 && this.#seats.length < (maxWorkers ?? availableParallelism())
      if (isWanted) drains.push(drain(this.#addSeat(tsconfig)))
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

  /** Hears of the last stray errors. */
  async settle(): Promise<void> {
    await Promise.all(
      this.#seats.map(async (seat) => {
        await seat.liveWorker?.call('settle', null).catch((lost: unknown) => this.strays.push(blamed(lost)))
        if (seat.unexplained) this.strays.push(seat.unexplained)
      }),
    )
  }

  abort(): void {
    for (const seat of this.#seats) seat.abort()
  }

  close(): void {
    for (const seat of this.#seats.splice(0)) seat.liveWorker?.kill()
  }

  #addSeat(tsconfig: string | undefined): Seat {
    const listener = { onOutput: this.onOutput, onStray: (error: ErrorRecord) => this.strays.push(error) }
    const spawn = (): WorkerHandle => new WorkerHandle(TRANSPORTS[this.#kind], this.env, listener)
    const seat = new Seat({ ...this.project, tsconfig, flags: this.flags }, spawn)
    this.#seats.push(seat)
    return seat
  }
}

/** The error of a call that killed its worker. Anything else is a fault of ours, and is thrown on. */
export function blamed(error: unknown): ErrorRecord {
  if (error instanceof WorkerLost) return error.record
  throw error
}
