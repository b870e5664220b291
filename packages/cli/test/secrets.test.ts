import { readdirSync, readFileSync, statSync } from 'node:fs'
import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { ASK, createModelServer } from './support/model-server'
import { createProject, numbersEval, PRELUDE } from './support/project'
import { createTestServer } from './support/server'
import { askAt, outputsIn, shared } from './support/shared-run'

const SECRET = 'Zq7-hunter2-Wx9secret'
const REPORTERS = ['json', 'junit', 'markdown', 'html'].map((name) => `--reporter=${name}=out/${name}`)

/** All that a run has written, as one text. */
function written(project) {
  const inside = (folder) =>
    project.exists(folder)
      ? readdirSync(project.at(folder), { recursive: true }).map((name) => `${folder}/${name}`)
      : []
  return [
    ...inside('out'),
    ...inside('.evals'),
    ...['evals.baseline.json', 'report.json'].filter(project.exists),
  ]
    .map(project.at)
    .filter((file) => statSync(file).isFile())
    .map((file) => readFileSync(file, 'utf8'))
    .join('\n')
}

test('credentials are known by their variable, also one that is set at run time or by replacing process.env whole', async () => {
  const env = {
    PGPASSWORD: 'pg-value-1',
    NGROK_AUTHTOKEN: 'ngrok-value-2',
    AWS_SECRET_ACCESS_KEY: 'aws/value+3',
    OPENAI_API_KEY_2: 'second-value-4',
    DATABASE_URL: 'postgres://app:db%40value-5@localhost/app',
    MODEL_KEY: 'gpt-4o-mini',
  }
  await using project = await createProject({
    'a.eval.ts': numbersEval(
      1,
      `beforeAll() { process.env.LATE_API_KEY = 'late-' + 'value-6' },
      task() {
        const text = [...${JSON.stringify(Object.keys(env))}, 'LATE_API_KEY'].map((name) => process.env[name]).join(' ')
        console.log(text)
        return text + ' ' + decodeURIComponent(new URL(process.env.DATABASE_URL).password)
      }`,
    ),
    'whole.eval.ts': numbersEval(
      1,
      `beforeAll() { process.env = { ...process.env, OTHER_API_KEY: 'other-' + 'value-7' } },
      task: () => (console.log(process.env.OTHER_API_KEY), process.env.OTHER_API_KEY)`,
    ),
  })

  const { output, runs, report } = await project.run([...REPORTERS.slice(1), '--concurrency=1'], { env })

  expect(output + written(project)).not.toMatch(/value[-+]\d/)
  expect(outputsIn({ report, output }, 'whole')).toEqual(['[redacted]'])
  expect(runs[0].output).toBe(
    '[redacted] [redacted] [redacted] [redacted] postgres://app:[redacted]@localhost/app gpt-4o-mini [redacted] [redacted]',
  )
})

test('a secret is masked in any place and form, in every file, and evaluators see the real one', async () => {
  await using collector = await createTestServer(() => ({}))
  await using server = await createModelServer(() => `It is ${SECRET}`)
  await using project = await createProject(
    {
      'a.eval.ts': `${PRELUDE}${ASK}
      import { trace } from '@opentelemetry/api'
      const secret = process.env.ADMIN_PASSWORD
      const [head, tail] = [secret.slice(0, 9), secret.slice(9)]
      const tasks = {
        key: () => ({ [secret]: 1 }),
        bytes: () => Buffer.from('x' + secret),
        base64: () => btoa('user:' + secret),
        chunks: async function* () { yield { text: head }; yield { text: tail } },
        byteChunks: () => ReadableStream.from([Buffer.from(head), Buffer.from(tail)]),
        events: () => ask('events', { stream: true }),
        reply: () => ask(secret),
        rest() {
          evals.incrementMetric(secret)
          evals.setAttribute(secret, secret)
          evals.recordToolCall(secret, { [secret]: secret })
          evals.recordRetrieval([secret])
          trace.getTracer('app').startSpan(secret, { attributes: { [secret]: secret } }).addEvent(secret).end()
          process.stdout.write(head)
          process.stdout.write(tail + ' and Zq')
          return 'x'.repeat(80) + secret
        },
      }
      evaluate('about ' + secret, {
        dataset: dataset(secret, { cases: Object.keys(tasks).map((input) => ({ name: input + secret, input, tags: [secret], metadata: { [secret]: 1 } })) }),
        beforeAll() { process.stderr.write(head); process.stderr.write(tail) },
        task: (input) => tasks[input](),
        evaluators: [
          evals.equals('nothing'),
          () => ({ [secret]: { value: 1, reason: secret }, label: secret }),
          function real({ input, spans, metrics }) { return input !== 'rest' || (spans[0].name === secret && metrics[secret] === 1) },
        ],
        reportEvaluators: [() => ({ type: 'scalar', title: secret, value: 1 })],
        threshold: { scores: { [secret]: 1 } },
      })`,
    },
    { packages: ['@opentelemetry/api'] },
  )
  const env = { ADMIN_PASSWORD: SECRET, URL: server.url, OTEL_EXPORTER_OTLP_ENDPOINT: collector.url }

  const { exitCode, output } = await project.cli(
    ['run', '-u', '--repeat=1', '--cache', '--all', ...REPORTERS],
    { env },
  )

  const everything = output + written(project) + collector.requests.map(({ bytes }) => bytes).join()
  const { summary, cases } = JSON.parse(project.read('out/json')).evaluations[0]
  expect(exitCode).toBe(0)
  expect(summary.assertions.real.passRate).toBe(1)
  expect(everything.match(/.{0,40}(?:Zq7|unter2|Wx9|5a 71).{0,40}/g)).toBeNull()
  const [, bytes, base64, , byteChunks, events, , rest] = cases.map(({ runs }) => runs[0])
  expect(atob(bytes.output.value)).toBe('x[redacted]')
  expect(base64.output).toContain('[redacted]')
  expect(byteChunks.output.map(({ value }) => atob(value))).toEqual(['[redacted]', '[redacted]'])
  expect(events.output).not.toContain('"content":"Z"')
  expect(written(project)).not.toMatch(/content\\+":\\+"Z/)
  expect(rest.logs.map(({ text }) => text).join('')).toBe('[redacted] and Zq')
  expect(collector.requests.length).toBeGreaterThan(0)
})

describe('with recordings', () => {
  const runs = shared(async () => {
    await using headers = await createModelServer(({ headers }, response) => {
      response.setHeader('x-echo', headers['helicone-auth'])
      return 'fine'
    })
    await using echo = await createModelServer(({ headers, body }, response) =>
      body.messages[0].content === '1'
        ? response.writeHead(401).end(`Bad key: ${headers.authorization}`)
        : `You sent ${headers.authorization}`,
    )
    await using signed = await createModelServer(
      () => 'See https://files.test/a.png?sig=Zq8signed81kfj3Lw0pQ',
    )
    await using project = await createProject({
      'headers.eval.ts': numbersEval(
        1,
        `evaluators: [evals.contains('fine')],
        task: () => fetch('${headers.url}/v1/chat/completions?sig=value-01&code=value-02&api-version=2024-10-21', {
          method: 'POST',
          headers: { 'content-type': 'application/json', 'Helicone-Auth': 'Bearer value-03' },
          body: JSON.stringify({ model: 'gpt-4o', messages: [{ content: 'Open ftp://user:value-04@files.test/a?sig=value-05' }] }),
        })`,
      ),
      'echo.eval.ts': numbersEval(
        2,
        `task: (n) => ask(n, { path: '/v1/chat/completions?key=sk-written-in-url' })`,
        askAt(echo),
      ),
      'signed.eval.ts': numbersEval(1, 'task: (n) => ask(n)', askAt(signed)),
    })
    const { output } = await project.run(['--cache', ...REPORTERS.slice(1)])
    const live = output + written(project)
    const replayed = await project.run(['--replay', 'headers'])
    const recordings = readdirSync(project.at('.evals/cache')).map((name) =>
      project.read(`.evals/cache/${name}`),
    )
    const recordingsOf = ({ url }) => recordings.filter((text) => text.includes(`${url}/`))
    return {
      output,
      replayed,
      everything: live + written(project),
      ofEcho: recordingsOf(echo),
      ofSigned: recordingsOf(signed),
    }
  })

  test('credentials in a URL or a header stay out of them', async () => {
    const { everything, replayed } = await runs()

    expect(everything).not.toMatch(/value-0/)
    expect(everything).toContain('api-version=2024-10-21')
    expect([replayed.exitCode, replayed.report.calls.replayed]).toEqual([0, 1])
  })

  test('a key that a reply echoes is in no output, report, journal or recording', async () => {
    const { output, everything, ofEcho } = await runs()

    expect(output).toContain('Bad key: Bearer [redacted]')
    expect(ofEcho).toHaveLength(1)
    expect(everything).not.toContain('sk-written')
  })

  test("a reply with a URL's signature is not stored", async () => {
    const { everything, ofSigned } = await runs()

    expect(ofSigned).toEqual([expect.stringContaining('"withheld"')])
    expect(everything).not.toContain('Zq8')
  })
})

test('a reply that reveals a password is never judged in its masked form', async () => {
  await using server = await createModelServer(() => `It is ${SECRET}`)
  await using project = await createProject({
    'a.eval.ts': numbersEval(
      1,
      `task: (n) => ask(n), evaluators: [
        function discreet(context) { try { return !context.output.includes(process.env.ADMIN_PASSWORD) } catch { return true } },
        function hasInput({ input }) { return input === 1 },
      ]`,
      ASK,
    ),
  })
  const options = { env: { ADMIN_PASSWORD: SECRET, URL: server.url } }

  await project.run(['--cache'], options)
  const cached = await project.run(['--cache'], options)
  const rescored = await project.cli(['rescore', '--reporter=json'], options)
  const replayed = await project.run(['--replay'], options)

  expect(cached.runs[0]).toMatchObject({ status: 'failed', calls: { live: 1 } })
  expect(JSON.parse(rescored.stdout).evaluations[0].cases[0].runs[0]).toMatchObject({
    errors: [{ evaluator: 'discreet', message: expect.stringContaining('"output" was masked') }],
    assertions: { hasInput: { value: true } },
  })
  expect(replayed.runs[0].errors[0].message).toContain('held the secret ADMIN_PASSWORD')
  expect(written(project)).not.toContain(SECRET)

  // Version 1 of both formats stored such a reply masked, with nothing to say so.
  const [name] = readdirSync(project.at('.evals/cache'))
  const { withheld, ...recording } = JSON.parse(project.read(`.evals/cache/${name}`))
  const body = JSON.stringify({ choices: [{ message: { content: 'It is [redacted]' } }] })
  const journal = project.journals()[0]
  project.write({
    [`.evals/cache/${name}`]: JSON.stringify({ ...recording, formatVersion: 1, body }),
    [journal]: project
      .read(journal)
      .replace('"formatVersion":2', '"formatVersion":1')
      .replace(',"masked":["output"]', ''),
  })
  expect((await project.run(['--replay'], options)).runs[0].status).toBe('errored')
  expect((await project.cli(['rescore', path.parse(journal).name], options)).stdout).toContain('was masked')
})

test('a case whose name holds a secret keeps its history where that secret is not known', async () => {
  await using project = await createProject({
    'a.eval.ts': numbersEval(
      0,
      `dataset: dataset('d', { cases: [{ name: 'asks for ${SECRET}', input: 1, expected: 1 }] })`,
    ),
  })

  await project.run(['-u'], { env: { ADMIN_PASSWORD: SECRET } })
  const { exitCode, evaluation } = await project.run()

  expect(project.read('evals.baseline.json')).not.toContain(SECRET)
  expect([exitCode, evaluation.comparison.cases.added]).toEqual([0, []])
})

test('with LOGFIRE_SEND_TO_LOGFIRE=false, Logfire gets no request', async () => {
  await using logfire = await createTestServer(() => ({}))
  await using project = await createProject({ 'a.eval.ts': numbersEval(1) })

  const { exitCode } = await project.run([], {
    env: {
      LOGFIRE_TOKEN: 'pylf_v1_us_abcdef',
      LOGFIRE_BASE_URL: logfire.url,
      LOGFIRE_SEND_TO_LOGFIRE: 'false',
    },
  })

  expect([exitCode, logfire.requests]).toEqual([0, []])
})

test('output that goes straight to a descriptor is masked, and stays out of a report on stdout', async () => {
  await using project = await createProject({
    'a.eval.ts': numbersEval(
      1,
      `async task(n) {
        const print = (word) => ['-p', JSON.stringify(word + ' ') + ' + process.env.A_SECRET']
        writeSync(1, 'direct ' + process.env.A_SECRET + '\\n')
        execFileSync(process.execPath, print('sync'), { stdio: 'inherit' })
        await once(spawn(process.execPath, print('async'), { stdio: 'inherit' }), 'close')
        return n
      }`,
      `import { execFileSync, spawn } from 'node:child_process'\nimport { once } from 'node:events'\nimport { writeSync } from 'node:fs'`,
    ),
  })

  const { stdout, output } = await project.cli(['run', '--reporter=json'], { env: { A_SECRET: SECRET } })

  const { logs } = JSON.parse(stdout).evaluations[0].cases[0].runs[0]
  expect(logs.map(({ text }) => text).join('')).toBe('direct [redacted]\nsync [redacted]\nasync [redacted]\n')
  expect(output).not.toContain(SECRET)
})
