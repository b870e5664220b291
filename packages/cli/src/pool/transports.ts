import { fork } from 'node:child_process'
import { createInterface } from 'node:readline'
import type { Readable } from 'node:stream'
import { Worker } from 'node:worker_threads'
import { FORK_PIPES, type HostMessage, type WorkerMessage } from './protocol'
import { createPulse, watchPulse } from './pulse'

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

export type StartTransport = (env: NodeJS.ProcessEnv, listener: TransportListener) => Transport

const startThread: StartTransport = (env, listener) => {
  const pulse = createPulse()
  const worker = new Worker(new URL('./thread-worker.js', import.meta.url), { env, workerData: pulse })
  const watchdog = watchPulse(pulse, (blocked) => listener.onMessage(blocked))
  let cause: string | undefined
  worker.on('message', (line: string) => listener.onMessage(JSON.parse(line) as WorkerMessage))
  worker.on('error', (error) => (cause = error.message))
  worker.on('exit', (code) => {
    clearInterval(watchdog)
    listener.onExit(cause ?? `exit code ${code}`)
  })
  return {
    send: (message) => worker.postMessage(message),
    kill() {
      clearInterval(watchdog)
      void worker.terminate()
    },
  }
}

const startFork: StartTransport = (env, listener) => {
  const child = fork(new URL('./fork-worker.js', import.meta.url), {
    env,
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
      const message = parseUnlessTorn(line)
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

/** A process can die in the middle of a write. */
function parseUnlessTorn(line: string): WorkerMessage | undefined {
  try {
    return JSON.parse(line) as WorkerMessage
  } catch {
    return undefined
  }
}

export const TRANSPORTS = { threads: startThread, forks: startFork }
