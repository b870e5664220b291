import { parentPort, workerData, type MessagePort } from 'node:worker_threads'
import type { Pulse } from '../pool/pulse'
import { serve } from './runtime'

const host = parentPort as MessagePort
// A string crosses threads faster than the object would.
host.on(
  'message',
  serve((message) => host.postMessage(JSON.stringify(message)), workerData as Pulse),
)
