import path from 'node:path'
import { build } from 'esbuild'
import { expect, test } from 'vitest'
import { REPOSITORY } from '../support/project'
import { eventually, open } from './shared'

/** Shows the report's own run as if only its first `count` cases of each evaluation had finished. */
const HARNESS = `
import { h, render } from 'preact'
import { createSource } from '../src/html/create-source'
import { RunPage } from './run/run-page'
const { overview, tables } = JSON.parse(document.getElementById('data').textContent)
const app = document.getElementById('app')
const root = app.cloneNode()
app.replaceWith(root)
window.show = ({ count, running, isEmpty, error }) => {
  const source = createSource({
    overview: { ...overview, running, ...(isEmpty && { evaluations: [], variants: [] }) },
    tables: isEmpty ? [] : tables.map(({ entries, cases }) => ({ entries: entries.slice(0, count), read: (index) => cases[index] })),
  })
  if (error) source.overview = () => Promise.reject(new Error(error))
  render(h(RunPage, { source, casePanel: ({ id }) => h('p', { class: 'panel' }, id) }), root)
}`

test('when the run changes the page keeps its place, and an open case waits', async () => {
  const resolveDir = path.join(REPOSITORY, 'packages/reporters/viewer')
  const { outputFiles } = await build({
    stdin: { contents: HARNESS, resolveDir },
    bundle: true,
    write: false,
  })
  await using tab = await open('all')
  const { page, words } = tab
  await page.evaluate(outputFiles[0].text)
  const show = (state: object) => page.evaluate(`show(${JSON.stringify(state)})`)
  const scrollTop = () => page.locator('.scroller').evaluate((element) => element.scrollTop)

  await show({ count: 300, running: true })
  await tab.visit({ evaluation: 'many', case: 'm200' })
  await tab.listed().toContain('m200')
  await page.locator('.scroller').evaluate((element) => element.scrollTo(0, 2800))
  await tab.listed().toContain('m52')
  await show({ count: 900, running: true })
  await eventually(() => words('[aria-label=Filter]')).toContain('All 900')
  expect([await scrollTop(), await words('.case-view h2, .panel')]).toEqual([2800, 'm200 Passedtag200 m200'])

  await show({ isEmpty: true, running: true })
  await eventually(() => words('.case-view')).toMatch(/^m200 Waiting.*its last result.*INPUT 200/)
  expect(await words('h1')).toBe('many Running')
  await show({ count: 20, running: true })
  await eventually(() => words('[aria-label=Filter]')).toContain('All 20')
  await show({ count: 1200 })
  await eventually(() => words('.case-view h2')).toContain('m200 Passed')
  await eventually(scrollTop).toBe(2800)

  await show({ count: 10 })
  await eventually(() => words('.case-view')).toContain('This run does not have this case.')
  await show({ error: 'It was pruned.' })
  await eventually(() => words('[role=alert]')).toBe('It was pruned.')
})
