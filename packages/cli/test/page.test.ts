import { pathToFileURL } from 'node:url'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { startBrowser } from './support/browser'
import { createProject, numbersEval, PRELUDE } from './support/project'
import { createTestServer } from './support/server'

let browser
beforeAll(async () => void (browser = await startBrowser()), 120_000)
afterAll(() => browser.close())

const eventually = (read) => expect.poll(read, { timeout: 60_000 })
const PIXEL =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=='

async function reportOf(project, ...args) {
  await project.cli(['run', '--reporter=html', ...args])
  return pathToFileURL(project.at('evals-report.html')).href
}

const FRUIT = `${PRELUDE}
import { trace } from '@opentelemetry/api'
const cases = ['apple', 'pear', 'plum', 'fig'].map((name, index) => ({ name, input: name, expected: 'a ripe ' + name, tags: index % 2 ? ['odd'] : [] }))
evaluate('fruit', {
  dataset: dataset('fruit', { cases }),
  repeat: 2,
  task: (name, { trial }) => trace.getTracer('app').startActiveSpan('pick', (span) => {
    console.log('picking ' + name)
    span.end()
    if (name === 'fig') throw new Error('No figs today')
    return (name === 'pear' || (name === 'plum' && trial === 1) ? 'a sour ' : 'a ripe ') + name
  }),
  evaluators: [evals.equalsExpected(), function length({ input }) { return { score: input.length, reason: 'Counted ' + input } }, function initial({ input }) { return input[0] }],
  reportEvaluators: [evals.confusionMatrix(), evals.rocAuc({ scoreKey: 'length', positiveFrom: 'assertions', positiveKey: 'EqualsExpected' })],
})`

test('opens on the verdict; filters, search and sorting are in the link; a case shows all of itself', async () => {
  await using project = await createProject({ 'a.eval.ts': FRUIT }, { packages: ['@opentelemetry/api'] })
  await using tab = await browser.open(await reportOf(project))
  const { page, texts } = tab
  const listed = () => eventually(() => texts('a.row b'))

  await eventually(() => texts('h1')).toEqual(['Failed'])
  expect((await texts('.cause')).join()).toMatch(/2 of 8 runs errored.*No figs today/)
  await page.click('.evaluation-row')
  await listed().toEqual(['apple', 'pear', 'plum', 'fig'])
  for (const [filter, names] of Object.entries({
    Failed: ['pear', 'plum'],
    Errored: ['fig'],
    Flaky: ['plum'],
    All: ['apple', 'pear', 'plum', 'fig'],
  })) {
    await page.click(`[aria-label=Filter] >> text=${filter}`)
    await listed().toEqual(names)
  }
  await page.selectOption('[aria-label=Sort]', 'score:length')
  await listed().toEqual(['pear', 'plum', 'apple', 'fig'])
  await page.selectOption('[aria-label=Label]', 'initial: p')
  await page.selectOption('[aria-label=Tag]', 'odd')
  await listed().toEqual(['pear'])
  await page.selectOption('[aria-label=Tag]', '')

  await page.locator('h1').click()
  await page.keyboard.press('/')
  await page.keyboard.type('SOUR plum')
  await listed().toEqual(['plum'])
  await page.keyboard.press('Escape')
  await page.keyboard.press('j')
  await page.click('text=Diff with expected')
  await eventually(() => texts('.case-view :is(del, ins)')).toEqual(['ripe', 'sour'])
  expect((await texts('.case-view')).join()).toMatch(/Counted plum.*Spans pick.*Logs picking plum/s)

  await using shared = await browser.open(page.url(), {
    viewport: { width: 360, height: 700 },
    colorScheme: 'dark',
  })
  await eventually(() => shared.texts('.case-view h2')).toEqual([expect.stringContaining('plum')])
  expect(await shared.page.evaluate('document.documentElement.scrollWidth')).toBe(360)

  await page.click('text=Charts')
  await eventually(() => page.locator('canvas').count()).toBe(2)
  expect(await texts('.confusion tbody tr')).toContain('a ripe plum00101')
  expect([...tab.faults, ...shared.faults]).toEqual([])
})

test('hostile output stays text, and the page asks for nothing', async () => {
  await using server = await createTestServer(() => ({}))
  const hostile = `</script><script>window.hacked = 1</script><!-- <img src="${server.url}/a" onerror="window.hacked = 1"> ![x](${server.url}/b) javascript:alert(1) \u2028`
  await using project = await createProject({
    'a.eval.ts': `${PRELUDE}
      const text = ${JSON.stringify(hostile)}
      const imagesMapping = { web: { url: '${server.url}/c.png', local: false }, own: { url: '', local: true, base64: '${PIXEL}', mimeType: 'image/png' } }
      const turns = [{ role: 'user', content: '[DEEPEVAL:IMAGE:web] [DEEPEVAL:IMAGE:own]' }]
      evaluate(text, {
        dataset: dataset('d', { goldens: [{ name: text, scenario: text, tags: [text], turns, imagesMapping }] }),
        task: () => (console.log(text), text),
        evaluators: [() => ({ [text]: { value: false, reason: text }, ['__proto__']: 1, constructor: text })],
      })`,
  })
  await using tab = await browser.open(await reportOf(project))
  await tab.page.click('.culprit')

  await eventually(() => tab.texts('.chat [data-role=assistant] .text')).toEqual([hostile])
  expect(await tab.page.$$eval('img', (images) => images.map(({ src }) => src))).toEqual([
    `data:image/png;base64,${PIXEL}`,
  ])
  expect(
    await tab.page.$$eval(
      'a',
      (links) => links.filter((link) => !link.getAttribute('href').startsWith('#')).length,
    ),
  ).toBe(0)
  expect([await tab.page.evaluate('window.hacked'), server.requests, tab.faults]).toEqual([undefined, [], []])
  expect(tab.requests.filter((url) => !url.startsWith('data:'))).toHaveLength(1)
})

test('variants stand side by side, each with its own baseline, and a mistake of the best is two clicks away', async () => {
  await using project = await createProject({
    'a.eval.ts': numbersEval(
      40,
      `variants: { usual: { wrong: 20 }, alike: { wrong: 19 }, large: { wrong: 1 } }, task: (n, { variant }) => (n <= variant.wrong ? 0 : n)`,
    ),
  })
  const { report, stdout } = await project.run(['-u', '--repeat=1', '--reporter=html=page.html'])

  expect(report.variants[0].variants).toMatchObject([
    { name: 'usual', best: false, differences: [] },
    { name: 'alike', differences: [{ verdict: 'unchanged', pValue: 0.5 }] },
    {
      name: 'large',
      best: true,
      differences: [{ verdict: 'improved', pValue: expect.closeTo(0.5 ** 19, 12) }],
    },
  ])
  expect(stdout).toMatch(
    /Pass rate.*50.0%.*52.5%.*97.5%[^]*within noise.*better, p < 0.0001[^]*Median latency[^]*95th percentile/,
  )
  expect(JSON.parse(project.read('evals.baseline.json')).evaluations.map(({ name }) => name)).toEqual([
    'numbers [alike]',
    'numbers [large]',
    'numbers [usual]',
  ])

  await using tab = await browser.open(pathToFileURL(project.at('page.html')).href)
  await tab.page.click('.best >> text=1 failed')
  await tab.page.click('a.row')
  await eventually(() => tab.texts('h1, .case-view h2')).toEqual([
    expect.stringContaining('[large]'),
    expect.stringContaining('n1 Failed'),
  ])
  expect(await tab.texts('.columns .text')).toEqual(['0', '0', '0'])
})

test('a long list draws only the rows in sight', async () => {
  await using project = await createProject({ 'a.eval.ts': numbersEval(10_000) })
  await using tab = await browser.open(await reportOf(project))
  await tab.page.click('.evaluation-row')
  await tab.page.locator('.scroller').evaluate((element) => element.scrollTo(0, element.scrollHeight))

  await eventually(() => tab.texts('a.row b')).toContain('n10000')
  expect(await tab.page.locator('a.row').count()).toBeLessThan(50)
})

test('messages of any shape show all their fields, and a variant that mostly errors is not the best', async () => {
  await using project = await createProject({
    'a.eval.ts': `${PRELUDE}
      const calling = (name) => [{ role: 'assistant', content: 'ok', toolsCalled: [null], tool_calls: name }]
      evaluate('messages', { dataset: dataset('d', { cases: [{ input: 1, expected: calling('refund') }] }), task: () => calling('erase'), evaluators: [evals.equalsExpected()] })
      evaluate('scores', {
        dataset: numbers(3),
        variants: { crashy: 0.9, good: 0.8 },
        task: (n, { variant }) => { if (variant === 0.9 && n > 1) throw new Error('down'); return variant },
        evaluators: [function quality({ output }) { return output }],
      })`,
  })
  await using tab = await browser.open(await reportOf(project))
  const { page, texts } = tab

  await eventually(() => texts('.best h3 a')).toEqual(['good'])
  expect(await texts('.variants .links a')).toContain('2 errored')
  await page.click('.culprit')
  await eventually(() => texts('.chat summary')).toEqual(Array(2).fill('called null · tool_calls'))
  await page.click('text=Diff with expected')
  await eventually(() => texts('.case-view :is(del, ins)')).toEqual(['refund', 'erase'])
  expect(tab.faults).toEqual([])
})
