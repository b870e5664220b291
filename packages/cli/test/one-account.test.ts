import { pathToFileURL } from 'node:url'
import { parse } from 'csv-parse/sync'
import fc from 'fast-check'
import { SaxesParser } from 'saxes'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { startBrowser } from './support/browser'
import { CASE_NAME, plant, type Planted } from './support/planted-causes'
import { createProject, numbersEval } from './support/project'
import { parseJUnit } from './support/xml'

let browser
beforeAll(async () => void (browser = await startBrowser()), 120_000)
afterAll(() => browser.close())

const randomNumbers = (seed: number) => fc.sample(fc.noBias(fc.nat(9999)), { seed, numRuns: 997 })
const squeezed = (text: string) => text.replace(/\s+/g, ' ')
const namesIn = (text: string) => [...new Set(text.match(CASE_NAME))]

/** Runs once, and gives what each reporter shows a reader. */
async function reportsOf(project, args: string[] = []) {
  const reporters = ['markdown=out.md', 'junit=out.xml', 'html=out.html'].map((each) => `--reporter=${each}`)
  const { output, exitCode } = await project.cli(['run', ...args, ...reporters], { env: { COLUMNS: '1000' } })
  let junit = ''
  const parser = new SaxesParser()
  parser.on('text', (text) => (junit += `${text}\n`))
  parser.on('opentag', ({ attributes }) => (junit += `${attributes.name ?? ''}\n`))
  parser.write(project.read('out.xml')).close()

  await using tab = await browser.open(pathToFileURL(project.at('out.html')).href)
  await tab.page.locator('.verdict').waitFor()
  const statements = await tab.page.locator('.statement').evaluateAll((all) =>
    all.map((each) => ({
      text: each.textContent,
      links: [...each.querySelectorAll('.culprit')].map((link) => [
        link.querySelector('b').textContent,
        new URLSearchParams(link.getAttribute('href') ?? '').get('trial'),
      ]),
    })),
  )
  const page: string = await tab.page.locator('main').innerText()
  expect(tab.faults).toEqual([])
  const texts = { terminal: output as string, markdown: project.read('out.md') as string, junit, page }
  return { exitCode, texts, statements, tests: parseJUnit(project.read('out.xml')).tests }
}

type Reports = Awaited<ReturnType<typeof reportsOf>>

/** Every sentence below a verdict in the terminal, and every case that it shows as wrong, is in the others. */
function expectTheSameStory({ texts: { terminal, ...others } }: Reports) {
  const summary = terminal.slice(
    terminal.search(/^(?:PASS|FAIL|ERROR) \S+ › /m),
    terminal.search(/^Evaluations /m),
  )
  const sentences = summary.match(/(?<=^ {2})\S.*/gm)
  const names = namesIn(summary + terminal.match(/^(?:FAIL|ERROR|UNCHECKED|WORSE) case.*/gm).join('\n'))
  expect([sentences.length, names.length].every((count) => count > 5)).toBe(true)
  for (const [reporter, text] of Object.entries(others)) {
    const missing = [...sentences, ...names].filter((each) => !squeezed(text).includes(squeezed(each)))
    expect({ reporter, missing }).toEqual({ reporter, missing: [] })
  }
}

function expectPlanted({ texts, statements, tests }: Reports, planted: Planted[]) {
  // In Markdown, a sentence starts at the margin with a capital or a figure, and its cases are indented.
  const paragraphs = texts.markdown
    .split('<details>')[0]
    .split(/\n(?=[A-Z]|\d+ |###|```)/)
    .map(squeezed)
  for (const { name, fate, trial, cause } of planted) {
    const onPage = statements.filter(({ links }) => links.some(([each]) => each === name))
    const seen = {
      name,
      fate,
      markdown: paragraphs.some((text) => namesIn(text).includes(name) && (cause?.test(text) ?? true)),
      page: onPage.some(({ text }) => cause?.test(text) ?? true),
      junit: tests.find((each) => each.name === name)?.outcome,
    }
    const outcomes = {
      passes: 'passed',
      fixed: 'passed',
      low: 'passed',
      known: 'skipped',
      skipped: 'skipped',
      errors: 'error',
      removed: undefined,
    }
    expect(seen).toEqual({
      name,
      fate,
      markdown: !!cause,
      page: !!cause,
      junit: fate in outcomes ? outcomes[fate] : 'failure',
    })
    if (cause) expect(squeezed(texts.terminal)).toMatch(cause)
    if (fate === 'low' || fate === 'removed')
      expect(texts.junit).toMatch(new RegExp(`${cause.source}.*(?:\\n  .*)*\\n  ${name}`))
    if (trial === undefined) continue
    const opensOn = onPage.flatMap(({ links }) => links.flatMap(([each, at]) => (each === name ? at : [])))
    expect({ name, opensOn: [...new Set(opensOn)] }).toEqual({ name, opensOn: [String(trial + 1)] })
  }
}

function expectEverywhere({ texts }: Reports, phrases: string[]) {
  for (const [reporter, text] of Object.entries(texts)) {
    const missing = phrases.filter((each) => !squeezed(text).includes(each))
    expect({ reporter, missing }).toEqual({ reporter, missing: [] })
  }
}

test('with no baseline, every reporter has each cause, its cases and what was left out', async () => {
  const { after, planted } = plant(['strict', 'rate', 'mean', 'strict', 'rate', 'mean'], randomNumbers(1))
  await using project = await createProject({
    ...after,
    'unloadable.eval.ts': `throw new Error('No such prompt')`,
    'hook.eval.ts': numbersEval(1, `afterAll() { throw new Error('Server would not stop') }`),
    'parked.eval.ts': numbersEval(1).replace(`evaluate('numbers'`, `evaluate.skip('on hold'`),
    'elsewhere.eval.ts': numbersEval(1),
  })
  const reports = await reportsOf(project, ['strict', 'rate', 'mean', 'unloadable', 'hook', 'parked'])
  expect(reports.exitCode).toBe(2)
  expectTheSameStory(reports)
  expectPlanted(reports, planted)
  expectEverywhere(reports, [
    'No such prompt',
    'Server would not stop',
    'on hold',
    'only part of the suite ran',
  ])
})

test('against a baseline, every reporter has each case under the rule that it broke', async () => {
  const { before, after, planted } = plant(['gated', 'gated', 'gated', 'gated'], randomNumbers(2))
  await using project = await createProject({ ...before, 'gone.eval.ts': numbersEval(1) })
  expect((await project.cli(['run', '-u'])).exitCode).toBe(0)
  project.write(after)
  project.remove('gone.eval.ts')
  const reports = await reportsOf(project, ['--reporter=csv=out.csv'])
  expect(reports.exitCode).toBe(1)
  expectTheSameStory(reports)
  expectPlanted(reports, planted)
  expectEverywhere(reports, ['the baseline has "numbers" in gone.eval.ts', 'accept it with'])

  const rows = parse<Record<string, string>>(project.read('out.csv'), { bom: true, columns: true })
  const marks = {
    passes: '',
    broken: 'regressed',
    sank: 'regressed',
    edited: 'regressed, edited',
    added: 'new',
    known: 'known failure',
    fixed: 'improved',
  }
  for (const { name, fate } of planted.filter(({ fate }) => fate in marks)) {
    const own = rows.filter((row) => row.case === name && row.rerun === 'false').map((row) => row.marks)
    expect({ fate, own }).toEqual({ fate, own: Array(3).fill(marks[fate]) })
  }
})
