import { MessageChannel, receiveMessageOnPort } from 'node:worker_threads'
import { noteFile, ownerNow } from '../track-files'

/** Sent by the module hooks, which may be in another thread, for each project file that is imported. */
export interface Imported {
  tag: string
  file: string
}

const { port1: inbox, port2: outbox } = new MessageChannel()
const owners = new Map<string, string | undefined>()
const note = ({ tag, file }: Imported): void => noteFile(file, 'read', owners.get(tag))
inbox.on('message', note).unref()

export const importsPort = outbox

/** A tag for one load of one file, by which its imports are known. */
export function newTag(): string {
  const tag = String(owners.size + 1)
  owners.set(tag, ownerNow())
  return tag
}

/** So that the host knows a file's imports by the time it hears that the file has loaded. */
export function flushImports(): void {
  for (let next = receiveMessageOnPort(inbox); next; next = receiveMessageOnPort(inbox))
    note(next.message as Imported)
}
