import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { createProject, PRELUDE } from '../support/project'
import { eventually, openAt } from './shared'

const FILE = `${PRELUDE}
const cases = [['hi', 'en'], ['bye', 'en'], ['na', '<i>de|']].map(([name, language]) => ({ name, input: name, metadata: { language } }))
function judge({ prompt }) {
  if (prompt.includes('na!')) throw new Error('The judge is down')
  const isLoudFirst = /<first_output-\\w+>\\n.*!/.test(prompt)
  return { winner: isLoudFirst ? 'first' : 'second', reason: isLoudFirst ? '<b>Louder</b>' : 'Quieter' }
}
evaluate('greets', {
  dataset: dataset('greetings', { cases }),
  variants: { calm: '.', loud: '!' },
  repeat: 2,
  task: (input, { variant, trial }) => input + variant + trial,
  evaluators: [function english({ metadata }) { return metadata.language === 'en' }],
  slices: ['language'],
  threshold: 0.5,
  comparisons: [evals.pairwise('Is louder', { model: judge })],
})`

test('the terminal, Markdown, JUnit and the page show slices and pairs', async () => {
  await using project = await createProject({ 'a.eval.ts': FILE })
  const { stdout } = await project.cli(
    ['run', '--reporter=html', '--reporter=markdown=r.md', '--reporter=junit=r.xml'],
    {
      env: { COLUMNS: '200' },
    },
  )

  expect(stdout).toMatch(
    /language: <i>de\| +│ +0\.0% │ 0 of 2 │ +1 │ +0\.0% to 79\.3% │\n.*\n│ language: en +│ +100\.0%/,
  )
  const finding =
    'loud is not clearly better or worse than calm: 2 won, 0 lost, 0 tied, 1 not judged, p = 0.5.'
  expect(stdout).toContain(`${finding} The order changed the answer in 0 of 4 pairs.`)
  expect(project.read('r.md')).toContain('| `language: <i>de\\|` | 0.0% | 0 of 2 | 1 | 0.0% to 79.3% |')
  expect(project.read('r.md')).toContain('2 won, 0 lost')
  // The judge's failure is the one red test: the case's own failure is within the threshold.
  expect(project.read('r.xml').match(/<(?:error|failure) message="[^"]*/g)).toEqual([
    '<error message="pairwise failed on 2 of 6 pairs.',
  ])

  await using tab = await openAt(pathToFileURL(project.at('evals-report.html')).href)
  const { page, texts } = tab
  await page.getByRole('link', { name: 'language: <i>de|' }).last().click()
  await eventually(() => texts('a.row b')).toEqual(['na'])
  await page.locator('a.row').click()
  await eventually(() => texts('.error-box')).toEqual([expect.stringContaining('The judge is down')])
  await page.getByRole('link', { name: 'Slices', exact: true }).click()
  await eventually(() => texts('.slices tbody th a')).toEqual(['language: <i>de|', 'language: en'])
  expect(await tab.violations()).toEqual([])

  await page.evaluate(`location.hash = 'evaluation=a.eval.ts > greets [loud]&show=won&case=bye&trial=2'`)
  await eventually(() => texts('a.row b')).toEqual(['hi', 'bye'])
  await eventually(() => texts('.columns .text')).toEqual(['bye.1', 'bye!1', 'Quieter', '<b>Louder</b>'])
  expect(await tab.violations()).toEqual([])
})
