import { EventEmitter } from 'node:events'
import { expect, test } from 'vitest'
import { listen } from '../src/view/address'
import { createProject } from './support/project'

/** It binds nothing, since the usual port may be another program's. */
function serverWithout(...taken: number[]) {
  const server = new EventEmitter()
  let port: number
  return Object.assign(server, {
    listen(wanted: number) {
      port = wanted
      process.nextTick(() =>
        taken.includes(port) ? server.emit('error', new Error('in use')) : server.emit('listening'),
      )
      return server
    },
    address: () => ({ port }),
  }) as never
}

test('the viewer takes port 7357 if it is free, and a project keeps the port that it first got', async () => {
  await using first = await createProject()
  await using second = await createProject()

  expect(await listen(serverWithout(), first.root, undefined)).toBe(7357)
  const other = await listen(serverWithout(7357), second.root, undefined)
  expect(other).not.toBe(7357)
  expect(await listen(serverWithout(), second.root, undefined)).toBe(other)
})
