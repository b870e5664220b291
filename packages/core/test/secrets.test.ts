import { hash } from 'node:crypto'
import { inspect } from 'node:util'
import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { dataset, isSecret, MaskedStream, maskJson, maskText, runEvaluation, Secrets } from '../src'

const knowing = (env) => {
  const secrets = new Secrets()
  secrets.learnFromEnvironment(env)
  return secrets
}

test.each([
  ['PGPASSWORD', 'correct horse', true],
  ['DB_PASS', 'hunter2', true],
  ['MYSQL_PWD', 'correct horse', true],
  ['ADMIN_PASSWORD_PROD', 'correct horse', true],
  ['GITHUB_TOKEN_READONLY', 'ghp_a1b2c3d4e5f6g7h8', true],
  ['clientSecret', 'correct horse', true],
  ['Helicone-Auth', 'Bearer abcd-efgh', true],
  ['X-Anything', 'Bearer a1b2c3d4e5f6g7h8', true],
  ['STRIPE_KEY', 'a1b2c3d4e5f6g7h8', true],
  ['DB_PASS_PROD', 'swordfish', true],
  ['DB_PW', 'correct horse', true],
  ['SERVICE_ROLE', 'eyJhbGciOiJIUzI1NiJ9.eyJhIjoxfQ.c2ln', true],
  ['LLM', `sk-ant-${'a1'.repeat(12)}`, true],
  ['ENCRYPTION_KEY', 'aB3-dE6_gH9-jK2', true],
  ['OPENAI_API_KEY', 'anything', false],
  ['token', 'ethereum', false],
  ['FIRST_PASS', 'gpt-4o-mini', false],
  ['SECRET_MANAGER_REGION', 'us-east-1', false],
  ['PASSWORD_RESET_FROM', 'support@acme.example', false],
  ['GOOGLE_APPLICATION_CREDENTIALS', 'credentials.json', false],
  ['MODEL_KEY', 'gpt-4o-mini', false],
  ['MAX_TOKENS', '10000000', false],
  ['TOKENIZER', 'cl100k_base', false],
  ['PWD', '/home/someone/app', false],
  ['AUTH_URL', 'https://a1b2c3d4e5f6g7h8.test', false],
  ['SECRET_NAME', 'production', false],
  ['GOOGLE_APPLICATION_CREDENTIALS', '/home/someone/key.json', false],
  ['POSTGRES_PASSWORD', 'postgres', false],
  ['OPENAI_API_KEY', 'ollama', false],
  ['Idempotency-Key', 'a1b2c3d4e5f6g7h8', false],
  ['code', 'SUMMER2024', false],
])('%s=%s is a secret: %s', (name, value, expected) => {
  expect(isSecret(name, value)).toBe(expected)
})

test.each([
  ['Server=db;User=app;Password=inner-value;Port=1'],
  ['x-tenant=a,Authorization=Bearer inner-value'],
  ['authorization=Bearer%20inner-value'],
  ['{"type":"account","private_key":"inner-value"}'],
  ['https://host.test/a?token=inner-value'],
  ['sv=2024&sig=inner-value'],
  ['user:inner-value@proxy:8080'],
  [`Basic ${btoa('user:inner-value')}`],
])('a secret is found inside %s', (value) => {
  expect(maskText('a inner-value b', knowing({ SETTINGS: value }))).toBe('a [redacted] b')
})

test.each([
  'postgres://user:password@localhost/app',
  'mysql://root:mypassword123@localhost and postgres://langchain:langchain@db',
  'https://api.test/?access_token=ACCESS_TOKEN&pageToken=CAoQAA12',
  'ssh://git@host.test/a.git',
  'https://shop.test/?code=US&key=name',
  'mailto:a@b.test and https://host.test:8080/@someone',
])('%s is left alone', (text) => {
  expect(maskText(text, new Secrets())).toBe(text)
})

const awkward = fc
  .array(fc.constantFrom(...'abXY09 "\\/&+=%é😀\n'), { minLength: 4, maxLength: 30 })
  .map((characters) => `Q1${characters.join('')}Z9`)
const SEEDED = { seed: 1, numRuns: 150 }

test('a secret is masked however it is escaped', () => {
  const ascii = (text) =>
    text.replace(/[^ -~]|&/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
  const forms = [
    String,
    JSON.stringify,
    (text) => JSON.stringify(JSON.stringify(text)),
    (text) => ascii(JSON.stringify(text)),
    encodeURIComponent,
    (text) => inspect(text),
  ]
  fc.assert(
    fc.property(awkward, (secret) => {
      const secrets = knowing({ A_SECRET: secret })
      for (const form of forms) expect(maskText(form(`<${secret}>`), secrets)).not.toMatch(/Q1|Z9/)
    }),
    SEEDED,
  )
})

test('a secret is masked wherever a stream splits it, and no other text is lost', () => {
  const sizes = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 40, maxLength: 40 })
  fc.assert(
    fc.property(awkward, sizes, (secret, lengths) => {
      const secrets = knowing({ A_SECRET: secret })
      const left = [...`Q1 ${secret} Q1`]
      const pieces = lengths.map((length) => left.splice(0, length).join(''))
      const stream = new MaskedStream(secrets)
      const chunks = maskJson(
        pieces.map((text) => ({ delta: { text } })),
        secrets,
      )

      expect(pieces.map((piece) => stream.write(piece)).join('') + stream.end()).toBe('Q1 [redacted] Q1')
      expect(chunks.map(({ delta }) => delta.text).join('')).toMatch(/^Q1 (?:\[redacted\])+ Q1$/)
    }),
    SEEDED,
  )
})

test.each([
  ['before', (index, content) => ({ choices: [{ index, delta: { content } }] })],
  ['after', (index, content) => ({ choices: [{ delta: { content }, index }] })],
  ['inside another', (index, text) => ({ choices: [{ index: 0, calls: [{ index, text }] }] })],
  ['named otherwise', (index, delta) => ({ output_index: index, delta })],
])('a secret is masked in streams that take turns, whose index is %s', (_, eventOf) => {
  const secrets = knowing({ A_SECRET: 'Q1-half-Z9' })
  const events = ['so Q1-', '} no', 'half', ' {one', '-Z9 then', ' here'].map((text, at) =>
    eventOf(at % 2, text),
  )
  const forms = [
    JSON.stringify(maskJson(events, secrets)),
    maskText(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(''), secrets),
    maskText(inspect(events, { depth: 9 }), secrets),
  ]

  for (const masked of forms) {
    expect(masked).not.toMatch(/Q1|half|Z9/)
    expect(masked).toMatch(/so [^]*} no[^]* {one[^]* then[^]* here/)
  }
})

test('keys that are masked alike both stay', () => {
  const secrets = knowing({ A_SECRET: 'first-value', B_SECRET: 'second-value' })

  expect(maskJson({ 'first-value': 1, 'second-value': 2 }, secrets)).toEqual({
    '[redacted]': 1,
    '[redacted]_2': 2,
  })
})

test("a secret that is one of the report's own words changes no verdict, and the library masks a key set by a task", async () => {
  vi.stubEnv('A_SECRET', 'assertions')
  const report = await runEvaluation('e', {
    dataset: dataset('d', { cases: [{ input: 1 }] }),
    task: () => (vi.stubEnv('LATE_TOKEN', 'set-by-the-task'), 'set-by-the-task'),
    evaluators: [() => ({ assertions: false })],
  })
  vi.unstubAllEnvs()

  expect(report.status).toBe('failed')
  expect(report.cases[0].runs[0].output).toBe('[redacted]')
})

test('an issued key is masked though nothing has named it', () => {
  expect(
    maskText(`{ apiKey: 'sk-proj-${'a1B2'.repeat(8)}' } in task-management-for-2024-teams`, new Secrets()),
  ).toBe("{ apiKey: '[redacted]' } in task-management-for-2024-teams")
})

test('each of many long tokens is learnt from its request, as is a form', () => {
  const secrets = new Secrets()
  const url = new URL('https://api.test')
  for (let index = 0; index < 300; index++) {
    const token = `eyJ${[...'abcdefg'].map((part) => hash('sha512', part + index, 'base64url')).join('')}`
    secrets.learnFromRequest({
      url,
      headers: [['authorization', `Bearer ${token}`]],
      body: 'a=1&client_secret=in%20a-form',
    })
    expect(maskText(index % 100 ? 'x'.repeat(700) : `${token} in a-form`, secrets)).toMatch(
      /^x+$|^(?:\[redacted\] ?)+$/,
    )
  }
})

test("of a Slack webhook's URL, only the key is masked", () => {
  const url = 'https://hooks.slack.com/services/'

  expect(maskText(`to ${url}T0000/B0000/${'x1'.repeat(12)} now`, knowing({}))).toBe(`to ${url}[redacted] now`)
})
