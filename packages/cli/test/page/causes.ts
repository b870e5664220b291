import { expect, test } from 'vitest'
import { eventually, open, shared } from './shared'

const orders = (...numbers: number[]) => numbers.map((n) => `order ${n}`)

test('each cause of the terminal is on the page, with its own cases and the same figures', async () => {
  await using tab = await open('changed')
  const { report, stdout } = shared.runs.changed
  await eventually(() => tab.texts('h1')).toEqual(['Failed'])

  const problems = report.evaluations.flatMap((evaluation) => evaluation.problems)
  expect(problems.map(({ code }) => code)).toEqual(
    expect.arrayContaining(['case-worse', 'new-case-fails', 'went-unchecked', 'errors']),
  )
  for (const { message, details = [] } of problems) {
    const shown = await tab.words(`.cause .statement:has(p:text-is(${JSON.stringify(message)}))`)
    expect(shown).toContain(message)
    expect(stdout.replace(/\s+/g, ' ')).toContain(message)
    for (const line of details) expect(shown).toContain(line.replace(': ', ' '))
  }
  const under = (words: string) => tab.texts(`.statement:has-text("${words}") .culprit b`)
  expect(await under('6 cases worse')).toEqual(orders(1, 2, 3, 4, 5, 6))
  expect(await under('fail every time')).toEqual(orders(21, 22))
  expect(await under('of the baseline did not run')).toEqual(orders(19, 20))
  expect(await tab.words('.verdict')).toContain(/^Re-runs +(.+)$/m.exec(stdout)[1])

  await tab.visit({ evaluation: 'orders' })
  for (const [filter, names] of Object.entries({
    New: orders(21, 22),
    Edited: orders(10),
    'Known failure': orders(12),
  })) {
    await tab.page.click(`[aria-label=Filter] >> text=${filter}`)
    await tab.listed().toEqual(names)
    expect(await tab.texts('a.row .badge')).toEqual(names.map(() => filter))
  }
  await tab.page.click('.lines >> text=Show 2 cases')
  await tab.listed().toEqual(orders(21, 22))
})

test('a case that is red by its score has no green tick, and a re-run that errored opens on its error', async () => {
  await using tab = await open('changed', { evaluation: 'tone', sort: 'status' })
  await tab.listed().toEqual(['n2', 'n1', 'n3', 'n4'])
  expect(await tab.texts('a.row .mark')).toEqual(['↓', '•', '•', '•'])
  await tab.page.click('a.row')
  await eventually(() => tab.words('.case-view')).toMatch(/Counts against the run.*warmth: 0.900 → 0.100/)
  // Rewritten from end to end, so a word diff would be of no use.
  expect(await tab.texts('.both .text')).toEqual([
    expect.stringMatching(/^Your parcel.*Friday.$/),
    expect.stringMatching(/^Sorry.*at all.$/),
  ])

  await tab.visit({})
  await tab.page.click('.statement:has-text("re-run") .culprit:has-text("Broke")')
  await eventually(() => tab.words('.case-view')).toMatch(/Broke on a re-run/)
  expect(await tab.texts('[aria-label=Run] [aria-pressed=true]')).toEqual(['! re-run 1'])
})

test('an error in a later trial, a missed score threshold and a broken report evaluator open on the cause', async () => {
  await using tab = await open('all')
  const chosenTrial = () => eventually(() => tab.texts('[aria-label=Run] [aria-pressed=true]'))
  await eventually(() => tab.words('.cause:has(h3:has-text("clarity"))')).toMatch(
    /Cannot tally.*below the threshold of 0.900. n2 clarity 0.525/,
  )
  await tab.page.click('.culprit:has-text("clarity 0.525")')
  await chosenTrial().toEqual(['• 2'])
  expect(await tab.words('.case-view')).toMatch(/Counts against the run.*below the threshold/)
  expect(await tab.words('.workspace > .figures')).toContain('clarity 0.808 threshold 0.9')
  await tab.page.click('.lines summary')
  expect(await tab.words('.lines')).toContain('Cannot tally')

  await tab.visit({ evaluation: 'fruit', case: 'fig' })
  await chosenTrial().toEqual(['! 3'])
  expect(await tab.words('.case-view .error-box')).toContain('No figs today')
  expect(await tab.words('.workspace > .figures')).toMatch(
    /^Pass rate 41.7% threshold 90.0% · 95% interval .* pass@3 50.0% pass\^3 25.0%/,
  )
})

test('the page says what was left out, and what the run used', async () => {
  await using tab = await open('all')
  await eventually(() => tab.words('.leftOut')).toMatch(
    /1 evaluation marked skip.*vegetables.*1 case marked skip. kiwi/,
  )
  expect(await tab.words('.verdict')).toMatch(
    /Task usage 6 requests, 60 tokens in, 30 out, \$0.000450 Judge usage 2 requests/,
  )
  await tab.visit({ evaluation: 'fruit', show: 'skipped' })
  await tab.listed().toEqual(['kiwi'])
  await tab.visit({ evaluation: 'gone' })
  await eventually(() => tab.texts('.notice')).toEqual(['This run does not have a.eval.ts > gone.'])

  await open('part')
  await eventually(() => tab.texts('.verdict:not(.passed) h1')).toEqual([expect.stringMatching(/^Passed.+/)])
  expect(await tab.words('.leftOut')).toMatch(/only part of the suite ran.*shard 1\/2/)
})
