import { describe, expect, test } from 'vitest'
import * as evals from '../src'
import { oneTrial, valuesOf } from './support/one-trial'

const { mrr, ndcg, precisionAtK, recallAtK, recordRetrieval } = evals
const retrieving = (chunks) => () => (recordRetrieval(chunks), 'An answer.')
const withIds = (...ids) => ids.map((id) => ({ id, text: `The text of ${id}` }))
const ALL = [recallAtK(3), precisionAtK(3), mrr(), ndcg(3)]
const gain = (grade, rank) => grade / Math.log2(rank + 1)

test.each([
  ['a list', ['b', 'd'], withIds('a', 'b', 'c', 'd'), [1 / 2, 1 / 3, 1 / 2, gain(1, 2) / (1 + gain(1, 2))]],
  [
    'grades, of which the ideal order uses all',
    { a: 1, b: 0, c: 2, x: 3, y: -1, z: 1 },
    withIds('a', 'y', 'c', 'b'),
    [2 / 4, 2 / 3, 1, (1 + gain(2, 3)) / (3 + gain(2, 2) + gain(1, 3))],
  ],
  ['fewer than k', ['a'], withIds('a'), [1, 1 / 3, 1, 1]],
  ['a hit beyond k', ['d'], withIds('a', 'b', 'c', 'd'), [0, 0, 1 / 4, 0]],
  ['repeats on both sides', ['a', 'a', 'b'], withIds('a', 'a', 'a'), [1 / 2, 1 / 3, 1, 1 / (1 + gain(1, 2))]],
  ['numbers on one side', ['0', 2], withIds(0, '2'), [1, 2 / 3, 1, 1]],
  ['JSON text', '{"a": 2}', withIds('a'), [1, 1 / 3, 1, 1]],
  ['a Map', new Map([[1, 2]]), withIds(1n), [1, 1 / 3, 1, 1]],
  ['plain strings as ids', new Set(['a']), ['b', 'a'], [1, 1 / 3, 1 / 2, gain(1, 2)]],
  ['plain strings as text', ['We ship.'], ['We ship.'], [1, 1 / 3, 1, 1]],
  ['an id that objects inherit', { a: 1 }, withIds('constructor'), [0, 0, 0, 0]],
  ['nothing retrieved', ['a'], [], [0, 0, 0, 0]],
  [
    'scores, which leave the order alone',
    ['far'],
    [
      { id: 'near', score: 0.1 },
      { id: 'far', score: 9 },
    ],
    [1, 1 / 3, 1 / 2, gain(1, 2)],
  ],
])('%s', async (_, expected, chunks, figures) => {
  const { scores, errors } = await oneTrial(ALL, { expected }, retrieving(chunks))

  expect(errors).toEqual([])
  expect(Object.keys(scores)).toEqual(['recallAtK', 'precisionAtK', 'mrr', 'ndcg'])
  expect(Object.values(valuesOf(scores))).toEqual(figures.map((figure) => expect.closeTo(figure, 12)))
})

test.each([
  [undefined, retrieving(['a']), '"expected" is undefined'],
  ['Paris', retrieving(['Paris']), "{ relevant: 'metadata.sources' }"],
  [{ a: 'high' }, retrieving(['a']), 'a map from id to grade'],
  [['a', null], retrieving(['a']), 'a map from id to grade'],
  [[], retrieving([]), 'at least one relevant id'],
  [{ a: 0 }, retrieving(['a']), 'at least one relevant id'],
  [['a'], () => ['a'], 'Call recordRetrieval'],
  [['a'], retrieving(['Some prose.']), 'an id for each chunk'],
])('expecting %j is an error that says what to add', async (expected, task, advice) => {
  const { scores, errors } = await oneTrial(ALL, expected === undefined ? {} : { expected }, task)

  expect(scores).toEqual({})
  expect(errors.map(({ message }) => message)).toEqual(ALL.map(() => expect.stringContaining(advice)))
})

test('options point elsewhere, and a threshold asserts', async () => {
  const { scores, assertions, errors } = await oneTrial(
    [
      recallAtK(2, { relevant: 'metadata.sources', retrieved: 'output.hits', threshold: 0.6 }),
      mrr({ relevant: ({ metadata }) => metadata.sources, retrieved: () => [9] }),
      ndcg(2, { relevant: 'metadata.sources', retrieved: 'output.hit' }),
    ],
    { expected: 'Paris', metadata: { sources: ['a', 'b'] } },
    () => ({ hits: [{ id: 'x' }, 'b', 'a'] }),
  )

  expect(scores).toEqual({
    recallAtK: { value: 0.5, reason: "Relevant at rank 2 of 2. Missed: 'a'.", version: 'k=2' },
    mrr: { value: 0, reason: "None is relevant: '9'. Missed: 'a', 'b'." },
  })
  expect(valuesOf(assertions)).toEqual({ recallAtK: false })
  expect(errors[0].message).toContain('"output.hit" is undefined')
  expect(() => recallAtK(0)).toThrow('The k of recallAtK() must be a whole number, 1 or more')
  expect(() => mrr({ relevant: 'sources' })).toThrow('starts with input')
})

describe('chunks', () => {
  const GOLDEN = { input: 'q', actualOutput: 'A.', expectedOutput: '["kept"]', retrievalContext: ['kept'] }
  const judge = () => ({ verdicts: [{ number: 1, item: 'A', reason: '', verdict: 'yes' }] })
  async function onGolden(task, golden: object = GOLDEN, options = {}) {
    const report = await evals.runEvaluation('e', {
      dataset: evals.dataset('d', { goldens: [golden] }),
      evaluators: [mrr(), evals.faithfulness({ model: judge })],
      task,
      ...options,
    })
    const { scores, errors } = report.cases[0].runs[0]
    return {
      ...valuesOf(scores),
      ...Object.fromEntries(errors.map((each) => [each.evaluator, each.message])),
    }
  }

  test('evaluators get them whole, and the report has their text once', async () => {
    let seen
    const trial = await oneTrial(
      ({ retrieval, chunks }) => !!(seen = { retrieval, chunks }),
      {},
      () => [[{ id: 1, text: 'One', score: 0, url: 'u' }], ['Two']].forEach(recordRetrieval),
    )

    expect(seen).toEqual({
      retrieval: ['One', 'Two'],
      chunks: [{ id: '1', text: 'One', score: 0 }, { text: 'Two' }],
    })
    expect([trial.retrieval, trial.chunks]).toEqual([
      ['One', 'Two'],
      [{ id: '1', score: 0 }, {}],
    ])
  })

  test("a golden's stored chunks are not taken for the task's", async () => {
    expect(await onGolden(undefined)).toEqual({ mrr: 1, faithfulness: 1 })
    expect(await onGolden(() => 'A.')).toEqual({
      mrr: expect.stringContaining('Call recordRetrieval'),
      faithfulness: expect.stringContaining('those of its stored output'),
    })
    expect(await onGolden(retrieving([{ id: 'other' }]))).toEqual({
      mrr: 0,
      faithfulness: expect.stringContaining('a chunk has no text'),
    })
  })

  test("a judge takes a golden's chunks if they come with no output, or if it is told to", async () => {
    const prepareContext = ({ golden }) => ({ retrieval: golden.retrievalContext })

    expect((await onGolden(() => 'A.', { ...GOLDEN, actualOutput: null })).faithfulness).toBe(1)
    expect((await onGolden(() => 'A.', GOLDEN, { prepareContext })).faithfulness).toBe(1)
  })

  test.each([[7], [null], [{ pageContent: 'x' }], [{ id: '' }], [{ id: {} }], [{ id: 'a', score: NaN }]])(
    '%j is refused',
    async (chunk) => {
      const { errors } = await oneTrial(mrr(), { expected: ['a'] }, retrieving(['a', chunk]))

      expect(errors[0].message).toMatch(/^Chunk 2 of recordRetrieval\(\) is /)
    },
  )
})
