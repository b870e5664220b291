import { expect, test } from 'vitest'
import { eventually, open, PHONE, shared } from './shared'

test('variants stand side by side, all in sight on a phone, and one that mostly errors is not the best', async () => {
  const { report, stdout } = shared.runs.all
  const passRate = (variant) => variant.differences.find(({ score }) => score === undefined)
  expect(report.variants[0].variants.map(passRate)).toMatchObject([
    undefined,
    { verdict: 'unchanged', pValue: 0.5 },
    { verdict: 'improved' },
    { verdict: 'regressed' },
  ])
  expect(stdout).toMatch(
    /Pass rate.*50.0%.*52.5%.*92.5%[^]*within noise.*better, p [<=] 0.0001[^]*Median latency[^]*95th percentile/,
  )

  await using tab = await open('all', {}, PHONE)
  await eventually(() => tab.texts('.best h3 a')).toEqual(['large', 'good'])
  expect(await tab.words('.best:has-text("large")')).toMatch(/Pass rate 92.5% \+42.5 points, better/)
  expect(await tab.texts('.variants .links a')).toContain('2 errored')
  const edges = await tab.page.$$eval('.variants > *', (cards) =>
    cards.map((card) => card.getBoundingClientRect().right),
  )
  expect(edges).toHaveLength(6)
  expect(Math.max(...edges)).toBeLessThan(PHONE.viewport.width)
})

test('any two variants can be compared, by a score too', async () => {
  await using tab = await open('all')
  const { page, listed } = tab
  await page.click('.best >> text=Where another did better')
  await listed().toEqual(['n1', 'n30'])
  await page.selectOption('[aria-label="Variant to compare with"]', 'tiny')
  await listed().toEqual(['n1'])
  await page.selectOption('[aria-label="Compare variants by"]', 'depth')
  await listed().toEqual(['n5'])
  await page.click('a.row')
  await eventually(() => tab.texts('.columns .text')).toEqual(['0', '0', '5', '0'])
  await page.click('.columns >> text=tiny')
  await eventually(() => tab.texts('h1, .case-view h2')).toEqual([
    expect.stringContaining('[tiny]'),
    expect.stringContaining('n5 Failed'),
  ])
})
