import { afterAll, beforeAll, expect, test } from 'vitest'
import { goldenClient } from '../src/public/goldens'
import { startBrowser } from './support/browser'
import { createProject, until } from './support/project'

let browser
beforeAll(async () => void (browser = await startBrowser()), 120_000)
afterAll(() => browser.close())

const GOLDENS = `formatVersion: 1
multiTurn: false
---
id: done
input: Approved before
---
id: first
input: <img src=x onerror=alert(1)> When do you open?
expectedOutput: At ten
context: [We open at nine.]
sourceFile: docs/hours.md
finalized: false
---
id: second
input: Nonsense
finalized: false
---
id: third
input: { order: 7 }
expectedOutput: { ships: false }
finalized: false
`

test('goldens are corrected, approved and rejected in the viewer, before any run', async () => {
  await using project = await createProject({ 'datasets/faq/goldens.yaml': GOLDENS })
  const stored = () =>
    goldenClient({ dir: project.at('datasets') })
      .dataset('faq')
      .listGoldens()
  const { seen } = project.start(['view', '--port=0'])
  const [url] = await until(() => /http:\S+/.exec(seen.stdout))
  await using tab = await browser.open(url)
  const { page, texts } = tab
  const eventually = (selector: string) =>
    expect.poll(() => texts(selector), { timeout: 60_000, interval: 20 })
  const after = async (key: string, next: string[]): Promise<void> => {
    await page.keyboard.press(key)
    await eventually('.subject h2').toEqual(next)
  }
  const edit = async (text: string): Promise<void> => {
    await page.keyboard.press('e')
    await page.locator('textarea:focus').fill(text)
    await page.keyboard.press('Escape')
  }

  await page.getByRole('link', { name: 'Goldens' }).click()
  await eventually('.count').toEqual(['3 goldens to review in "faq"'])
  expect(await page.locator('.subject').innerText()).toMatch(
    /<img src=x[^]*docs\/hours\.md[^]*We open at nine/i,
  )
  expect(await tab.violations()).toEqual([])
  await edit('At nine')
  await after('a', ['second'])
  await after('r', ['third'])
  expect((await stored()).map(({ id }) => id)).toEqual(['done', 'first', 'third'])
  await after('u', ['second'])
  expect((await stored()).at(-1)).toMatchObject({ input: 'Nonsense', finalized: false })
  await after('r', ['third'])
  expect(tab.faults).toEqual([])

  await edit('{"ships":')
  await page.keyboard.press('a')
  await eventually('.answering [role=alert]').toEqual([expect.stringContaining('is not JSON')])
  await edit('{"ships":true}')
  await after('a', [])
  expect(await stored()).toMatchObject([
    { id: 'done' },
    { expectedOutput: 'At nine', context: ['We open at nine.'], finalized: true },
    { expectedOutput: '{"ships":true}', jsonFields: ['input', 'expectedOutput'], finalized: true },
  ])

  const body = JSON.stringify({ dataset: 'faq', golden: 'first', decision: 'undo' })
  expect((await fetch(new URL('/api/pending', url), { method: 'POST', body })).status).toBe(403)
})
