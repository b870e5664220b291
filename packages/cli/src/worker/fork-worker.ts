import { writeFileSync } from 'node:fs'
import { Worker } from 'node:worker_threads'
import { FORK_PIPES } from '../pool/protocol'
import { createWorkerStatus } from '../pool/worker-status'
import { serve } from './load-runtime'

const status = createWorkerStatus()
new Worker(new URL('./fork-watchdog.js', import.meta.url), { workerData: status }).unref()

// Ctrl-C reaches the whole process group, and the host decides what happens next.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {})

// `process.send` would queue the message, and lose it if the next case never yields.
process.on(
  'message',
  serve((message) => writeFileSync(FORK_PIPES.worker, `${JSON.stringify(message)}\n`), status),
)
const die = (): void => void process.kill(process.pid, 'SIGKILL')
process.on('disconnect', die)
// The host may have died while this was loading.
if (!process.connected) die()
