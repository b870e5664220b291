import { createOpenAI } from '@ai-sdk/openai'
import { expect, test } from 'vitest'
import { createTestServer } from '../../cli/test/support/server'
import { semanticSimilarity } from '../src'
import { oneTrial } from './support/one-trial'

const trialOf = (model, output: unknown = 'out', testCase: object = { expected: 'wanted' }, options = {}) =>
  oneTrial(semanticSimilarity({ model, ...options }), testCase, () => output)
const never = () => expect.unreachable()

test.each([
  [[3, 4], [4, 3], 0.96, true],
  [[0.1, 0.2, 0.3], [0.1, 0.2, 0.3], 1, true],
  [Float32Array.of(1, 0), [-2, 0], -1, false],
  [[1e-200, 0], [1e200, 1e200], 0.707106781187, false],
])('%j and %j have a cosine of %f', async (a, b, cosine, passes) => {
  const { scores, assertions } = await trialOf(() => [a, b], 'out', { expected: 7 }, { threshold: 0.96 })

  expect([scores.semanticSimilarity.value, assertions.semanticSimilarity.value]).toEqual([cosine, passes])
})

test('a score below the threshold gives both as the reason', async () => {
  const vectors = [Float32Array.of(3, 4), Float32Array.of(4, 3)]
  const { assertions } = await trialOf(() => vectors, 'out', { expected: 7 }, { threshold: 0.9601 })

  expect(assertions.semanticSimilarity.reason).toBe('The score, 0.9600, is below the threshold of 0.9601.')
})

test.each([
  ['[[0, 0], [0, 0]]', 'a vector of zeros'],
  ['[[1, 2], [1, 2, 3]]', 'different lengths'],
  ['[[1, null], [1, 2]]', 'finite numbers'],
  ['[[], []]', 'two or more'],
  ['[[3], [5]]', 'two or more'],
  ['[0.6, 0.8]', 'not a list of two or more'],
  ['[[1, 2]]', 'not a list of 2 vectors'],
])('the reply %s is an error', async (reply, message) => {
  const { scores, errors } = await trialOf(() => JSON.parse(reply))

  expect([scores, errors[0].message]).toEqual([{}, expect.stringContaining(message)])
})

test('an empty output scores 0, and what cannot be compared is an error, with no call', async () => {
  expect((await trialOf(never, ' ')).scores.semanticSimilarity.value).toBe(0)
  expect((await trialOf(never, '', { expected: '' })).errors[0].message).toContain('"expected" is \'\'')
  expect((await trialOf(never, 'a', {})).errors[0].message).toContain('"expected" is undefined')
  expect((await trialOf(never, { text: 'a' })).errors[0].message).toContain('the output is an object')
})

test.each([[undefined], ['anthropic:claude'], ['minilm'], [createOpenAI({ apiKey: 'k' })('gpt-4o')]])(
  'what is no embedding model is refused: %#',
  (model) => {
    expect(() => semanticSimilarity({ model } as never)).toThrow('"model" must be an embedding model')
  },
)

test('a named model and one of the AI SDK are counted, priced, and tried again when busy or down', async () => {
  const statuses = [429, 503]
  await using server = await createTestServer(({ body }, response) => {
    const status = statuses.shift()
    if (status) return response.writeHead(status, { 'retry-after': '0' }).end('{}')
    const data = body.input.map((text, index) => ({ index, embedding: text === 'out' ? [3, 4] : [4, 3] }))
    return { object: 'list', model: body.model, data, usage: { prompt_tokens: 1000, total_tokens: 1000 } }
  })
  const [name, baseURL] = ['text-embedding-3-small', `${server.url}/v1`]
  const ofSdk = createOpenAI({ baseURL, apiKey: 'k' }).embedding(name)
  const takesOne = Object.create(ofSdk, { maxEmbeddingsPerCall: { value: 1 } })
  const hosted = { model: `openai:${name}`, baseURL }

  for (const [model, requests] of [
    [hosted, 1],
    [ofSdk, 1],
    [takesOne, 2],
  ]) {
    const { scores, usage, errors } = await trialOf(
      model,
      'out',
      { expected: 'a' },
      { modelSettings: { dimensions: 2 } },
    )

    expect([errors, scores.semanticSimilarity.value]).toEqual([[], 0.96])
    expect(usage.judges).toMatchObject({ requests, inputTokens: 1000 * requests })
    expect(usage.judges.cost).toBeCloseTo(0.00002 * requests, 10)
  }
  expect(server.requests[2].body).toEqual({
    model: name,
    input: ['out', 'a'],
    encoding_format: 'float',
    dimensions: 2,
  })
})
