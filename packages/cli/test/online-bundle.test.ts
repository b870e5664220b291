import { build } from 'esbuild'
import { test } from 'vitest'
import { createProject } from './support/project'
import { createTestServer } from './support/server'

const APP = `
import { fingerprint } from './fingerprint.js'
import { check, llmJudge, monitor, recordRetrieval } from 'evals-runner/online'

async function main() {
  const changed = new Set()
  const look = () => fingerprint().forEach((name) => changed.add(name))
  const calls = []
  const answer = monitor(async (text) => (look(), recordRetrieval([text]), text), {
    name: 'answers',
    evaluators: [
      llmJudge('is kind', { name: 'one', model: { model: 'openai:m', baseURL: process.env.JUDGE } }),
      llmJudge('is kind', { name: 'two', model: { model: 'anthropic:m', baseURL: process.env.JUDGE } }),
      check('looks', ({ retrieval }) => { look(); if (!retrieval) throw new Error('none') }),
      function throws() { throw new Error('on purpose') },
    ],
    sink: (call) => calls.push(call),
  })
  await answer('hi')
  await answer.flush()
  look()

  // Neither of these may keep the process alive, nor hide the app's own fault.
  monitor(String, { evaluators: [() => new Promise(() => {})], timeout: '1h' })(1)
  process.once('unhandledRejection', (error) => console.log(JSON.stringify({ ...calls[0], changed: [...changed], stray: error.message })))
  monitor(() => Promise.reject(new Error('ignored')), { name: 'careless', evaluators: [() => true] })()
}
main()`

/** Names what has changed, of all that the runner patches, since before the entry was loaded. */
const FINGERPRINT = `
import childProcess from 'node:child_process'
import fs from 'node:fs'
import http from 'node:http'
import http2 from 'node:http2'
import Module from 'node:module'
new Response()
const dispatcher = globalThis[Symbol.for('undici.globalDispatcher.1')]
const owners = { globalThis, childProcess, fs, http2, Module, Error, modules: Module.prototype, request: http.ClientRequest.prototype,
  promise: Promise.prototype, stream: ReadableStream.prototype, ...Object.fromEntries([1, 2, 3].map((depth) =>
    ['dispatcher' + depth, Array(depth).fill().reduce((each) => Object.getPrototypeOf(each), dispatcher)])) }
const read = () => new Map(Object.entries(owners).flatMap(([name, owner]) => Reflect.ownKeys(owner).flatMap((key) => {
  const { value, get } = Object.getOwnPropertyDescriptor(owner, key)
  return get || typeof value === 'function' ? [[name + '.' + String(key), get ?? value]] : []
})))
// Node's own globals load when they are first read.
for (const key of Object.getOwnPropertyNames(globalThis)) globalThis[key]
const before = read()
export const fingerprint = () => [...read()].filter(([name, value]) => before.get(name) !== value).map(([name]) => name)`

test.concurrent.for(['esm', 'cjs'])(
  'bundled by esbuild as %s, with no node_modules, it judges, patches nothing and has none of the CLI',
  async (format, { expect }) => {
    const verdict = JSON.stringify({ reason: 'Kind', pass: true, score: 1 })
    await using judge = await createTestServer(() => ({
      choices: [{ message: { content: verdict } }],
      content: [{ type: 'text', text: verdict }],
    }))
    await using project = await createProject({ 'app.js': APP, 'fingerprint.js': FINGERPRINT })
    const outfile = project.at(format === 'esm' ? 'out.mjs' : 'out.cjs')
    const { warnings, metafile } = await build({
      entryPoints: [project.at('app.js')],
      outfile,
      format,
      bundle: true,
      platform: 'node',
      metafile: true,
    })
    project.remove('node_modules')
    const { stdout, stderr, exitCode } = await project.node([outfile], { env: { JUDGE: judge.url } }).done

    expect(warnings).toEqual([])
    expect(
      Object.keys(metafile.inputs).filter((file) =>
        /^(?:\.\.\/)*dist\/(?!online)|\/(?:commander|tsx|chokidar|sdk-node)\//.test(file),
      ),
    ).toEqual([])
    expect(stderr).toContain('EvalsWarning: monitor("answers"): throws failed: on purpose')
    expect([exitCode, JSON.parse(stdout)]).toMatchObject([
      0,
      {
        assertions: { one: { value: true }, two: { value: true }, looks: { value: true } },
        errors: [{ evaluator: 'throws' }],
        changed: [],
        stray: 'ignored',
      },
    ])
  },
)

test('a judge from the main entry works in such a bundle too', async ({ expect }) => {
  const content = JSON.stringify({ reason: 'Kind', pass: true, score: 1 })
  await using judge = await createTestServer(() => ({ choices: [{ message: { content } }] }))
  await using project = await createProject({
    'app.js': `
      import { llmJudge } from 'evals-runner'
      import { monitor } from 'evals-runner/online'
      const sink = ({ status, errors }) => console.log(status, ...errors)
      const answer = monitor(String, { evaluators: [llmJudge('is kind')], judge: 'openai:m', sink })
      answer('hi')
      answer.flush()`,
  })
  const files = { entryPoints: [project.at('app.js')], outfile: project.at('out.cjs') }
  await build({ ...files, bundle: true, platform: 'node', logLevel: 'error' })
  project.remove('node_modules')

  expect(await project.node(['out.cjs'], { env: { OPENAI_BASE_URL: judge.url } }).done).toMatchObject({
    output: 'passed\n',
  })
})
