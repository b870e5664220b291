import { expect, test } from 'vitest'
import { createProject, PRELUDE } from './support/project'
import { createTestServer } from './support/server'

const FILES = {
  'search.yaml': `
cases:
  - { inputs: returns, expected_output: Send it back., metadata: { sources: [7] } }
evaluators:
  - Mrr: { relevant: metadata.sources, threshold: 0.5 }
  - SemanticSimilarity: openai:text-embedding-3-small`,
  'a.eval.ts': `${PRELUDE}
evaluate('search', {
  dataset: dataset('search', { file: 'search.yaml' }),
  task() {
    evals.recordRetrieval([{ id: 3, text: 'We ship.' }, { id: '7', text: process.env.ADMIN_PASSWORD ?? 'Returns.' }])
    return 'Return it.'
  },
  evaluators: [function whole({ chunks }) { return chunks[0].id + chunks[0].text }],
})`,
}

test('embeddings replay unless they were unusable, and a rescore has the chunks', async () => {
  const vectors = [
    [0, 0],
    [3, 4],
  ]
  await using server = await createTestServer(({ body }) => ({
    object: 'list',
    model: body.model,
    data: [
      { index: 1, embedding: [4, 3] },
      { index: 0, embedding: vectors.shift() },
    ],
    usage: { prompt_tokens: 8, total_tokens: 8 },
  }))
  await using project = await createProject(FILES)
  const env = { OPENAI_BASE_URL: `${server.url}/v1` }
  const results = {
    scores: { mrr: { value: 0.5 }, semanticSimilarity: { value: 0.96 } },
    labels: { whole: { value: '3We ship.' } },
  }
  const rescore = async () =>
    JSON.parse((await project.cli(['rescore', '--replay', '--reporter=json'], { env })).stdout).evaluations[0]
      .cases[0].runs[0]

  expect((await project.run(['--cache'], { env })).output).toContain('a vector of zeros')
  expect(await project.run(['--cache'], { env })).toMatchObject({ exitCode: 0, runs: [results] })
  expect(await rescore()).toMatchObject({ ...results, calls: { live: 0, replayed: 1 } })
  expect(server.requests).toHaveLength(2)

  // The rest needs no embeddings, and so no SDK.
  project.write({ 'search.yaml': FILES['search.yaml'].replace(/\n.*SemanticSimilarity.*/, '') })
  const { report } = await project.run(['--replay'], {
    env: { ...env, ADMIN_PASSWORD: 'correct-horse-battery' },
  })
  expect(JSON.stringify(report)).not.toContain('correct-horse')
  expect((await rescore()).errors[0].message).toContain('A secret in "chunks" was masked')
})
