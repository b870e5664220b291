import { readdirSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { createModelServer } from './support/model-server'
import { createProject, numbersEval } from './support/project'
import { evaluationIn, runsIn, shared } from './support/shared-run'

const PASS = JSON.stringify({ reason: 'fine', pass: true, score: 1 })
const JUDGED = `evaluators: [evals.llmJudge('Is a number')]`
const envOf = ({ url }) => ({
  OPENAI_BASE_URL: url,
  ANTHROPIC_BASE_URL: url,
  OPENAI_API_KEY: 'sk-openai-1',
  ANTHROPIC_API_KEY: 'sk-anthropic-1',
})
const numberIn = ({ body }) => Number(/<output-\w+>\\n(\d+)/.exec(JSON.stringify(body.messages))[1])
const sendJson = (response, status, body, headers = {}) =>
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body))

const JUDGES = {
  openai: `judge: 'openai:gpt-4o',`,
  anthropic: `judge: 'anthropic:claude-sonnet-4-5',`,
  // The config's.
  'ai-sdk': '',
}
const APIS = Object.keys(JUDGES)

/** One run, with a file and a server for each API. `answer` is told how many requests that server has had. */
async function runOnEachApi(args: string[], fileWith: (judge: string) => string, answer) {
  const servers = {}
  for (const api of APIS)
    servers[api] = await createModelServer((request, response) =>
      answer({ api, request, response, count: servers[api].requests.length }),
    )
  await using openai = servers['openai']
  await using anthropic = servers['anthropic']
  await using aiSdk = servers['ai-sdk']
  await using project = await createProject(
    {
      'evals.config.ts': `import { createOpenAI } from '@ai-sdk/openai'
        export default { judge: createOpenAI({ baseURL: '${aiSdk.url}' }).chat('gpt-4o') }`,
      ...Object.fromEntries(APIS.map((api) => [`${api}.eval.ts`, fileWith(JUDGES[api])])),
    },
    { packages: ['@ai-sdk/openai'] },
  )
  const result = await project.run([...args, '--maxWorkers=1'], {
    env: { ...envOf(openai), ANTHROPIC_BASE_URL: anthropic.url },
  })
  const recordings = project.exists('.evals/cache') ? readdirSync(project.at('.evals/cache')) : []
  return { ...result, servers, recordings }
}

const withMedia = (judge: string) => `
  const imagesMapping = { a: { url: '', local: true, base64: 'AAAA', mimeType: 'image/png' }, b: { url: 'b.pdf', local: true, base64: 'BBBB' } }
  const goldens = [{ input: '[DEEPEVAL:IMAGE:a] [DEEPEVAL:PDF:b]', actualOutput: '1', imagesMapping }]
  evaluate('media', { ${judge} dataset: dataset('d', { goldens }), evaluators: [evals.llmJudge('r', { includeInput: true })] })`

describe('a judge', () => {
  const repliesOf = (api: string) => [
    PASS,
    '{}',
    'Looks good to me!',
    {
      anthropic: { text: 'I cannot', ending: 'refusal' },
      openai: { refusal: 'I cannot' },
      'ai-sdk': { ending: 'content_filter' },
    }[api],
    { text: PASS, ending: api === 'anthropic' ? 'max_tokens' : 'length' },
  ]
  const run = shared(() =>
    runOnEachApi(
      ['--cache'],
      (judge) => numbersEval(5, judge + JUDGED) + withMedia(judge),
      ({ api, request, response }) =>
        'temperature' in request.body
          ? sendJson(response, 400, { error: { message: 'No temperature' } })
          : repliesOf(api)[numberIn(request) - 1],
    ),
  )

  test.each(APIS)('on %s turns unusable replies into errors that say why', async (api) => {
    const result = await run()
    const runs = runsIn(result, api)

    expect(runs.map(({ assertions }) => assertions.LLMJudge?.value)).toEqual([
      true,
      ...Array(4).fill(undefined),
    ])
    expect(runs.slice(1).map(({ errors }) => errors[0].message)).toEqual(
      [
        /does not fit the schema[^]*\{\}/,
        /is not JSON[^]*Looks good to me!/,
        /is a refusal/,
        /was cut off/,
      ].map((pattern) => expect.stringMatching(pattern)),
    )
    const { body } = result.servers[api].requests[0]
    expect((body.output_config?.format ?? body.response_format.json_schema).schema.required).toEqual([
      'reason',
      'pass',
      'score',
    ])
  })

  test('with unusable replies fails the run, counts them as usage, and never caches them', async () => {
    const { exitCode, stdout, recordings, report } = await run()

    expect([exitCode, ...report.evaluations.map(({ name, status }) => `${name} ${status}`)]).toEqual([
      1,
      ...APIS.flatMap(() => ['numbers failed', 'media passed']),
    ])
    expect(stdout).toContain('Judge usage  18 requests, 180 tokens in, 90 out, $')
    // The first number's reply, and the media's.
    expect(recordings).toHaveLength(APIS.length * 2)
  })

  test.each(APIS)('on %s is sent images and PDFs as media', async (api) => {
    const { body } = (await run()).servers[api].requests.find(({ body }) =>
      JSON.stringify(body).includes('AAAA'),
    )

    expect(body.messages.at(-1).content.filter(({ type }) => type !== 'text')).toMatchObject(
      api === 'anthropic'
        ? [
            { type: 'image', source: { media_type: 'image/png', data: 'AAAA' } },
            { type: 'document', source: { data: 'BBBB' } },
          ]
        : [
            { image_url: { url: 'data:image/png;base64,AAAA' } },
            { file: { file_data: 'data:application/pdf;base64,BBBB' } },
          ],
    )
  })
})

describe('a 429 is waited out, and an empty account stops further calls', () => {
  const emptyOn = (api: string) =>
    api === 'anthropic'
      ? { type: 'error', error: { type: 'rate_limit_error', message: 'enforced_spend_limit_reached' } }
      : { error: { message: 'Pay up', code: 'insufficient_quota' } }
  const run = shared(() =>
    runOnEachApi(
      [],
      (judge) => numbersEval(4, `concurrency: 1, ${judge} ${JUDGED}`),
      ({ api, response, count }) =>
        count === 2
          ? PASS
          : sendJson(response, 429, count === 1 ? {} : emptyOn(api), { 'retry-after-ms': '20' }),
    ),
  )

  test.each(APIS)('on %s', async (api) => {
    const result = await run()
    const runs = runsIn(result, api)

    expect([result.servers[api].requests.length, runs[0].status, runs[0].retries]).toEqual([
      3,
      'passed',
      undefined,
    ])
    expect(runs.slice(1).map(({ errors }) => errors[0].message)).toEqual(
      Array(3).fill(expect.stringContaining('out of credit')),
    )
  })
})

test("one call's 429 holds back the others", async () => {
  const arrivals = []
  await using server = await createModelServer((_, response) =>
    arrivals.push(Date.now()) === 1 ? sendJson(response, 429, {}, { 'retry-after-ms': '700' }) : PASS,
  )
  await using project = await createProject({
    // The second case asks only once the first has been refused.
    'a.eval.ts': numbersEval(
      2,
      `${JUDGES.openai} ${JUDGED}, task: async (n) => { while (n === 2 && !isRefused) await sleep(5); await sleep(n === 2 ? 100 : 0); return n }`,
      `let isRefused; const send = fetch; globalThis.fetch = async (...args) => { const reply = await send(...args); const body = await reply.text(); isRefused = true; return new Response(body, reply) }`,
    ),
  })

  expect((await project.run([], { env: envOf(server) })).exitCode).toBe(0)
  expect(arrivals[1] - arrivals[0]).toBeGreaterThanOrEqual(690)
})

test('with no usable judge, no task runs anywhere, but evals list works', async () => {
  await using project = await createProject({
    'plain.eval.ts': numbersEval(1, 'task: note'),
    'unnamed.eval.ts': numbersEval(1, `${JUDGED}, task: note`),
    'keyless.eval.ts': numbersEval(1, `${JUDGES.anthropic} ${JUDGED}, task: note`),
  })
  const run = (file: string) => project.cli(['run', 'plain', file], { env: { COLUMNS: '400' } })

  expect([await run('unnamed'), await run('keyless'), await project.cli(['list'])]).toMatchObject([
    { exitCode: 2, stderr: expect.stringContaining("Add judge: 'openai:MODEL'") },
    { exitCode: 2, stderr: expect.stringContaining('Set ANTHROPIC_API_KEY') },
    { exitCode: 0 },
  ])
  expect(project.notes()).toEqual([])
})

test('the gate notices a changed judge', async () => {
  const judging = (rubric: string) =>
    numbersEval(1, `judge: () => (${PASS}), evaluators: [evals.llmJudge('${rubric}')]`)
  await using project = await createProject({
    'changed.eval.ts': judging('old'),
    'same.eval.ts': judging('old'),
  })
  await project.cli(['-u'])
  project.write({ 'changed.eval.ts': judging('new') })
  const result = await project.run()

  expect(evaluationIn(result, 'same').status).toBe('passed')
  expect(result.stdout.match(/LLMJudge changed from version/g)).toHaveLength(1)
})

test("autoevals' Factuality, passed as it is, gives one score under its own name", async () => {
  await using server = await createModelServer(() => ({
    toolCall: { name: 'select_choice', arguments: { reasons: 'The same.', choice: 'C' } },
  }))
  await using project = await createProject(
    {
      'a.eval.ts': `
        import { Factuality, init, Levenshtein } from 'autoevals'
        init({ defaultModel: 'gpt-4o' })
        evaluate('e', {
          dataset: dataset('d', { cases: ['a', 'b'].map((name) => ({ name, input: name, expected: name })) }),
          task: (input) => input,
          evaluators: [Factuality, Levenshtein],
        })`,
    },
    { packages: ['autoevals'] },
  )

  const { evaluation } = await project.run([], {
    env: { OPENAI_BASE_URL: `${server.url}/v1`, OPENAI_API_KEY: 'key' },
  })

  expect(evaluation.summary.scores).toEqual({
    Factuality: expect.objectContaining({ mean: 1, count: 2 }),
    Levenshtein: expect.objectContaining({ mean: 1, count: 2 }),
  })
})
