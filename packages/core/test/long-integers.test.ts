import fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  argumentCorrectness,
  contains,
  dataset,
  hasMatchingSpan,
  jsonMatch,
  mrr,
  runEvaluation,
} from '../src'
import { readFrames } from '../src/observe/wire/frames'
import { load } from './support/dataset-files'
import { chat, fileOf, read, request, save, says, span } from './support/trace-files'

// `JSON.parse` gives one number for both of these.
const [EVEN, ODD] = ['9007199254740992', '9007199254740993']
const textOf = (id: unknown): string => `{"id": ${String(id)}}`
const resultOf = (evaluator, output, expected?) => evaluator({ output, expected })

test('integers in JSON text match if, and only if, they are the same', () => {
  const near = fc.bigInt(-3n, 3n)
  fc.assert(
    fc.property(fc.bigInt(-(10n ** 30n), 10n ** 30n), fc.nat(15), near, (large, shift, apart) => {
      const id = large / 10n ** BigInt(shift)
      for (const expected of [textOf(id + apart), { id: id + apart }])
        expect(resultOf(jsonMatch(), textOf(id), expected).score).toBe(Number(apart === 0n))
    }),
    { seed: 1 },
  )
})

test.each([
  [textOf(ODD), { id: Number(EVEN) }, {}, 0],
  [textOf(EVEN), { id: Number(EVEN) }, {}, 1],
  [textOf(EVEN), { id: BigInt(EVEN) }, {}, 1],
  [textOf(ODD), { id: ODD }, {}, 0],
  [textOf(`6${'0'.repeat(23)}`), { id: 6e23 }, {}, 1],
  [textOf(`"a ${ODD}"`), { id: `a ${ODD}` }, {}, 1],
  [textOf(`0.${ODD}`), { id: Number(`0.${ODD}`) }, {}, 1],
  [`{${ODD}: 1}`, { [ODD]: 1 }, {}, 0],
  [textOf(ODD), textOf(EVEN), { compare: { id: { tolerance: 0 } } }, 0],
  [textOf(ODD), textOf(EVEN), { compare: { id: { tolerance: 1 } } }, 1],
  [textOf(ODD), { id: 0.5 }, { compare: { id: { tolerance: 1 } } }, 0],
])('jsonMatch of %s and %o, with %j, is %i', (output, expected, options, score) => {
  expect(resultOf(jsonMatch(options), output, expected).score).toBe(score)
})

test('contains and the ranking scorers tell long ids apart', () => {
  const finds = (value, output): boolean => resultOf(contains(value), output) === true
  const rank = (expected): number =>
    resultOf(mrr({ retrieved: 'output' }), `[${EVEN}, ${ODD}]`, expected).score

  expect([EVEN, ODD].map((id) => finds(Number(EVEN), `Order ${id}.`))).toEqual([true, false])
  expect([EVEN, ODD].map((id) => finds({ id: Number(EVEN) }, textOf(id)))).toEqual([true, false])
  expect([EVEN, ODD].map((id) => finds({ id: BigInt(id) }, textOf(id)))).toEqual([true, true])
  expect([`[${EVEN}]`, `[${ODD}]`, [ODD]].map(rank)).toEqual([1, 1 / 2, 1 / 2])
})

test("a trace's input, chunks, tool calls and attributes keep every digit", async () => {
  const asks = { role: 'assistant', parts: [{ type: 'tool_call', name: 'find', arguments: textOf(ODD) }] }
  const traces = fileOf(
    span(1, 0, { 'input.value': textOf(ODD), 'output.value': 'Found.' }),
    span(2, 1, { 'gen_ai.operation.name': 'retrieval', 'gen_ai.retrieval.documents': `[${textOf(ODD)}]` }),
    span(3, 1, chat([says('user', 'Find it.')], asks)),
  )
  const { cases } = await runEvaluation('e', {
    dataset: dataset('d', { traces }),
    evaluators: [
      argumentCorrectness('find', { id: ODD }, { name: 'same' }),
      argumentCorrectness('find', { id: Number(EVEN) }, { name: 'other' }),
      hasMatchingSpan({ hasAttributes: { 'input.value': { id: Number(EVEN) } } }, { name: 'span' }),
    ],
  })
  const unquoted = JSON.stringify(request(span(1, 0, { 'input.value': 'a', order: 7 }))).replace('"7"', ODD)

  expect(cases[0]).toMatchObject({
    input: { id: ODD },
    runs: [
      {
        chunks: [{ id: ODD }],
        assertions: { same: { value: true }, other: { value: false }, span: { value: false } },
      },
    ],
  })
  expect(await read(save(unquoted))).toMatchObject([{ spans: [{ attributes: { order: ODD } }] }])
})

test("so do a model's reply, a field in a table's cell and a golden's JSON", async () => {
  const table = await load('nested.csv', `request\n"{""id"": ${ODD}}"\n`, {
    columns: { input: 'request.id' },
  })
  const goldens = dataset('d', { goldens: [{ input: textOf(ODD), jsonFields: ['input'] }] })

  expect(readFrames(Buffer.from(textOf(ODD)), 'application/json').events).toEqual([{ id: ODD }])
  expect((await table.load()).cases[0].input).toBe(ODD)
  expect((await goldens.load()).cases[0].input).toEqual({ id: ODD })
})
