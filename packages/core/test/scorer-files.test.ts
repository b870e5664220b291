import { readFileSync } from 'node:fs'
import { createOpenAI } from '@ai-sdk/openai'
import { Ajv } from 'ajv'
import { expect, test } from 'vitest'
import * as evals from '../src'
import { sourceOf } from '../src/score/sources'
import { at, errorOf } from './support/dataset-files'

const save = (name, evaluators) =>
  evals.saveDataset(evals.dataset('d', { cases: [{ input: 'q' }], evaluators }), at(name))

test('the scorers are saved, fit the schema, and load as they were', async () => {
  const evaluators = [
    evals.jsonMatch(),
    evals.jsonMatch({
      ignore: ['id'],
      anyOrder: ['a'],
      compare: { unitPrice: { tolerance: 1 }, '*': 'ignoreCase' },
    }),
    evals.recallAtK(5),
    evals.precisionAtK(3, { name: 'top 3', threshold: 0.5 }),
    evals.mrr({ retrieved: 'output.hits' }),
    evals.ndcg(10, { relevant: 'metadata.grades' }),
    evals.semanticSimilarity({ model: 'openai:m' }),
    evals.semanticSimilarity({ model: 'ollama:m', threshold: 0.8, modelSettings: { dimensions: 8 } }),
    evals.taskCompletion({ task: 'Book it.', model: 'openai:m' }),
    evals.piiLeakage({ allow: 'names' }),
    evals.toxicity({ threshold: 0.1 }),
  ]
  const json = (name) => JSON.parse(readFileSync(at(name), 'utf8'))

  for (const name of ['all.yaml', 'all.json']) {
    await save(name, evaluators)
    expect((await evals.loadDataset(at(name))).evaluators.map(sourceOf)).toEqual(evaluators.map(sourceOf))
  }
  const fits = new Ajv({ strict: false }).compile(json('all_schema.json'))
  expect(fits(json('all.json'))).toBe(true)
  expect(fits({ cases: [], evaluators: ['RecallAtK'] })).toBe(false)
})

test.each([
  ['a comparer', evals.jsonMatch({ compare: { a: () => true } })],
  ['a source of ids', evals.mrr({ relevant: () => ['a'] })],
  ['an embedding function', evals.semanticSimilarity({ model: () => [] })],
  [
    'a model of the AI SDK',
    evals.semanticSimilarity({ model: createOpenAI({ apiKey: 'k' }).embedding('m') }),
  ],
])('%s, which is code, is not saved', async (_, evaluator) => {
  for (const name of ['code.yaml', 'code.json'])
    await expect(save(name, [evaluator])).rejects.toThrow(/cannot be saved/)
})

test.each([
  ['Ndcg', 'it needs "k"'],
  ['RecallAtK: five', 'must be a whole number'],
  ['SemanticSimilarity', 'it needs "model"'],
  ['JsonMatch: { ignore: id }', 'must be an array of paths'],
])('"%s" in a file is refused', async (line, message) => {
  expect(await errorOf('bad.yaml', `cases: [{ inputs: q }]\nevaluators:\n  - ${line}`)).toContain(message)
})
