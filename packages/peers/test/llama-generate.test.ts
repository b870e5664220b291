import { afterAll, beforeAll, expect, test } from 'vitest'
import { goldenClient } from '../../cli/src/public/goldens'
import { createProject, PRELUDE } from '../../cli/test/support/project'
import { MODEL, startLlama, type LlamaServer } from './llama/server'

// A model this small shows that the protocol works. Nothing here says that its goldens are good.
let server: LlamaServer
// With a penalty for repeating, it would not use the source's words.
const sampling = { temp: 0, 'n-predict': 90 }
beforeAll(async () => void (server = await startLlama({ sampling })))
afterAll(() => server.stop())

const DOCUMENTS = {
  'docs/france.md': 'The capital of France is Paris.',
  'docs/returns.md': 'You can return an item within 30 days.',
  'docs/hours.md': 'The shop opens at nine in the morning.',
}

async function generate(...args: string[]) {
  await using project = await createProject({
    ...DOCUMENTS,
    '.env': `OPENAI_BASE_URL=${server.url}/v1`,
    'evals.config.ts': `export default { judge: 'openai:${MODEL}', timeout: '5m', concurrency: 1 }`,
    'a.eval.ts': `${PRELUDE}
      evaluate('e', { dataset: dataset('faq', { goldens: 'faq' }), task: () => '', evaluators: [({ expected }) => !!expected] })`,
  })
  const { exitCode, stdout, output } = await project.cli(['goldens', 'generate', 'faq', '--json', ...args])
  expect(exitCode, output).toBe(0)
  const goldens = await goldenClient({ dir: project.at('datasets') })
    .dataset('faq')
    .listGoldens()
  const before = await project.run()
  await project.cli(['goldens', 'approve', 'faq', '--all'])
  const after = await project.run()

  expect(before.output).toContain('none is finalized')
  expect([before.exitCode, after.exitCode, after.runs.length]).toEqual([2, 0, goldens.length])
  expect(JSON.parse(stdout)).toMatchObject({ status: 'complete', added: goldens.length })
  expect(JSON.parse(stdout).spending.tokens).toBeGreaterThan(0)
  return goldens
}

test('it writes goldens from documents, which run once they are approved', async () => {
  const goldens = await generate('--count', '1', '--from', 'docs/*.md')

  expect(goldens).toMatchObject([{ context: [DOCUMENTS[goldens[0]!.sourceFile!]], finalized: false }])
})

test('it writes a golden from a description', async () => {
  expect(
    await generate('--count', '1', '--about', 'An assistant that answers questions about tea.'),
  ).toHaveLength(1)
})
