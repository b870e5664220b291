import { once } from 'node:events'
import { createServer } from 'node:http'
import { expect, test } from 'vitest'
import { createContext } from '../src/observe/context'
import { noteRequest, serversOf, watchServers } from '../src/observe/servers'
import { Step } from '../src/observe/step'

const newTask = () => new Step({ phase: 'task', timeoutMs: 60_000, supervisor: {}, context: createContext() })

/** Nothing is sent. */
function serversAfter(urls: string[], model?: string) {
  const step = newTask()
  for (const url of [...urls, ...(model ? [model] : [])]) noteRequest(step, new URL(url))
  step.modelCalls = model ? [{ url: model, startMs: 0 }] : undefined
  return serversOf(step)
}

test('a server may run the app unless it is a model, a collector, or a remote tool of an agent that is here', () => {
  const urls = ['http://127.0.0.1:3000/a', 'http://[::1]:3000/b', 'https://preview.example/ask']
  const model = 'http://localhost:11434/api/chat'
  expect(serversAfter(urls)).toEqual(['localhost:3000', 'preview.example'])
  expect(serversAfter(urls, model)).toEqual(['localhost:3000'])
  expect(serversAfter(['http://localhost:11434/api/tags', 'http://localhost:4318/v1/traces'], model)).toBe(
    undefined,
  )
})

test('a server that the task starts is its own, though the other side may get that port later', async () => {
  const [step, server, stop] = [newTask(), createServer(), watchServers()]
  await step.run(() => once(server.listen(0, '127.0.0.1'), 'listening'))
  const url = new URL(`http://127.0.0.1:${(server.address() as { port: number }).port}`)
  server.close()
  stop()
  const other = newTask()
  for (const each of [step, other]) noteRequest(each, url)
  expect([serversOf(step), serversOf(other)]).toEqual([undefined, [`localhost:${url.port}`]])
})
