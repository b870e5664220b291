import { expect, test } from 'vitest'
import { eventually, open, PHONE } from './shared'

function driving(tab) {
  return {
    async press(...keys: string[]) {
      for (const key of keys) await tab.page.keyboard.press(key)
    },
    focused: () =>
      eventually(() =>
        tab.page.evaluate('document.activeElement.dataset.id ?? document.activeElement.className'),
      ),
    opened: () =>
      eventually(() => tab.page.$$eval('.case-view', (views) => views.map((view) => view.ariaLabel))),
  }
}

test('focus follows the selection, Tab goes on to the case, and Back only closes it', async () => {
  await using tab = await open('all', { evaluation: 'many' })
  const { press, focused, opened } = driving(tab)
  await tab.listed().toContain('m0')

  await press('j')
  await focused().toBe('m0')
  await press('Tab')
  await focused().toContain('case-view')
  await press('j', 'j')
  await opened().toEqual(['m2'])
  await tab.page.goBack()
  await opened().toEqual([])
  expect(await tab.texts('h1')).toEqual(['many Passed'])

  await tab.page.focus('[data-id=m5]')
  await press('Enter', 'j', 'j')
  await focused().toBe('m7')
  await press('Enter', ...Array(46).fill('j'), 'k')
  await focused().toBe('m52')
  await opened().toEqual(['m52'])
  await press('Escape')
  await opened().toEqual([])
  await press('j')
  await opened().toEqual(['m53'])
  await press('/', 'j')
  expect(await tab.page.inputValue('#search')).toBe('j')
})

test('on a phone the case takes the screen and the focus, and gives both back to its row', async () => {
  await using tab = await open('all', { evaluation: 'many', case: 'm600' }, PHONE)
  const { focused, opened } = driving(tab)
  await opened().toEqual(['m600'])
  await focused().toContain('case-view')
  await tab.page.click('text=Close')
  await focused().toBe('m600')
})
