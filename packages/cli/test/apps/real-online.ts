import { execFile } from 'node:child_process'
import { cpSync, readdirSync, readFileSync } from 'node:fs'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import { createProject, REPOSITORY, until } from '../support/project'
import { createTestServer } from '../support/server'
import { next } from './layouts'

const { scripts, ...manifest } = JSON.parse(readFileSync(`${REPOSITORY}/package.json`, 'utf8'))
const env = { ...process.env, NEXT_TELEMETRY_DISABLED: '1' }

const ROUTE = `
import { check, fileSink, llmJudge, monitor } from 'evals-runner/online'
import { after } from 'next/server'

async function* words(question) {
  for (const word of ['You ', 'asked ', question]) yield new TextEncoder().encode(word)
}

const reply = monitor(async (request) => new Response(ReadableStream.from(words((await request.json()).question))), {
  name: 'chat',
  input: (request) => request.clone().json(),
  judge: 'openai:small',
  evaluators: [check('quotes', ({ input, output }) => output.endsWith(input.question)), llmJudge('is kind')],
  sink: fileSink(process.env.CALLS),
})

export function POST(request) {
  after(() => reply.flush())
  return reply(request)
}`

test('a monitored Next.js route builds without a key, and its standalone server scores a streamed reply', async () => {
  const content = JSON.stringify({ reason: 'Kind', pass: true, score: 1 })
  await using judge = await createTestServer(() => ({ choices: [{ message: { content } }] }))
  await using project = await createProject({
    'package.json': JSON.stringify(next.manifests['.']),
    'next.config.mjs': `export default { output: 'standalone' }`,
    'app/api/chat/route.js': ROUTE,
    '.source/package.json': JSON.stringify(manifest),
  })
  project.remove('node_modules')
  const run = (...args: string[]) => promisify(execFile)('npm', args, { cwd: project.root, env })
  for (const name of manifest.files)
    cpSync(`${REPOSITORY}/${name}`, project.at(`.source/${name}`), { recursive: true })
  const tarball = (await run('pack', './.source', '--silent')).stdout.trim()
  await run('install', '--no-audit', '--ignore-scripts', '--prefer-offline', `./${tarball}`)

  const built = await run('exec', '--no', 'next', 'build')
  project.remove('node_modules')
  // A port that is free: Next.js takes 0 to mean its default.
  const spare = await createTestServer(() => ({}))
  await spare[Symbol.asyncDispose]()
  const { seen } = project.node(['.next/standalone/server.js'], {
    env: {
      HOSTNAME: '127.0.0.1',
      PORT: new URL(spare.url).port,
      OPENAI_BASE_URL: judge.url,
      CALLS: project.at('calls'),
    },
  })
  await until(() => seen.output.includes('Ready'))
  const response = await fetch(`${spare.url}/api/chat`, { method: 'POST', body: '{"question":"why"}' })

  expect(built.stdout + built.stderr).not.toMatch(/warning/i)
  expect(await response.text()).toBe('You asked why')
  const stored = () =>
    (project.exists('calls') ? readdirSync(project.at('calls')) : []).filter((name) =>
      name.endsWith('.jsonl'),
    )
  const line = await until(() => stored().map((name) => project.read(`calls/${name}`))[0])
  expect(JSON.parse(line)).toMatchObject({
    status: 'passed',
    input: { question: 'why' },
    output: 'You asked why',
    assertions: { quotes: { value: true }, LLMJudge: { value: true } },
  })
})
