import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { expect, onTestFinished, test, vi } from 'vitest'
import { dataset, equalsExpected, runEvaluation } from '../src'
import * as live from '../src/online'
import { monitored, never } from './support/monitored'

const { check, monitor, recordRetrieval, recordToolCall } = live
const echo = (value) => value
const errorsOf = ({ errors }) => Object.fromEntries(errors.map((each) => [each.evaluator, each.message]))

test('the caller gets the same value, error, `this` and shape, before any evaluator runs', async () => {
  const [order, error] = [[], new RangeError('no stock')]
  const { call, flushed } = monitored(
    function add(amount, mode) {
      if (mode === 'throw') throw error
      return mode === 'reject' ? Promise.reject(error) : mode ? Promise.resolve(mode) : this.base + amount
    },
    { evaluators: [check('small', ({ output }) => (order.push('judged'), output < 5))] },
  )

  expect([call.name, call.length, { base: 1, call }.call(2), { base: 9, call }.call(2)]).toEqual([
    'add',
    2,
    3,
    11,
  ])
  expect(() => call(1, 'throw')).toThrow(error)
  await expect(call(1, 'reject')).rejects.toBe(error)
  await call(1, 4).then(() => order.push('answered'))

  error.message = 'reworded by a handler'
  const calls = await flushed()
  expect(order[0]).toBe('answered')
  expect(calls.map(({ status }) => status).sort()).toEqual([
    'errored',
    'errored',
    'failed',
    'passed',
    'passed',
  ])
  expect(calls.find(({ status }) => status === 'errored').errors).toMatchObject([
    { phase: 'task', name: 'RangeError', message: 'no stock' },
  ])
  expect(call.stats()).toMatchObject({ calls: 5, sampled: 5, scored: 3, failed: 1, errored: 2, pending: 0 })
})

test('a thenable is not started, or started twice, and keeps its methods', async () => {
  let queries = 0
  const query = { limit: () => query, then: (resolve) => resolve(`rows ${++queries}`) }
  const { call, outputs } = monitored(() => query)

  const given = call().limit()
  await nextTurn()
  expect([given === query, queries]).toEqual([true, 0])
  expect([await given, await outputs(), queries]).toEqual(['rows 1', ['rows 1'], 1])
})

test('neither side sees what the other changes, and no evaluator can call into the app', async () => {
  class Reply {
    parts = ['Hello']
    get text() {
      return this.parts.join(' ')
    }
  }
  class Price {
    #cents = 250
    toJSON() {
      return this.#cents
    }
  }
  const onDone = vi.fn()
  const seen = []
  const { call, flushed } = monitored(
    (input) => (input.messages.push('by the app'), { reply: new Reply(), price: new Price(), onDone }),
    {
      evaluators: [
        function meddles({ input, output }) {
          seen.push([...input.messages], output.reply.text, output.price)
          output.reply.parts.push('by the evaluator')
          return output.onDone()
        },
      ],
    },
  )
  const result = call({ messages: ['hi'] })
  result.reply.parts.push('by the caller')

  const [scored] = await flushed()
  expect(seen).toEqual([['hi'], 'Hello', 250])
  expect([result.reply.text, onDone.mock.calls]).toEqual(['Hello by the caller', []])
  expect(scored).toMatchObject({ input: { messages: ['hi'] }, output: { reply: { parts: ['Hello'] } } })
})

test('what cannot be copied is an error or a counted drop', async () => {
  const evaluators = [
    check('in', ({ input }) => input.q === 'hi'),
    check('out', ({ output }) => output === 'ok'),
  ]
  const request = () => new Request('http://localhost/', { method: 'POST', body: '{"q":"hi"}' })
  const handler = async (given) => ((await given.json()).q === 'hi' ? 'ok' : 'no')
  const plain = monitored(handler, { evaluators })
  const picked = monitored(handler, { evaluators, input: (given) => given.clone().json() })
  const nested = monitored(() => ({ body: new ReadableStream() }))
  const large = monitored(echo)
  // Written out, it has a million million values.
  const tangle = Array.from({ length: 40 }).reduce((inner) => [inner, inner], [])

  expect([await plain.call(request()), await picked.call(request()), large.call(tangle) === tangle]).toEqual([
    'ok',
    'ok',
    true,
  ])
  nested.call()
  large.call(Array.from({ length: 201 }, (_, index) => ({ password: `secret-${index}` })))

  expect(await plain.flushed()).toMatchObject([
    {
      status: 'errored',
      assertions: { out: { value: true } },
      errors: [{ message: expect.stringContaining('"input" option') }],
    },
  ])
  expect(await picked.flushed()).toMatchObject([{ status: 'passed', input: { q: 'hi' } }])
  expect((await nested.flushed())[0].errors[0].message).toContain('"output.body" is a stream')
  expect(await large.call.flush()).toMatchObject({ dropped: 2, droppedBy: { tooLarge: 2 } })
})

test('an evaluator that needs what was not seen is an error, even if it catches that', async () => {
  const evaluators = [
    live.maxToolCalls(3),
    live.maxModelRequests(3),
    live.hasMatchingSpan({ nameContains: 'search' }),
    live.faithfulness({ model: () => ({}) }),
    live.llmJudge('is kind'),
    check('no refund', ({ toolCalls }) => toolCalls.every(({ name }) => name !== 'refund')),
    function shrugs(context) {
      try {
        return context.spans.length < 9
      } catch {
        return true
      }
    },
  ]
  const { call, flushed } = monitored(echo, { evaluators })
  call('hi')

  const [scored] = await flushed()
  expect([scored.status, scored.assertions, scored.errors.length]).toEqual(['errored', {}, evaluators.length])
  expect(errorsOf(scored)).toMatchObject({
    MaxToolCalls: expect.stringContaining('recordToolCall()'),
    shrugs: expect.stringContaining('spanProcessor()'),
  })
})

test('notes reach their own call and the one around it, and a bad note does not reach the caller', async () => {
  const evaluators = [live.maxToolCalls(1)]
  const inner = monitored(async (name) => (await nextTurn(), recordToolCall(name), recordRetrieval([name])), {
    evaluators,
  })
  const outer = monitored((names) => Promise.all(names.map((name) => inner.call(name))), {
    evaluators,
    recordsToolCalls: true,
  })
  const careless = monitored(() => (recordRetrieval(7), 'fine'))

  await Promise.all([outer.call(['a', 'b']), outer.call([])])

  expect((await inner.flushed()).map(({ retrieval }) => retrieval)).toEqual([['a'], ['b']])
  expect((await outer.flushed()).map(({ status, retrieval }) => [status, retrieval])).toEqual([
    ['passed', undefined],
    ['failed', ['a', 'b']],
  ])
  expect([careless.call(), (await careless.flushed())[0].status]).toEqual(['fine', 'errored'])
})

test('calls by an eval, an evaluator or a sink are not traffic', async () => {
  const { call } = monitored((text) => (recordToolCall('search'), text), {
    evaluators: [check('stable', ({ input, output }) => call(input) === output)],
    sink: () => call('again'),
  })
  const report = await runEvaluation('offline', {
    dataset: dataset('d', { cases: [{ input: 'hi' }] }),
    task: call,
    evaluators: [live.toolCorrectness(['search'])],
  })
  call('live')

  expect(report.status).toBe('passed')
  expect(await call.flush()).toMatchObject({ calls: 4, sampled: 1, scored: 1 })
})

test('with a judge that hangs, work is bounded and every loss is counted, said and told to the sink', async () => {
  let [running, most] = [0, 0]
  const hangs = ({ signal }) => {
    most = Math.max(most, ++running)
    signal.onabort = () => running--
    return never()
  }
  const { call, flushed, warnings } = monitored(echo, {
    evaluators: [hangs],
    concurrency: 2,
    maxPending: 5,
    timeout: 20,
  })
  for (let index = 0; index < 100; index++) call(index)

  expect(call.stats()).toMatchObject({ sampled: 100, dropped: 95, pending: 5 })
  const calls = await flushed()
  expect([most, calls.flatMap(({ lost }) => lost ?? [])]).toEqual([2, [{ busy: 95 }]])
  expect(call.stats()).toMatchObject({ scored: 0, errored: 5, dropped: 95, pending: 0 })
  expect(warnings).toEqual([
    expect.stringContaining('too much was waiting'),
    expect.stringContaining('Timed out'),
  ])
})

test('a sink that throws or hangs is counted, and flush() keeps to its own limit', async () => {
  const kept = []
  const sinks = [() => Promise.reject(new Error('disk full')), never, (scored) => kept.push(scored)]
  const { call } = monitored(echo, {
    sink: (scored) => sinks.shift()(scored),
    evaluators: [() => true],
    timeout: 200,
    concurrency: 1,
  })
  for (const each of 'abc') call(each)
  const stuck = monitored(never)
  stuck.call()

  expect(await call.flush()).toMatchObject({ unsaved: 2, pending: 0 })
  expect(kept).toMatchObject([{ input: 'c', lost: { unsaved: 2 } }])
  expect(await stuck.call.flush({ timeout: 10 })).toMatchObject({ pending: 1 })
})

test('an evaluator that blocks is followed by turns for the app', async () => {
  const turnsAt = []
  let turns = 0
  function blocks() {
    turnsAt.push(turns)
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100)
    return true
  }
  const { call } = monitored(echo, { evaluators: [blocks], concurrency: 1 })
  for (const each of 'ab') call(each)
  while (turnsAt.length < 2) turns += await nextTurn(1)

  expect(turnsAt[1] - turnsAt[0]).toBeGreaterThan(10)
})

test('the rate decides what is sampled, and bad options are refused at once', () => {
  const draws = [0.1, 0.25, 0.9, 0]
  const { call } = monitored(echo, { sampleRate: 0.25 })
  const random = vi.spyOn(Math, 'random').mockImplementation(() => draws.shift())
  for (const each of 'abcd') call(each)
  random.mockRestore()

  expect(call.stats()).toMatchObject({ calls: 4, sampled: 2 })
  expect(() => monitor(echo, { evaluators: [] })).toThrow('nothing would be checked')
  expect(() => monitor(echo, { evaluators: [equalsExpected()] })).toThrow('does not have')
  expect(() => monitor(echo, { evaluators: [echo], sampleRate: 10 })).toThrow('from 0 to 1')
})

test('secrets are masked in all that leaves, and evaluators see them whole', async () => {
  const [variable, field] = ['orange-4711-lantern', 'violet-0815-harbour']
  vi.stubEnv('SHOP_API_KEY', variable)
  onTestFinished(() => vi.unstubAllEnvs())
  const leaks = ({ output }) => ({ value: !output.includes(variable), reason: output })
  const { call, flushed, warnings } = monitored(({ password }) => `${variable} ${password}`, {
    evaluators: [leaks, ({ output }) => Promise.reject(new Error(output))],
  })
  call({ password: field })

  const [scored] = await flushed()
  expect(scored.assertions.leaks).toEqual({ value: false, reason: '[redacted] [redacted]' })
  expect(JSON.stringify([scored, warnings])).not.toMatch(/lantern|harbour/)
})

test('file sinks that share a folder keep every line, also after it is deleted', async () => {
  const folder = `${mkdtempSync(`${tmpdir()}/evals-live-`)}/calls`
  onTestFinished(() => rmSync(`${folder}/..`, { recursive: true }))
  const monitors = [1, 2].map(() => monitored(echo, { sink: live.fileSink(folder) }).call)
  async function stored() {
    for (const call of monitors) for (const each of 'abc') call(each.repeat(600_000))
    await Promise.all(monitors.map((call) => call.flush()))
    const files = readdirSync(folder).filter((name) => name.endsWith('.jsonl'))
    return files.map((name) =>
      readFileSync(`${folder}/${name}`, 'utf8')
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line).output[0])
        .sort()
        .join(''),
    )
  }

  expect(await stored()).toEqual(['abc', 'abc'])
  rmSync(folder, { recursive: true })
  expect(await stored()).toEqual(['abc', 'abc'])
})
