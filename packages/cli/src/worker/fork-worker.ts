import { writeFileSync } from 'node:fs'
import { Worker } from 'node:worker_threads'
import { FORK_PIPES } from '../pool/protocol'
import { createPulse } from '../pool/pulse'
import { serve } from './runtime'

const pulse = createPulse()
new Worker(new URL('./fork-watchdog.js', import.meta.url), { workerData: pulse }).unref()

// Ctrl-C reaches the whole process group, and the host decides what happens next.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {})

// `process.send` would queue the message, and lose it if the next case never yields.
process.on(
  'message',
  serve((message) => writeFileSync(FORK_PIPES.worker, `${JSON.stringify(message)}\n`), pulse),
)
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'))
