import { expect, test } from 'vitest'
import { hostileText, PIXEL } from './projects'
import { eventually, open, shared } from './shared'

test("an agent's trial reads as what happened, with or without spans", async () => {
  await using tab = await open('all', { evaluation: 'agent', case: 'plain' })
  const step = (number: number) => tab.words(`.steps > :nth-child(${number})`)
  await eventually(() => step(1)).toMatch(
    /^gpt-4o took \S+ · 10 tokens in · 5 out · \$0.0000750 system You give the weather. user Coat in Oslo\? reply weather {"city": "Oslo"}$/,
  )
  expect(await step(2)).toMatch(/user Is that safe\? reply Yes$/)
  expect(await step(3)).toMatch(/\(4 messages\) tool weather minus 3 degrees reply Wear a coat$/)
  await tab.page.click('text=Show the whole request')
  await eventually(() => step(3)).toMatch(
    /system You give.*user Coat.*assistant weather.*tool weather minus 3/,
  )
  expect(await tab.words('.case-view')).toMatch(/Judge usage 1 request, 10 tokens in.*LOGS ready to go/)
  expect(await tab.words('.chat')).toBe('system You give the weather. user Coat in Oslo?')
  expect(await tab.words('.case-view')).toContain('RETRIEVED guide-7 · score 0.500 Dress warmly')

  await tab.page.click('[data-id=traced]')
  await eventually(() => tab.words('.waterfall')).toMatch(
    /lookup.*cache miss, after.*"place": "Oslo".*RangeError: No such station at /,
  )
  expect(await tab.words('.fields')).toBe(
    'messages system You give the weather. user Coat in Oslo? traced true',
  )
})

test('values read as themselves, and those that look alike are told apart', async () => {
  await using tab = await open('all', { evaluation: 'values', case: 'rich' })
  const changes = () => eventually(() => tab.texts('.case-view :is(del, ins)'))
  await eventually(() => tab.words('.case-view')).toContain(
    '{ "at": 1970-01-01T00:00:00.000Z, "seen": Set [ 1n ], "missing": NaN }',
  )

  await tab.page.click('[data-id=number]')
  await eventually(() => tab.words('.case-view')).toMatch(/EXPECTED number 42 OUTPUT text .*42/)
  await tab.page.click('text=Diff with expected')
  await changes().toEqual(['"', '"'])

  await tab.page.click('[data-id=messages]')
  await eventually(() => tab.texts('.chat summary')).toEqual(Array(2).fill('called null · tool_calls'))
  await tab.page.click('text=Diff with expected')
  await changes().toEqual(['refund', 'erase'])
})

test('hostile output stays text, and the page asks for nothing', async () => {
  const hostile = hostileText(shared.bystander.url)
  await using tab = await open('all')
  await tab.page.click('.culprit:has-text("hacked")')

  await eventually(() => tab.texts('.chat [data-role=assistant] .text')).toEqual([hostile])
  expect(await tab.page.$$eval('img', (images) => images.map(({ src }) => src))).toEqual([
    `data:image/png;base64,${PIXEL}`,
  ])
  expect(await tab.page.locator('a:not([href^="#"])').count()).toBe(0)
  expect([await tab.page.evaluate('window.hacked'), shared.bystander.requests]).toEqual([undefined, []])
  expect(tab.requests.filter((url) => !url.startsWith('data:'))).toHaveLength(1)
})
