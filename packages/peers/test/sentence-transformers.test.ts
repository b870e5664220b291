import { fileURLToPath } from 'node:url'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { createProject, PRELUDE } from '../../cli/test/support/project'
import { MINILM, startLlama, type LlamaServer } from './llama/server'
import { condaPython } from './support/install'
import { installerEnv, run } from './support/run'

// The two sides share the weights and nothing else. Ours go through llama.cpp's tokenizer and arithmetic,
// and Python's through those of Hugging Face and PyTorch.
const PAIRS = [
  ['Returns are free for 30 days.', 'Returns are free for 30 days.'],
  ['You can send it back within a month at no cost.', 'Returns are free for 30 days.'],
  ['Returns are not free.', 'Returns are free.'],
  ['The quarterly report is due on Friday.', 'My cat sleeps on the radiator.'],
  ['PARIS', 'The capital of France'],
  ['Un café crème, s’il vous plaît.', 'A coffee with milk, please.'],
  ['東京は日本の首都です。', 'Tokyo is the capital of Japan.'],
  ['Line one.\n\n\t"Line" two: $4.50', 'antidisestablishmentarianism'],
  ['We ship on weekdays, and never on holidays. '.repeat(15), 'When do you deliver?'],
]
const PACKAGES = ['sentence-transformers=5.3.0', 'pytorch-cpu=2.14.1']

let server: LlamaServer, cosines: number[]
beforeAll(async () => {
  const python = await condaPython('sentence-transformers', PACKAGES)
  const program = fileURLToPath(new URL('../programs/sentence_transformers_peer.py', import.meta.url))
  // It downloads the model, as an installer would.
  const options = { env: installerEnv(), input: JSON.stringify(PAIRS) }
  cosines = JSON.parse(await run(python, [program, ...MINILM.weights], options))
  server = await startLlama({ serving: MINILM })
})
afterAll(() => server?.stop())

test.each([
  ['a named model', `'openai:${MINILM.alias}'`],
  ['a model of the AI SDK', `createOpenAI({ apiKey: 'none' }).embedding('${MINILM.alias}')`],
])('semanticSimilarity with %s gives the cosines of sentence-transformers, and replays', async (_, model) => {
  const cases = PAIRS.map(([input, expected]) => ({ input, expected }))
  await using project = await createProject(
    {
      'a.eval.ts': `${PRELUDE}
        import { createOpenAI } from '@ai-sdk/openai'
        evaluate('e', {
          dataset: dataset('pairs', { cases: ${JSON.stringify(cases)} }),
          task: (text) => text,
          evaluators: [evals.semanticSimilarity({ model: ${model} })],
        })`,
    },
    { packages: ['@ai-sdk/openai'] },
  )
  const env = { OPENAI_BASE_URL: `${server.url}/v1` }
  const scoresOf = ({ runs }) => runs.map(({ scores }) => scores.semanticSimilarity?.value)

  const live = await project.run(['--cache'], { env })
  const replay = await project.run(['--replay'], { env })

  const gaps = cosines.map((cosine, index) => Math.abs(cosine - scoresOf(live)[index]))
  expect(gaps).toHaveLength(PAIRS.length)
  expect(Math.max(...gaps), live.output).toBeLessThan(0.001)
  expect(live.runs[0].usage.judges).toMatchObject({ requests: 1, inputTokens: 18 })
  expect(scoresOf(replay)).toEqual(scoresOf(live))
  expect(replay.report.calls).toEqual({ live: 0, replayed: PAIRS.length })
})
