import { request } from 'node:http'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { goldenClient } from '../src/public/goldens'
import { startBrowser } from './support/browser'
import { copyOfFolder } from './support/copy-folder'
import { answersEval, labelFor, storedLabels } from './support/labels'
import { createProject, until } from './support/project'

/** `stored` has a run of 100 outputs, and no labels. */
let browser, stored, report
beforeAll(async () => {
  stored = await createProject({ 'a.eval.ts': answersEval(100) })
  ;[browser, { report }] = await Promise.all([startBrowser(), stored.run()])
}, 120_000)
afterAll(() => Promise.all([browser.close(), stored[Symbol.asyncDispose]()]))

const eventually = (read) => expect.poll(read, { timeout: 60_000, interval: 20 })

async function view(project, port = '0') {
  const { seen, child, done } = project.start(['view', `--port=${port}`, '--by=a rule'])
  const [url] = await until(() => /http:\S+/.exec(seen.stdout))
  return { url, kill: () => child.kill('SIGKILL') && done }
}

test('20 outputs are labelled by keyboard, and are in the report after a restart', async () => {
  await using project = await copyOfFolder(stored.root)
  const { url, kill } = await view(project)
  await using tab = await browser.open(`${url}#evaluation=${encodeURIComponent('a.eval.ts > answers')}`)
  const { page, texts } = tab
  const { keyboard } = page
  const shown = () => page.locator('.subject section:last-child .text').textContent()
  const counted = (count: number) => eventually(() => texts('.count b')).toEqual([`${count} of 100 labelled`])
  const replies: string[] = []
  page.on(
    'response',
    (reply) => reply.url().includes('/api/review') && reply.text().then((text) => replies.push(text)),
  )

  await page.getByRole('link', { name: 'Review' }).click()
  await counted(0)
  expect(await page.locator('body').innerText()).not.toMatch(/judge|passed|failed/)
  const first = await shown()
  await keyboard.press('s')
  await eventually(shown).not.toBe(first)
  await keyboard.press('u')
  await eventually(shown).toBe(first)
  await keyboard.press('n')
  await keyboard.type('<b>pf</b> & more\n')
  await keyboard.press('f')
  await counted(1)
  expect(await page.locator('.last-answer').textContent()).toContain('judge: The judge has spoken')
  expect(await tab.violations()).toEqual([])
  await keyboard.press('u')
  await counted(0)
  expect(await page.getByLabel('Note').inputValue()).toBe('<b>pf</b> & more')

  const given = new Map<string, string>()
  for (let count = 1; count <= 20; count++) {
    const output = await shown()
    given.set(output, labelFor(output))
    await keyboard.press(labelFor(output)[0])
    await counted(count)
  }
  expect(replies.length).toBeGreaterThan(20)
  expect(replies.join()).not.toContain('judge')

  // With the server gone, the answer is refused aloud and the output stays.
  const next = await shown()
  await kill()
  await keyboard.press('p')
  await eventually(() => texts('.answering [role=alert]')).toEqual([expect.stringContaining('has stopped')])
  await view(project, new URL(url).port)
  expect(await shown()).toBe(next)

  const input = next.split(' ')[1]
  for (const [expected, outcome] of [
    ['First try', 'Added a golden'],
    ['The right answer', 'Updated the golden'],
  ]) {
    await keyboard.press('g')
    await page.getByLabel('Expected output').fill(expected)
    await keyboard.press('Control+Enter')
    await page.getByText(outcome).waitFor()
  }
  const goldens = await goldenClient({ dir: project.at('datasets') }).datasets.listGoldens('questions')
  expect(goldens).toMatchObject([
    { input, jsonFields: ['input'], expectedOutput: 'The right answer', finalized: true },
  ])

  const standing = storedLabels(project).sort((a, b) => a.at.localeCompare(b.at))
  expect(new Map(standing.map(({ output, label }) => [output, label]))).toEqual(given)
  const rows = JSON.parse((await project.cli(['labels', 'report', '--json'])).stdout)
  expect(rows).toMatchObject([{ evaluation: 'answers', result: 'judge', labelled: 20, corrected: null }])
  await page.getByRole('link', { name: 'answers' }).click()
  await page.getByText(/judge disagrees with people on \d+ of 20 outputs/).waitFor()

  // Beside its verdicts, a case shows the note as text, and takes a label that is in no sample.
  await page.goto(`${page.url()}&case=n${first.split(' ')[1]}`)
  await eventually(() => texts('.given-label .soft')).toEqual(['<b>pf</b> & more'])
  await page.goto(page.url().replace(/case=n\d+/, `case=n${input}`))
  await eventually(() => texts('.given-label')).toEqual([])
  await page.getByRole('button', { name: 'Fail', exact: true }).click()
  await page.getByText(/of 21 outputs/).waitFor()
  await page.getByText(/^People disagree \d/).waitFor()
  expect(storedLabels(project).filter(({ blind }) => !blind)).toMatchObject([{ output: next, label: 'fail' }])
  expect(await tab.violations()).toEqual([])
  expect(tab.faults.filter((fault) => !fault.includes('ERR_CONNECTION'))).toEqual([])
})

test('only its own page can write, within a size, and two tabs lose nothing', async () => {
  await using project = await copyOfFolder(stored.root)
  const { url } = await view(project)
  const get = async (route: string) => (await fetch(`${url}api/${route}`)).json()
  const place = { run: report.id, evaluation: 'a.eval.ts > answers' }
  const { next } = await get(`review?${new URLSearchParams(place)}`)
  const own = { origin: new URL(url).origin, 'x-evals-token': await get('token') }
  const good = { ...place, output: next.id, label: 'pass', blind: true }
  const post = (headers: object, body: object = good, route = 'label') =>
    new Promise((resolve) =>
      request(`${url}api/${route}`, { method: 'POST', headers: { ...headers } }, (reply) =>
        resolve(reply.resume().statusCode),
      ).end(JSON.stringify(body)),
    )

  expect(await post({ ...own, origin: 'http://localhost:1' })).toBe(403)
  expect(await post({ 'x-evals-token': own['x-evals-token'] })).toBe(403)
  expect(await post({ origin: own.origin })).toBe(403)
  expect(await post({ ...own, 'x-evals-token': '0'.repeat(48) }, good, 'golden')).toBe(403)
  expect(await post(own, { ...good, note: 'x'.repeat(2 ** 20) })).toBe(413)
  expect(await post(own, { ...good, label: 'maybe' })).toBe(422)
  expect(await post(own, { ...good, output: 'out-0' })).toBe(422)
  expect(await post(own, { ...good, dataset: '../outside', expected: 'x' }, 'golden')).toBe(422)
  expect(['evals.labels', 'datasets', 'outside'].filter(project.exists)).toEqual([])

  expect(await Promise.all(['one', 'two'].map((note) => post(own, { ...good, note })))).toEqual([200, 200])
  expect(
    storedLabels(project)
      .map(({ note }) => note)
      .sort(),
  ).toEqual(['one', 'two'])
})
