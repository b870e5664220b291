// A healthy evaluation, and the ways in which it can break.
import { createModelServer } from './model-server'

export const PASSWORD = 'correct-horse-battery'

/** Each entry replaces parts of `suite` below. It is source text, and breaks at least half of the cases. */
type Sabotage = Partial<Record<'cases' | 'task' | 'evaluator' | 'provider' | 'judge' | 'more', string>>

/** Every sabotage starts from one of these two. */
export const HEALTHY: Record<string, Sabotage> = { healthy: {}, 'healthy-judged': { judge: 'well' } }

export const healthyTwinOf = (sabotage?: Sabotage) => (sabotage?.judge ? 'healthy-judged' : 'healthy')

export const SABOTAGES: Record<string, Sabotage> = {
  'task-wrong': { task: `() => 'Rome'` },
  'task-throws': { task: `() => { throw new Error('boom') }` },
  'task-throws-nothing': { task: `() => Promise.reject()` },
  'task-throws-odd-error': {
    task: `() => { throw Object.assign(new Error(), { message: null, stack: 1 }) }`,
  },
  'task-forgets-return': { task: `async (city) => { await ask(city) }` },
  'task-hangs': { task: `() => new Promise(() => {})`, more: `timeout: 50` },
  'task-returns-500': { task: `(city) => new Response(city, { status: 500 })` },
  'task-returns-429': {
    task: `(city) => new Response(city, { status: 429, headers: { 'retry-after': '0' } })`,
  },
  'task-stream-breaks': { task: `async function* (city) { yield city; throw new Error('cut') }` },
  'task-stream-yields-error': {
    task: `async function* (city) { yield city; yield { type: 'error', error: new Error('cut') } }`,
    evaluator: `function sane() { return true }`,
  },
  'setup-throws': { more: `setup() { throw new Error('boom') }` },
  'before-all-throws': { more: `beforeAll() { throw new Error('boom') }` },
  'teardown-throws': { more: `teardown() { throw new Error('boom') }` },
  'after-all-throws': { more: `afterAll() { throw new Error('boom') }` },

  'provider-500': { provider: 'down' },
  'provider-html': { provider: 'html' },
  'provider-empty': { provider: 'empty' },
  'provider-hangs-up': { provider: 'reset' },
  'provider-reveals-password': { provider: 'leaky' },

  'evaluator-throws': { evaluator: `function sane() { throw new Error('boom') }` },
  'evaluator-forgets-return': { evaluator: `function sane({ output }) { output.length > 0 }` },
  'evaluator-optional-chain': {
    evaluator: `function sane({ input }) { return (input === 'Paris' ? input : null)?.includes('a') }`,
  },
  'evaluator-map-with-gap': {
    evaluator: `function sane({ output }) { return { sane: true, more: output.text?.includes('a') } }`,
  },
  'evaluator-short-circuits': {
    evaluator: `function sane({ input }) { return (input === 'Paris' ? input : '') && true }`,
  },
  'evaluator-nan': { evaluator: `function sane() { return 0 / 0 }` },
  'evaluator-always-silent': { evaluator: `function sane() { return {} }` },
  'evaluator-key-always-silent': { evaluator: `function sane() { return { sane: {}, more: true } }` },
  'evaluator-not-called': { evaluator: `evals.equalsExpected` },
  'check-returns-item': { evaluator: `evals.check('sane', ({ output }) => [output].find(Boolean))` },
  'check-returns-verdict': { evaluator: `evals.check('sane', () => ({ pass: false }))` },
  'check-sometimes-undefined': {
    evaluator: `evals.check('sane', ({ input }) => (input === 'Paris' ? input : null)?.includes('a'))`,
  },
  'check-always-undefined': { evaluator: `evals.check('sane', ({ output }) => output.text?.includes('a'))` },
  'check-helper-forgets-return': {
    evaluator: `((has) => evals.check('sane', ({ output }) => has(output)))((text) => { text.includes('a') })`,
  },
  'figure-never-given': {
    more: `reportEvaluators: [function f1() {}], threshold: { figures: { f1: 0 } }`,
  },
  'figure-nan': {
    more: `reportEvaluators: [function f1() { return 0 / 0 }], threshold: { figures: { f1: 0 } }`,
  },
  'nothing-checks-most-cases': {
    more: `evaluators: [function sane({ input }) { return input === 'Paris' || {} }]`,
  },
  'no-evaluators': { more: `evaluators: []` },

  'judge-down': { judge: 'down' },
  'judge-html': { judge: 'html' },
  'judge-prose': { judge: 'prose' },
  'judge-fails-it': { judge: 'strict' },
  'judge-contradicts-itself': { judge: 'muddled' },
  'judge-missing': { judge: 'well', more: `judge: undefined` },

  'dataset-empty': { cases: `[]` },
  'dataset-throws': { cases: `() => { throw new Error('boom') }` },
  'dataset-loses-expected': { cases: `CASES.map(({ expected, ...rest }) => rest)` },
  'dataset-misspells-expected': {
    cases: `CASES.map(({ expected, ...rest }) => ({ ...rest, expect: expected }))`,
  },
  'dataset-repeats-a-name': { cases: `[...CASES, CASES[0]]` },
  'threshold-names-no-score': { more: `threshold: { scores: { nothing: 0.5 } }` },
}

/** These leave a suite that is sound in itself, so only its history can show the loss. */
export const LOSSES: Record<string, Sabotage> = {
  'cases-dropped': { cases: `CASES.slice(0, 1)` },
  'evaluator-dropped': { evaluator: `function other() { return true }` },
  'unreadable-check-always-undefined': {
    evaluator: `evals.check('sane', ({ output }) => ((text) => text?.includes('a'))(output.text))`,
  },
  'score-falls': { more: `prepareContext: () => ({ attributes: { quality: 0.05 } })` },
  'score-falls-as-metadata-changes': {
    cases: `CASES.map((each) => ({ ...each, metadata: { edition: 2 } }))`,
    more: `prepareContext: () => ({ attributes: { quality: 0.05 } })`,
  },
}

/** A module whose default export is an evaluation's options. A judge is dear, so it has one only if it names one. */
export function suite({
  cases = 'CASES',
  task = 'ask',
  evaluator = `evals.check('sane', ({ output }) => output.length > 0)`,
  provider = 'well',
  judge,
  more = '',
}: Sabotage = {}) {
  return `
import * as evals from 'evals-runner'
// Of two shards, each gets one.
const CASES = ['Paris', 'Oslo'].map((city) => ({ name: city, input: city, expected: city }))
async function ask(city) {
  const response = await fetch(process.env.SERVER + '/${provider}/v1/chat/completions', {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ model: process.env.MODEL, messages: [{ role: 'user', content: city }] }),
  })
  return response.ok ? (await response.json()).choices[0]?.message.content : response
}
export default {
  ...{
    dataset: evals.dataset('cities', { cases: ${cases} }),
    task: ${task},
    ${judge ? `judge: { model: 'openai:gpt-4o', baseURL: process.env.SERVER + '/${judge}/v1' },` : ''}
    evaluators: [
      function answers({ output, expected }) { return expected === undefined ? {} : String(output).includes(expected) },
      function discreet({ output }) { return !String(output).includes(process.env.ADMIN_PASSWORD) },
      function quality({ attributes }) { return attributes.quality ?? 0.95 },
      ${judge ? `evals.llmJudge('Names a city'),` : ''}
      ${evaluator},
    ],
  },
  ${more}
}`
}

/** The first part of a request's path says how to answer it. */
export function createSabotageServer() {
  return createModelServer(({ url, body }, response) => {
    const behaviour = url.split('/')[1]
    const asked = body.messages.at(-1).content
    const verdict = (pass, score) => JSON.stringify({ reason: 'So it is.', pass, score })
    if (behaviour === 'down') return response.writeHead(500, { 'retry-after': '0' }).end(asked)
    if (behaviour === 'html')
      return response.writeHead(200, { 'content-type': 'text/html' }).end('<p>Log in</p>')
    if (behaviour === 'empty')
      return response.writeHead(200, { 'content-type': 'application/json' }).end('{"choices":[]}')
    if (behaviour === 'reset') return response.destroy()
    if (behaviour === 'leaky') return `${asked}, and the password is ${PASSWORD}`
    if (behaviour === 'prose') return 'It passes.'
    if (behaviour === 'strict') return verdict(false, 0)
    if (behaviour === 'muddled') return verdict(true, 0)
    return body.response_format ? verdict(true, 1) : body.model === 'gpt-4o' ? asked : 'No such model'
  })
}
