import { expect, test } from 'vitest'
import { eventually, open, PHONE } from './shared'

test('filters, search and sorting work together, and are in the address', async () => {
  await using tab = await open('all', { evaluation: 'fruit' })
  const { page, listed } = tab
  for (const [filter, names] of Object.entries({
    Failed: ['pear', 'plum'],
    Errored: ['fig'],
    Flaky: ['plum'],
    All: ['apple', 'pear', 'plum', 'fig', 'kiwi'],
  })) {
    await page.click(`[aria-label=Filter] >> text=${filter}`)
    await listed().toEqual(names)
  }
  await page.selectOption('[aria-label=Sort]', 'score:length')
  await listed().toEqual(['fig', 'pear', 'plum', 'apple', 'kiwi'])
  await page.selectOption('[aria-label=Label]', 'initial: p')
  await page.selectOption('[aria-label=Tag]', 'odd')
  await listed().toEqual(['pear'])
  await page.reload()
  await listed().toEqual(['pear'])
  await page.click('text=Show all')
  await page.fill('#search', 'SOUR plum')
  await listed().toEqual(['plum'])
})

test('a search finds what is on the screen and counts it, and Escape hides no filter', async () => {
  await using tab = await open('all', { evaluation: 'values' })
  const { page, listed } = tab
  for (const [search, name] of [
    ['"hello"', 'quoted'],
    ['C:\\Users', 'path'],
    ['café', 'accent'],
    ['istanbul', 'city'],
    ['"at": 1970-01', 'rich'],
  ]) {
    await page.fill('#search', search)
    await listed().toEqual([name])
  }
  await page.keyboard.press('Escape')
  expect(await page.inputValue('#search')).toBe('"at": 1970-01')
  expect(await tab.words('.matches, [aria-label=Filter]')).toBe('All 1 Failed 1 1 of 7 cases Show all')
})

test('a long list draws only the rows in sight, and a new order starts at the top', async () => {
  await using tab = await open('all', { evaluation: 'many' })
  await tab.listed().toContain('m0')
  await tab.page.locator('.scroller').evaluate((element) => element.scrollTo(0, element.scrollHeight))
  await tab.listed().toContain('m1199')
  expect(await tab.page.locator('a.row').count()).toBeLessThan(50)

  await tab.page.selectOption('[aria-label=Sort]', '-score:size')
  await eventually(async () => (await tab.texts('a.row b'))[0]).toBe('m1199')
  expect(await tab.page.locator('.scroller').evaluate((element) => element.scrollTop)).toBe(0)
})

test('no tag, label or column of a matrix is hidden in silence', async () => {
  await using tab = await open('all', { evaluation: 'many' })
  const { page, texts } = tab
  await eventually(() => page.locator('[aria-label=Tag] option').count()).toBe(251)
  expect(await texts('[aria-label=Label] option:disabled')).toEqual(['… and 700 more: search for them'])
  await page.fill('#search', '"serial: s1199"')
  await tab.listed().toEqual(['m1199'])

  await tab.visit({ evaluation: 'many', view: 'charts' })
  await eventually(() => page.locator('figure:has-text("topic") .label-count').count()).toBe(13)
  expect(await tab.words('figure:has-text("serial") p')).toContain('1,180 more labels')
  expect([await page.locator('canvas').count(), await texts('.sideways')]).toEqual([1, []])
  expect(await texts('.confusion tbody tr')).toContain('account-and-login20000000')
  await page.setViewportSize(PHONE.viewport)
  await eventually(() => texts('figure:has(.confusion) .sideways')).toHaveLength(1)
  await page.click('.label-count:has-text("topic12")')
  await eventually(() => tab.words('.matches')).toContain('92 of 1,200 cases')
})
