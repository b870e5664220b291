import { cpSync, readdirSync, readFileSync, utimesSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { startBrowser } from './support/browser'
import { createProject, REPOSITORY, until } from './support/project'

const FROZEN = `${import.meta.dirname}/frozen/0.2.0/live`
const addressOf = async ({ seen }) => (await until(() => /http:\S+/.exec(seen.stdout)))[0]

test('the live example goes the whole way: a failed call becomes a golden, the eval is red, and a fix makes it green', async () => {
  await using project = await createProject({}, { packages: ['zod', 'tsx'] })
  cpSync(`${REPOSITORY}/fixtures/live`, project.root, {
    recursive: true,
    filter: (file) => !/(\.evals|datasets|evals\.labels)$/.test(file),
  })
  const servers = [1, 2].map(() => project.node(['--import=tsx', 'server.ts'], { env: { PORT: '0' } }))
  const browser = await startBrowser()
  onTestFinished(browser.close)
  async function askAndStop(server, ...queries) {
    const url = await addressOf(server)
    const replies = await Promise.all(queries.map(async (query) => (await fetch(`${url}/?${query}`)).text()))
    server.child.kill('SIGINT')
    return { replies, stats: JSON.parse((await server.done).stdout.split('\n')[1]) }
  }

  expect(
    await askAndStop(servers[0], 'text=Can I get a <b>refund</b>?', 'text=Versand?&language=de'),
  ).toMatchObject({
    replies: ['Sorry, I do not know.', 'Wir versenden werktags.'],
    stats: { calls: 2, scored: 2, failed: 1, dropped: 0 },
  })
  await using tab = await browser.open(await addressOf(project.start(['view', '--port=0', '--by=a rule'])))
  const { page } = tab
  await page.getByText('2 live calls in .evals/live').waitFor()
  await askAndStop(servers[1], 'text=Do you ship?')
  await page.getByRole('button', { name: 'Load the new calls' }).click()
  await page.getByText('3 live calls').waitFor()
  await page.getByRole('link', { name: 'support' }).first().click()
  await page.getByText('Can I get a <b>refund</b>?').first().click()
  await page.getByRole('button', { name: 'Fail', exact: true }).click()
  await page.locator('.given-label').waitFor()
  expect(await tab.violations()).toEqual([])
  await page.getByRole('button', { name: 'Make a golden' }).click()
  await page.getByLabel('Expected output').fill('Returns are free for 30 days.')
  await page.getByRole('button', { name: 'Save golden' }).click()
  await page.getByText('Added a golden to "support"').waitFor()
  expect(tab.faults).toEqual([])

  const red = await project.run()
  project.write({ 'support.ts': project.read('support.ts').replace('/return|', '/return|refund|') })
  const green = await project.run()

  expect([red.exitCode, green.exitCode]).toEqual([1, 0])
  expect(red.runs).toMatchObject([{ status: 'failed', assertions: { helps: { value: false } } }])
  expect(green.evaluation.cases).toMatchObject([
    { input: { text: 'Can I get a <b>refund</b>?', language: 'en' }, passRate: 1 },
  ])
})

test("release 0.2.0's folder opens whole, a bad line costs only itself, and older calls are a page away", async () => {
  const [name] = readdirSync(FROZEN)
  const text = readFileSync(`${FROZEN}/${name}`, 'utf8')
  const stored = text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  const changed = (changes) => JSON.stringify({ ...stored[0], ...changes })
  await using project = await createProject({
    'calls/old.jsonl': changed({ id: 'old', output: 'x'.repeat(32 * 1024 * 1024) }),
    'calls/a.jsonl': text,
    'calls/copy.jsonl': text,
    'calls/bad.jsonl': [
      changed({ formatVersion: 2 }),
      changed({ errors: null }),
      'null',
      text.slice(0, 90),
    ].join('\n'),
  })
  utimesSync(project.at('calls/old.jsonl'), 1, 1)
  const { origin } = new URL(await addressOf(project.start(['view', '--port=0', '--live=calls'])))
  const ask = async (route, query = {}) =>
    (await fetch(`${origin}/api/${route}?${new URLSearchParams({ run: 'live', ...query })}`)).json()

  const { context, overview } = await ask('overview')
  expect(context.live).toMatchObject({ calls: stored.length, hasOlder: true })
  expect(context.live.gaps).toEqual([
    '2 more calls went missing because too much was waiting to be scored.',
    expect.stringMatching(/^Line 1 of bad.jsonl is of a newer format/),
    '3 more lines could not be read.',
  ])
  expect(overview.evaluations).toMatchObject([{ summary: { passed: 1, failed: 1, errored: 2 } }])
  for (const { id, input, output, assertions, scores, labels, errors, retrieval, toolCalls } of stored) {
    const found = JSON.stringify(await ask('case', { evaluation: 'live > support', id }))
    const texts = JSON.stringify([
      input,
      output,
      assertions,
      scores,
      labels,
      errors,
      retrieval,
      toolCalls,
    ]).match(/"[^"]*\bq\d[^"]*"/g)
    for (const each of texts) expect(found).toContain(each.slice(1, -1))
  }
  expect(await ask('review', { evaluation: 'live > support' })).toMatchObject({
    total: 3,
    dataset: 'support',
  })
  expect((await ask('overview', { run: 'live-2' })).context.live).toMatchObject({ calls: 1, hasOlder: false })
})
