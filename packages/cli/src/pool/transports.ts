import { fork } from 'node:child_process'
import { createInterface } from 'node:readline'
import type { Readable } from 'node:stream'
import { Worker } from 'node:worker_threads'
import { tryParseJson } from '@evals/core'
import { channelReader, createChannel, type Channel } from './channel'
import { FORK_PIPES, type HostMessage, type WorkerMessage } from './protocol'
import { createWorkerStatus, watchWorkerStatus, type WorkerStatus } from './worker-status'

export interface Transport {
  send(message: HostMessage): void
  /** Does not wait: a thread in a blocking native call cannot be stopped. */
  kill(): void
}

export interface TransportListener {
  onMessage(message: WorkerMessage): void
  /** Comes after every message that the worker sent. */
  onExit(cause: string): void
}

/** A thread has the host's working folder, whatever `cwd` says. */
export interface Surroundings {
  env: NodeJS.ProcessEnv
  cwd: string
}

export type StartTransport = (surroundings: Surroundings, listener: TransportListener) => Transport

export interface ThreadData {
  status: WorkerStatus
  channel: Channel
}

/** A result does not wake the host, since a reply usually follows. This bounds its wait if none does. */
const READ_EVERY_MS = 25
/** Only for short-lived objects. Node 24's default takes 50 MiB more and is no quicker. */
const LIMITS = { maxYoungGenerationSizeMb: 24 }

const startThread: StartTransport = ({ env }, listener) => {
  const workerData: ThreadData = { status: createWorkerStatus(), channel: createChannel() }
  const worker = new Worker(new URL('./thread-worker.js', import.meta.url), {
    env,
    workerData,
    resourceLimits: LIMITS,
  })
  const read = channelReader(workerData.channel, (line) =>
    listener.onMessage(JSON.parse(line) as WorkerMessage),
  )
  const watchdog = watchWorkerStatus(workerData.status, (blocked) => {
    read()
    listener.onMessage(blocked)
  })
  const timers = [watchdog, setInterval(read, READ_EVERY_MS)]
  let cause: string | undefined
  worker.on('message', read)
  worker.on('error', (error) => (cause = error.message))
  worker.on('exit', (code) => {
    timers.forEach(clearInterval)
    read()
    listener.onExit(cause ?? `exit code ${code}`)
  })
  return {
    send: (message) => worker.postMessage(message),
    kill() {
      timers.forEach(clearInterval)
      void worker.terminate()
    },
  }
}

const startFork: StartTransport = ({ env, cwd }, listener) => {
  const child = fork(new URL('./fork-worker.js', import.meta.url), {
    env,
    cwd,
    stdio: ['ignore', 'pipe', 'pipe', 'ipc', 'pipe', 'pipe'],
  })
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream]
      ?.setEncoding('utf8')
      .on('data', (text: string) => listener.onMessage({ type: 'log', entry: { stream, text } }))
  }
  const pipesClosed = Object.values(FORK_PIPES).map((descriptor) => {
    const lines = createInterface({ input: child.stdio[descriptor] as Readable })
    lines.on('line', (line) => {
      // A process can die in the middle of a write.
      const message = tryParseJson(line) as WorkerMessage | undefined
      if (message) listener.onMessage(message)
    })
    return new Promise((resolve) => lines.on('close', resolve))
  })
  child.on('error', (error) => listener.onExit(error.message))
  child.on('exit', (code, signal) => {
    void Promise.all(pipesClosed).then(() => listener.onExit(signal ?? `exit code ${code}`))
  })
  return {
    // A failed send means that the child is gone, which `exit` reports.
    send: (message) => child.send(message, () => {}),
    kill: () => child.kill('SIGKILL'),
  }
}

export const TRANSPORTS = { threads: startThread, forks: startFork }
