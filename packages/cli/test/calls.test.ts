import { readdirSync } from 'node:fs'
import { expect, test } from 'vitest'
import { ASK, createModelServer } from './support/model-server'
import { createProject, numbersEval } from './support/project'
import { createTestServer } from './support/server'

const BODY = `JSON.stringify({ model: 'gpt-4o', messages: [{ role: 'user', content: String(n) }] })`
const JSON_TYPE = `{ 'content-type': 'application/json' }`
const POST = `const post = (path, body, headers) => fetch(process.env.URL + path, { method: 'POST', headers: { ...${JSON_TYPE}, ...headers }, body: JSON.stringify(body) }).then((reply) => reply.json())\n`

test.each([
  ['axios', `import axios from 'axios'`, `(await axios.post(url, ${BODY}, { headers: ${JSON_TYPE} })).data`],
  [
    'undici',
    `import { Agent, request } from 'undici'`,
    `await (await request(url, { method: 'POST', headers: ${JSON_TYPE}, body: ${BODY}, dispatcher: new Agent() })).body.json()`,
  ],
])(
  'a call through %s is counted, recorded, and replayed with the server gone',
  async (name, imports, call) => {
    const server = await createModelServer(() => 'hello')
    await using project = await createProject(
      {
        'a.eval.ts': numbersEval(
          1,
          `task: async (n) => (${call}).choices[0].message.content, evaluators: [evals.maxModelRequests(0)]`,
          `${imports}\nconst url = process.env.URL + '/v1/chat/completions'`,
        ),
      },
      { packages: [name] },
    )
    const env = { URL: server.url }

    const refused = await project.run(['--replay'], { env })
    const live = await project.run(['--cache'], { env })
    await server[Symbol.asyncDispose]()
    const replayed = await project.run(['--replay'], { env })

    expect([refused.runs[0].status, server.requests.length]).toEqual(['errored', 1])
    const expected = {
      status: 'failed',
      output: 'hello',
      metrics: { requests: 1, input_tokens: 10, cost: expect.closeTo(0.000075, 9) },
    }
    expect([live.runs[0], replayed.runs[0]]).toMatchObject([expected, { ...expected, replayed: true }])
  },
)

test("the app's own API is always sent, and Ollama on any port is replayed", async () => {
  await using server = await createTestServer(({ url, body }) =>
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
  await using project = await createProject({
    'a.eval.ts': numbersEval(
      1,
      `async task(n) {
        const chat = { model: 'deepseek-r1:8b', messages: [{ role: 'user', content: 'hi' }] }
        await post('/surveys/7/responses', { answer: 'yes' })
        await post('/api/v1/messages', { to: 'someone', text: 'hi' })
        await post('/api/chat', chat)
        await post('/ollama/api/chat', chat)
        return n
      }`,
      POST,
    ),
  })
  const options = { env: { URL: server.url } }
  const own = ['/surveys/7/responses', '/api/v1/messages', '/api/chat']
  const sent = () => server.requests.splice(0).map(({ url }) => url)

  expect((await project.run(['--replay'], options)).exitCode).toBe(1)
  expect(sent()).not.toContain('/ollama/api/chat')
  const live = await project.run(['--cache'], options)
  expect(sent()).toEqual([...own, '/ollama/api/chat'])
  expect(live.runs[0].metrics).toEqual({ requests: 1, input_tokens: 3, output_tokens: 1, cost: 0 })
  for (const flag of ['--cache', '--replay']) {
    expect((await project.run([flag], options)).runs[0]).toMatchObject({
      status: 'passed',
      calls: { live: 0, replayed: 1 },
    })
    expect(sent()).toEqual(own)
  }
})

test.each([
  ['key', `{ authorization: 'Bearer ' + (process.env.KEYS ? 'tenant-key-' + (n === 2) : 'none') }`],
  ['project', `{ 'openai-project': 'project-' + (n === 2) }`],
])(
  'cases that send one prompt under another %s each get their own answer, also in a replay with no key',
  async (_, headers) => {
    await using server = await createModelServer(({ headers: given }) =>
      String(/true$/.test(given.authorization ?? given['openai-project'])),
    )
    await using project = await createProject({
      'a.eval.ts': numbersEval(
        3,
        `task: async (n) => (await post('/v1/chat/completions', { model: 'gpt-4o', messages: [{ role: 'user', content: 'Who?' }] }, ${headers})).choices[0].message.content,
      evaluators: [({ input, output }) => output === String(input === 2)]`,
        POST,
      ),
    })

    const live = await project.run(['--cache'], { env: { URL: server.url, KEYS: '1' } })
    const replayed = await project.run(['--replay'], { env: { URL: server.url } })

    expect([live.exitCode, live.report.calls]).toEqual([0, { live: 2, replayed: 1 }])
    expect([replayed.exitCode, replayed.report.calls]).toEqual([0, { live: 0, replayed: 3 }])
  },
)

test.each([
  ['no choices', 'application/json', '{"choices":[]}'],
  ["a proxy's page", 'text/html', '<p>Log in</p>'],
])('a reply of status 200 with %s is never stored', async (_, type, body) => {
  await using server = await createTestServer((_request, response) =>
    response.writeHead(200, { 'content-type': type }).end(body),
  )
  await using project = await createProject({ 'a.eval.ts': numbersEval(1, 'task: (n) => ask(n)', ASK) })

  const { report } = await project.run(['--cache'], { env: { URL: server.url } })

  expect([
    report.calls.live,
    project.exists('.evals/cache') ? readdirSync(project.at('.evals/cache')) : [],
  ]).toEqual([1, []])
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
      POST,
    ),
  })

  const { runs } = await project.run([], { env: { URL: server.url } })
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
