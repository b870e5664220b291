import { once } from 'node:events'
import { createServer } from 'node:http'
import { expect, test } from 'vitest'
import { emptyResult } from '../src/model/records/trial-result'
import { createContext } from '../src/observe/context'
import { noteRequest, serversOf, watchServers } from '../src/observe/servers'
import { Step } from '../src/observe/step'
import { measureEvaluation } from '../src/verdict/gate/measure'
import { OldCode } from '../src/verdict/gate/old-code'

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

test('a call to an address that no client would take leaves its own error to be seen', () => {
  const step = newTask()
  noteRequest(step, new URL('htp://localhost:3000/v1/chat/completions'))
  step.modelCalls = [{ url: 'null/v1/chat/completions', startMs: 0 }]
  expect(serversOf(step)).toEqual(['localhost:3000'])
})

test("a server is a side's own if its task starts it, or while it holds a free port", async () => {
  const [server, stop] = [createServer(), watchServers()]
  const listen = (port: number) => once(server.listen(port, '127.0.0.1'), 'listening')
  const close = () => once(server.close(), 'close')
  await listen(0)
  const { port } = server.address() as { port: number }
  function seenBy(step: Step) {
    noteRequest(step, new URL(`http://127.0.0.1:${port}`))
    return serversOf(step)
  }
  expect(seenBy(newTask())).toBe(undefined)
  await close()
  expect(seenBy(newTask())).toEqual([`localhost:${port}`])

  const starter = newTask()
  await starter.run(() => listen(port))
  expect([seenBy(starter), seenBy(newTask())]).toEqual([undefined, [`localhost:${port}`]])
  await close()
  stop()
})

test('a remote tool is not the app on a case that needs no model, if another case calls one', () => {
  const trial = { ...emptyResult(0), servers: ['localhost:3000', 'search.example'] }
  function sharedBeside(other: object) {
    const cases = [
      { id: 'a', runs: [trial], oldRuns: [{ ...trial, purpose: 'old' }] },
      { id: 'b', runs: [{ ...emptyResult(0), ...other }] },
    ]
    return new OldCode({ evaluations: [] }).sharedServers(measureEvaluation({ cases } as never))
  }
  expect(sharedBeside({})).toEqual(trial.servers)
  expect(sharedBeside({ modelCalls: [{}] })).toEqual(['localhost:3000'])
})
