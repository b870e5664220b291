import { readdirSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { createModelServer } from './support/model-server'
import { createProject, numbersEval, PRELUDE } from './support/project'
import { askAt, outputsIn, runsIn, shared } from './support/shared-run'

function countingServer(before?) {
  let count = 0
  return createModelServer(
    async (request, response) => (await before?.(request, response)) ?? `reply ${++count}`,
  )
}
const asking = (server, cases: number, task: string, options = '') =>
  numbersEval(cases, `task: ${task}, evaluators: [() => true], ${options}`, askAt(server))
const outputs = ({ runs }) => runs.map(({ output }) => output)

test('repeats are recorded apart, replayed the same, and live unless asked', async () => {
  await using server = await countingServer()
  await using project = await createProject({ 'a.eval.ts': asking(server, 1, '(n) => ask(n)', 'repeat: 3') })
  const run = (...args) => project.run(args)

  const cold = await run('--cache')
  expect([server.requests.length, new Set(outputs(cold)).size]).toEqual([3, 3])
  const warm = await run('--cache')
  expect([server.requests.length, outputs(warm)]).toEqual([3, outputs(cold)])
  expect(warm.runs[0]).toMatchObject({ replayed: true, calls: { live: 0, replayed: 1 } })
  expect(warm.stdout).toContain('Model calls  0 live, 3 replayed')
  expect((await run()).stdout).toContain('Model calls  3 live, 0 replayed')
  expect((await run('--cache', '-u')).stdout).toContain('Model calls  5 live, 0 replayed')
})

test('the three SDKs replay with no key and no server, streaming or not', async () => {
  await using project = await createProject(
    {
      'evals.config.ts': `export default { cacheDir: 'recordings' }`,
      'a.eval.ts': `${PRELUDE}
        import OpenAI from 'openai'
        import Anthropic from '@anthropic-ai/sdk'
        import { generateText, streamText } from 'ai'
        import { openai } from '@ai-sdk/openai'
        const [gpt, claude] = [new OpenAI(), new Anthropic()]
        const request = { model: 'm', max_tokens: 9, messages: [{ role: 'user', content: 'hi' }] }
        const tasks = {
          openai: async () => (await gpt.chat.completions.create(request)).choices[0].message.content,
          async *openaiStream() {
            for await (const chunk of await gpt.chat.completions.create({ ...request, stream: true })) yield chunk.choices[0].delta.content ?? ''
          },
          anthropic: async () => (await claude.messages.create(request)).content[0].text,
          anthropicStream: () => claude.messages.stream(request).finalText(),
          vercel: async () => (await generateText({ model: openai.chat('m'), prompt: 'hello' })).text,
          vercelStream: () => streamText({ model: openai.chat('m'), prompt: 'hello' }).textStream,
        }
        evaluate('sdks', {
          dataset: dataset('d', { cases: Object.keys(tasks).map((input) => ({ input })) }),
          task: (name) => tasks[name](),
          evaluators: [evals.matches(/^reply \\d$/)],
        })`,
    },
    { packages: ['openai', '@anthropic-ai/sdk', 'ai', '@ai-sdk/openai'] },
  )
  const server = await countingServer()
  const env = { OPENAI_BASE_URL: `${server.url}/v1`, ANTHROPIC_BASE_URL: server.url }
  const cold = await project.run(['--cache'], {
    env: { ...env, OPENAI_API_KEY: 'sk-openai-123', ANTHROPIC_API_KEY: 'sk-ant-456' },
  })
  await server[Symbol.asyncDispose]()
  const warm = await project.run(['--replay'], { env })

  expect([cold.exitCode, cold.report.calls], cold.output).toEqual([0, { live: 6, replayed: 0 }])
  expect([warm.exitCode, outputs(warm)], warm.output).toEqual([0, outputs(cold)])
  expect(readdirSync(project.at('recordings'))).toHaveLength(6)
})

test('a miss under --replay is an error, even if the app falls back', async () => {
  await using server = await countingServer()
  await using project = await createProject({
    'a.eval.ts': asking(server, 1, `(n) => ask(n).catch(() => 'fallback')`),
  })
  const { exitCode, stdout } = await project.run(['--replay'])

  expect([exitCode, server.requests.length]).toEqual([1, 0])
  expect(stdout).toContain('No recording of this call')
})

describe('in a second run with cache: true', () => {
  const SSE = { 'content-type': 'text/event-stream' }
  const FAULTS = {
    'a 500': (response) => response.writeHead(500).end('down'),
    'an error with status 200': (response) =>
      response.writeHead(200, { 'content-type': 'application/json' }).end('{"error":{"code":502}}'),
    'no choices with status 200': (response) =>
      response.writeHead(200, { 'content-type': 'application/json' }).end('{"choices":[]}'),
    "a proxy's page": (response) =>
      response.writeHead(200, { 'content-type': 'text/html' }).end('<p>Log in</p>'),
    'a stream that ends early': (response) => response.writeHead(200, SSE).end('data: {"choices":[]}\n\n'),
    'an error in a stream': (response) =>
      response.writeHead(200, SSE).end('data: {"error":"busy"}\n\ndata: [DONE]\n\n'),
    'a cut connection': (response) => response.writeHead(200, SSE).write('data: ', () => response.destroy()),
  }
  const promptOf = ({ body }) => body.messages[0].content

  const runTwice = shared(async () => {
    let isBroken = true
    await using faulty = await countingServer((request, response) =>
      isBroken ? FAULTS[promptOf(request)]?.(response) : undefined,
    )
    await using equal = await countingServer((_, response) =>
      equal.requests.length === 1 ? response.writeHead(500).end() : undefined,
    )
    await using paths = await countingServer()
    await using slow = await countingServer()
    await using keys = await createModelServer(({ body }) => body.model)
    const prompts = ['fine', ...Object.keys(FAULTS), 'also fine']
    await using project = await createProject({
      'evals.config.ts': `export default { cache: true, cacheUrls: ['/mine'] }`,
      'faulty.eval.ts': asking(
        faulty,
        prompts.length,
        `(n) => { const prompt = ${JSON.stringify(prompts)}[n - 1]; return ask(prompt, { stream: !/choices|page/.test(prompt) }) }`,
      ),
      'equal.eval.ts': asking(equal, 1, 'async () => [await ask(1).catch(() => ask(1)), await ask(1)]'),
      'paths.eval.ts': asking(
        paths,
        1,
        `async () => [await ask(1, { path: '/mine' }), await ask(1, { path: '/api/chat' })]`,
      ),
      'slow.eval.ts': asking(
        slow,
        1,
        'async () => [await ask(1), await Promise.all([2, 3, 4].map((n) => ask(n)))]',
      ),
      'keys.eval.ts': asking(
        keys,
        2,
        `(n) => ask(n, { model: n === 1 ? process.env.MODEL_KEY : process.env.SAME_KEY, mcp: { authorization_token: 'oauth-' + Math.random() } })`,
      ),
    })
    const run = (MODEL_KEY: string) =>
      project.run(['--maxWorkers=1'], { env: { MODEL_KEY, SAME_KEY: 'gpt-4o-mini' } })
    const recordings = () => readdirSync(project.at('.evals/cache')).map((name) => `.evals/cache/${name}`)

    const first = await run('gpt-4o-mini')
    isBroken = false
    for (const file of recordings())
      project.write({ [file]: JSON.stringify({ ...JSON.parse(project.read(file)), latencyMs: 1e6 }) })
    const second = await run('gpt-5-nano')

    const sentAgain = faulty.requests.slice(prompts.length).map(promptOf)
    return { first, second, sentAgain, equal, paths, keys, recorded: recordings().map(project.read).join() }
  })

  test('exactly the requests that met a fault are sent again', async () => {
    expect((await runTwice()).sentAgain.sort()).toEqual(Object.keys(FAULTS).sort())
  })

  test('equal calls stay independent, and a retried one was recorded once', async () => {
    const { first, second, equal } = await runTwice()

    expect([outputsIn(first, 'equal'), outputsIn(second, 'equal')]).toEqual(
      Array(2).fill([['reply 1', 'reply 2']]),
    )
    expect(equal.requests).toHaveLength(3)
  })

  test('only model paths and those in the config are replayed', async () => {
    expect((await runTwice()).paths.requests.map(({ url }) => url)).toEqual([
      '/mine',
      '/api/chat',
      '/api/chat',
    ])
  })

  test('a duration has the recorded latency: added in a row, overlapped side by side', async () => {
    const [{ status, durationMs }] = runsIn((await runTwice()).second, 'slow')

    expect([status, Math.round(durationMs / 1e6)]).toEqual(['passed', 2])
  })

  test('a setting that only looks like a key is part of the question, and a token in the body is not', async () => {
    const { first, second, keys, recorded } = await runTwice()

    expect([outputsIn(first, 'keys'), outputsIn(second, 'keys'), keys.requests.length]).toEqual([
      ['gpt-4o-mini', 'gpt-4o-mini'],
      ['gpt-5-nano', 'gpt-4o-mini'],
      3,
    ])
    expect(recorded).not.toContain('oauth-')
  })
})
