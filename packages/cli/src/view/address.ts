import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import type { Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import path from 'node:path'
import { hashJson, UsageError, writeFile } from '@evals/core'
import { prepareStore, STORE_FOLDER } from '../store/journal'
import { isAlive } from '../store/liveness'

const USUAL_PORT = 7357
const OTHER_PORTS = 600
const FILE = `${STORE_FOLDER}/viewer.json`

interface LastViewer {
  port: number
  pid: number
}

/** Gives the port. Unless one is named, a project keeps the one that it first got, so that bookmarks go on working. */
export async function listen(server: Server, root: string, named: number | undefined): Promise<number> {
  const failureAt = (port: number): Promise<string | undefined> =>
    once(server.listen(port, '127.0.0.1'), 'listening').then(
      () => undefined,
      ({ code, message }: NodeJS.ErrnoException) => code ?? message,
    )
  const last = named === undefined ? lastViewer(root) : undefined
  const own = USUAL_PORT + 1 + (parseInt(hashJson(root), 16) % OTHER_PORTS)
  let failure: string | undefined
  for (const wanted of named === undefined ? [last?.port ?? USUAL_PORT, own, 0] : [named]) {
    failure = await failureAt(wanted)
    if (failure) continue
    const { port } = server.address() as AddressInfo
    const isSecondViewer = !!last && port !== last.port && isAlive(last.pid)
    if (named === undefined && !isSecondViewer) remember(root, port)
    return port
  }
  throw new UsageError(
    'PORT',
    named === undefined
      ? `Could not listen on any port of 127.0.0.1 (${failure}).`
      : `Could not listen on port ${named} (${failure}). Choose another, or leave out --port.`,
  )
}

function lastViewer(root: string): LastViewer | undefined {
  try {
    const { port, pid } = JSON.parse(readFileSync(path.join(root, FILE), 'utf8')) as LastViewer
    return Number.isInteger(port) && port > 0 && port < 2 ** 16 ? { port, pid } : undefined
  } catch {
    return undefined
  }
}

function remember(root: string, port: number): void {
  try {
    prepareStore(root)
    writeFile(path.join(root, FILE), JSON.stringify({ port, pid: process.pid }), { sync: false })
  } catch {
    // A project that cannot be written to can still be viewed.
  }
}
