import { expect, test } from 'vitest'
import { eventually, open, PHONE } from './shared'

const OVERVIEW = [{}, '.verdict'] as const
const AGENT = [{ evaluation: 'agent', case: 'traced' }, '.waterfall'] as const

test.for([
  ['light', 'all', {}, [OVERVIEW, AGENT, [{ evaluation: 'many', view: 'charts' }, '.confusion']]],
  [
    'dark',
    'changed',
    { colorScheme: 'dark' },
    [OVERVIEW, [{ evaluation: 'orders', case: 'order 1' }, '.diff']],
  ],
  ['phone', 'all', PHONE, [[{ evaluation: 'models [large]' }, 'a.row'], AGENT]],
] as const)(
  'axe finds nothing, and nothing is wider than the screen: %s',
  async ([, run, options, views]) => {
    await using tab = await open(run, {}, options)
    for (const [route, landmark] of views) {
      await tab.visit(route)
      await tab.page.waitForSelector(landmark)
      expect(await tab.violations()).toEqual([])
      expect(await tab.page.evaluate('document.documentElement.scrollWidth - innerWidth')).toBe(0)
    }
  },
)

test('the chosen theme outlasts a reload', async () => {
  await using tab = await open('part')
  await tab.page.click('button:text("Dark")')
  await tab.page.reload()
  await eventually(() => tab.texts('.top button')).toEqual(['Light'])
  expect(await tab.page.evaluate('getComputedStyle(document.body).colorScheme')).toBe('dark')
})
