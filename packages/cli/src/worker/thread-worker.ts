import { parentPort, workerData, type MessagePort } from 'node:worker_threads'
import { channelWriter } from '../pool/channel'
import type { WorkerMessage } from '../pool/protocol'
import type { ThreadData } from '../pool/transports'
import { serve } from './load-runtime'

const host = parentPort as MessagePort
const { status, channel } = workerData as ThreadData
const wake = (): void => host.postMessage(null)
const write = channelWriter(channel, wake)
let results = 0

function send(message: WorkerMessage): void {
  write(JSON.stringify(message))
  // Of the messages about a model call, only the request to go is urgent, and waking the host is dear.
  if (message.type === 'model-call' || (message.type === 'pacing' && message.message.type !== 'ask')) return
  // Now and then, so that the host reads while this thread works and not after it.
  if (message.type !== 'result' || ++results % 64 === 0) wake()
}

host.on('message', serve(send, status))
