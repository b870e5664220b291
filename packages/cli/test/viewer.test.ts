import { get } from 'node:http'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { startBrowser } from './support/browser'
import { createProject, numbersEval, until } from './support/project'

let browser
beforeAll(async () => void (browser = await startBrowser()), 120_000)
afterAll(() => browser.close())

const eventually = (read) => expect.poll(read, { timeout: 60_000 })

test('evals view follows watch mode, compares two runs, and serves nothing else', async () => {
  const file = (broken) => numbersEval(3, `task: (n) => (n === ${broken} ? 'broken' : n)`)
  await using project = await createProject({ 'a.eval.ts': file(1), '.env': 'A=1' })
  const viewer = project.start(['view', '--port=0'])
  const [url] = await until(() => /http:\S+/.exec(viewer.seen.stdout))
  await using tab = await browser.open(url)
  const { page, texts } = tab
  await eventually(() => texts('.empty')).toEqual([expect.stringContaining('No runs yet')])

  const watcher = project.start(['--watch'])
  await eventually(() => texts('.culprit b')).toEqual(['n1'])
  await until(() => watcher.seen.stdout.includes('Waiting'))
  project.write({ 'a.eval.ts': file(2) })
  await eventually(() => texts('.culprit b')).toEqual(['n2'])

  await page.click('text=History')
  await eventually(() => page.locator('canvas').count()).toBe(1)
  await page.click('text=Compare with previous')
  await eventually(() => texts('.cause p')).toEqual([expect.stringContaining('1 case got worse')])
  await page.click('.culprit')
  await eventually(() => texts('.case-view :is(del, ins)')).toEqual(['2', '"broken"'])
  expect(await texts('[aria-label=Filter] a')).toEqual(expect.arrayContaining(['Regressed 1', 'Improved 1']))
  await page.click('text=Latest')
  project.write({ 'a.eval.ts': 'const = ;' })
  await eventually(() => texts('h1')).toEqual(['Could not run as asked'])
  expect(tab.faults).toEqual([])

  const statusOf = (path, headers = {}) =>
    new Promise((resolve) =>
      get(new URL(path, url), { headers }, (response) => resolve(response.resume().statusCode)),
    )
  expect(
    await Promise.all([
      statusOf('/api/runs'),
      statusOf('/api/runs', { host: 'other.test' }),
      statusOf('/.env'),
      statusOf('/api/run?id=../../.env'),
    ]),
  ).toEqual([200, 403, 404, 404])
  watcher.child.kill('SIGINT')
  await watcher.done
})
