import { describe, expect, test } from 'vitest'
import { createModelServer } from './support/model-server'
import { createProject, numbersEval } from './support/project'
import { createTestServer } from './support/server'
import { runsIn, shared } from './support/shared-run'

const BODY = `JSON.stringify({ model: 'gpt-4o', messages: [{ role: 'user', content: String(n) }] })`
const JSON_TYPE = `{ 'content-type': 'application/json' }`
const postTo = ({ url }) =>
  `const post = (path, body, headers) => fetch('${url}' + path, { method: 'POST', headers: { ...${JSON_TYPE}, ...headers }, body: JSON.stringify(body) }).then((reply) => reply.json())\n`

const CLIENTS = {
  axios: [`import axios from 'axios'`, `(await axios.post(url, ${BODY}, { headers: ${JSON_TYPE} })).data`],
  undici: [
    `import { Agent, request } from 'undici'`,
    `await (await request(url, { method: 'POST', headers: ${JSON_TYPE}, body: ${BODY}, dispatcher: new Agent() })).body.json()`,
  ],
}
const throughClient = (name: string, { url }) =>
  numbersEval(
    1,
    `task: async (n) => (${CLIENTS[name][1]}).choices[0].message.content, evaluators: [evals.maxModelRequests(0)]`,
    `${CLIENTS[name][0]}\nconst url = '${url}/${name}/v1/chat/completions'`,
  )

const ACCOUNTS = {
  key: `{ authorization: 'Bearer ' + (process.env.KEYS ? 'tenant-key-' + (n === 2) : 'none') }`,
  project: `{ 'openai-project': 'project-' + (n === 2) }`,
}
const onTwoAccounts = (name: string, server) =>
  numbersEval(
    3,
    `task: async (n) => (await post('/v1/chat/completions', { model: 'gpt-4o', messages: [{ role: 'user', content: 'Which ${name}?' }] }, ${ACCOUNTS[name]})).choices[0].message.content,
    evaluators: [({ input, output }) => output === String(input === 2)]`,
    postTo(server),
  )

const OWN_PATHS = ['/surveys/7/responses', '/api/v1/messages', '/api/chat']
const toOwnApiAndOllama = (server) =>
  numbersEval(
    1,
    `async task(n) {
      const chat = { model: 'deepseek-r1:8b', messages: [{ role: 'user', content: 'hi' }] }
      await post('/surveys/7/responses', { answer: 'yes' })
      await post('/api/v1/messages', { to: 'someone', text: 'hi' })
      await post('/api/chat', chat)
      await post('/ollama/api/chat', chat)
      return n
    }`,
    postTo(server),
  )

describe('recording and replay', () => {
  const runs = shared(async () => {
    await using greeter = await createModelServer(() => 'hello')
    await using tenants = await createModelServer(({ headers }) =>
      String(/true$/.test(headers.authorization ?? headers['openai-project'])),
    )
    await using app = await createTestServer(({ url, body }) =>
      url === '/ollama/api/chat'
        ? {
            model: body.model,
            created_at: 'now',
            message: { role: 'assistant', content: 'hi' },
            done: true,
            prompt_eval_count: 3,
            eval_count: 1,
          }
        : { saved: true },
    )
    await using project = await createProject(
      {
        'axios.eval.ts': throughClient('axios', greeter),
        'undici.eval.ts': throughClient('undici', greeter),
        'key.eval.ts': onTwoAccounts('key', tenants),
        'project.eval.ts': onTwoAccounts('project', tenants),
        'own.eval.ts': toOwnApiAndOllama(app),
      },
      { packages: Object.keys(CLIENTS) },
    )
    const run = async (args: string[], env = {}) => ({
      ...(await project.run([...args, '--maxWorkers=1'], { env })),
      sentToApp: app.requests.splice(0).map(({ url }) => url),
    })

    const refused = await run(['--replay'])
    const live = await run(['--cache'], { KEYS: '1' })
    await greeter[Symbol.asyncDispose]()
    return {
      refused,
      live,
      cached: await run(['--cache', 'own.eval']),
      replayed: await run(['--replay']),
      greeter,
    }
  })

  test.each(Object.keys(CLIENTS))(
    'a call through %s is counted, recorded, and replayed with the server gone',
    async (name) => {
      const { refused, live, replayed, greeter } = await runs()
      const expected = {
        status: 'failed',
        output: 'hello',
        metrics: { requests: 1, input_tokens: 10, cost: expect.closeTo(0.000075, 9) },
      }

      expect(greeter.requests.filter(({ url }) => url.includes(name))).toHaveLength(1)
      expect([refused, live, replayed].flatMap((result) => runsIn(result, name))).toMatchObject([
        { status: 'errored' },
        expected,
        { ...expected, replayed: true },
      ])
    },
  )

  test("the app's own API is always sent, and Ollama on any port is replayed", async () => {
    const { refused, live, cached, replayed } = await runs()

    expect(runsIn(refused, 'own')[0].status).toBe('errored')
    expect(refused.sentToApp).not.toContain('/ollama/api/chat')
    expect(live.sentToApp).toEqual([...OWN_PATHS, '/ollama/api/chat'])
    expect(runsIn(live, 'own')[0].metrics).toEqual({
      requests: 1,
      input_tokens: 3,
      output_tokens: 1,
      cost: 0,
    })
    for (const result of [cached, replayed]) {
      expect(runsIn(result, 'own')).toMatchObject([{ status: 'passed', calls: { live: 0, replayed: 1 } }])
      expect(result.sentToApp).toEqual(OWN_PATHS)
    }
  })

  test.each(Object.keys(ACCOUNTS))(
    'cases that send one prompt under another %s each get their own answer, also in a replay with no key',
    async (name) => {
      const { live, replayed } = await runs()
      const trialsOf = (result) =>
        runsIn(result, name)
          .map(({ status, calls }) => `${status}, ${calls.live} live, ${calls.replayed} replayed`)
          .sort()
      const [sent, kept] = ['passed, 1 live, 0 replayed', 'passed, 0 live, 1 replayed']

      expect([trialsOf(live), trialsOf(replayed)]).toEqual([
        [kept, sent, sent],
        [kept, kept, kept],
      ])
    },
  )
})

test('a hand-written loop shows its tool calls with no set-up, and the trial keeps each model call', async () => {
  await using server = await createModelServer(({ body }) =>
    body.messages.length === 1 ? { toolCall: { name: 'weather', arguments: { city: 'Oslo' } } } : 'Cold',
  )
  await using project = await createProject({
    'a.eval.ts': numbersEval(
      1,
      `async task() {
        const messages = [{ role: 'user', content: 'Weather?' }]
        for (;;) {
          const { message } = (await post('/v1/chat/completions', { model: 'gpt-4o', messages })).choices[0]
          if (!message.tool_calls) return message.content
          messages.push(message, { role: 'tool', tool_call_id: message.tool_calls[0].id, content: '{"degrees":-3}' })
        }
      },
      evaluators: [evals.toolCorrectness(['weather']), evals.maxToolCalls(0)]`,
      postTo(server),
    ),
  })

  const { runs } = await project.run()
  const rescored = JSON.parse((await project.cli(['rescore', '--reporter=json'])).stdout)

  expect(runs[0].toolCalls).toEqual([
    { name: 'weather', inputParameters: { city: 'Oslo' }, output: { degrees: -3 } },
  ])
  expect(runs[0].assertions).toMatchObject({
    ToolCorrectness: { value: true },
    MaxToolCalls: { value: false },
  })
  expect(runs[0].modelCalls).toMatchObject([
    {
      model: 'gpt-4o',
      messages: [{ role: 'user', text: 'Weather?' }],
      reply: [{ toolCalls: [{ name: 'weather' }] }],
      inputTokens: 10,
    },
    {
      messages: [{ call: 0, from: 0, count: 1 }, { role: 'assistant' }, { role: 'tool' }],
      reply: [{ text: 'Cold' }],
      durationMs: expect.any(Number),
    },
  ])
  expect(rescored.evaluations[0].cases[0].runs[0].modelCalls).toEqual(runs[0].modelCalls)
})

test('limits are errors, not passes, where the calls may have been made in another process', async () => {
  const limits = `evaluators: [evals.maxModelRequests(0), evals.maxToolCalls(0)]`
  const imports = `import { execFile, execFileSync, spawn } from 'node:child_process'\nimport { Worker } from 'node:worker_threads'\n`
  const evalOf = (task, before = '') => numbersEval(1, `task: ${task}, ${limits}`, imports + before)
  await using project = await createProject({
    'async.eval.ts': evalOf(`() => new Promise((resolve) => execFile(process.execPath, ['-v'], resolve))`),
    'counted.eval.ts': numbersEval(
      1,
      `task() { execFileSync(process.execPath, ['-v']); evals.incrementMetric('requests', 0) }, evaluators: [evals.maxModelRequests(0)]`,
      imports,
    ),
    'kept.eval.ts': evalOf(
      `() => agent.stdin.write('question')`,
      `const agent = spawn(process.execPath, ['-e', 'process.stdin.resume()'])`,
    ),
    'none.eval.ts': evalOf(`async () => (await import('./late.ts')).value`),
    'late.ts': `export const value: string = '${crypto.randomUUID()}'`,
    'sync.eval.ts': evalOf(`() => void execFileSync(process.execPath, ['-v'])`),
    'thread.eval.ts': evalOf(
      `() => new Promise((resolve) => new Worker('', { eval: true }).on('exit', resolve))`,
    ),
  })

  const { report } = await project.run()

  const errors = Object.fromEntries(
    report.evaluations.map(({ file, cases }) => [
      file.split('.')[0],
      cases[0].runs[0].errors.map(({ message }) => message),
    ]),
  )
  const both = (what) => [expect.stringContaining(what), expect.stringContaining(what)]
  expect(errors).toEqual({
    async: both('started the program "node'),
    counted: [],
    kept: both('may have used the program "node'),
    none: [],
    sync: both('started the program "node'),
    thread: both('started a worker thread'),
  })
})

test('a run that makes no call does not pay for loading fetch, and a task may still use its classes', async () => {
  const isLoaded = `process.moduleLoadList.includes('NativeModule internal/deps/undici/undici')`
  await using project = await createProject({
    'a.eval.ts': numbersEval(
      1,
      `task: async (n) => (note(${isLoaded}), Number(await new Response(String(n)).text()))`,
    ),
  })

  expect((await project.run()).exitCode).toBe(0)
  expect(project.notes()).toEqual(['false'])
})
