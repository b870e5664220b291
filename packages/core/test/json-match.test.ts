import fc from 'fast-check'
import { expect, test } from 'vitest'
import { closeTo, jsonMatch } from '../src'

const resultOf = (output, expected, options = {}) => jsonMatch(options)({ output, expected } as never)
class Person {
  name = 'Ada'
}
const item = (sku, price) => ({ sku, price })

test.each([
  [{ a: 1, b: { c: [2, 3] } }, { b: { c: [2, 3] }, a: 1 }, {}, 1],
  [{ a: 1, b: { c: [2, 4] } }, { a: 1, b: { c: [2, 3] } }, {}, 2 / 3],
  [{ a: 1 }, { a: 1, b: { c: 2, d: 3 } }, {}, 1 / 3],
  [{ a: 1, b: { c: 2, d: 3 } }, { a: 1 }, {}, 1 / 3],
  [{ a: 1, b: 'x' }, { a: 1, b: { c: 2, d: 3 } }, {}, 1 / 3],
  [{ a: '1' }, { a: 1 }, {}, 0],
  [{ a: undefined }, { a: null }, {}, 0],
  [{ 0: 'x' }, ['x'], {}, 0],
  [{ 'a.b': 1 }, { a: { b: 1 } }, {}, 0],
  [{ a: [] }, { a: {} }, {}, 0],
  [[], [], {}, 1],
  [{ id: 1 }, {}, { ignore: ['id'] }, 1],
  [{ a: 1 }, {}, {}, 0],
  [null, {}, {}, 0],
  ['', {}, {}, 0],
  [Promise.resolve(), {}, {}, 0],
  ['{"a": 1', { a: 1 }, {}, 0],
  [' {"a": 1, "b": 2}', '{"b": 2, "a": 0}', {}, 1 / 2],
  [JSON.parse('{"__proto__": 1, "$type": 2}'), { $type: 2 }, {}, 1 / 2],
  [{ at: new Date(0), by: new Person() }, { at: new Date(1), by: { name: 'Ada' } }, {}, 1 / 2],
  [{ id: 1, a: 1, of: { id: 1 } }, { a: 1, of: { id: 2 } }, { ignore: ['id'] }, 1 / 2],
  [[item('a', 1)], [item('a', 2)], { ignore: ['*.price'] }, 1],
  [{ all: [item('a', 1)] }, { all: [item('a', 2)] }, { ignore: ['all[].price'] }, 1],
  [{ a: [1, 2], b: [1, 2] }, { a: [2, 1], b: [2, 1] }, { anyOrder: ['a'] }, 1 / 2],
  [[1, 1, 1], [1, 2], { anyOrder: true }, 1 / 3],
  [[], [1, 2], { anyOrder: true }, 0],
  [[1, 2], [], { anyOrder: true }, 0],
  [[item('b', 9), item('a', 1)], [item('a', 1), item('b', 2)], { anyOrder: true }, 3 / 4],
  // To pair the two 2s would leave 1 and 3.
  [[2, 1], [2, 3], { anyOrder: true, compare: { '*': { tolerance: 1 } } }, 1],
  [{ a: 0.1 + 0.2, b: '1' }, { a: 0.2, b: 1 }, { compare: { '*': { tolerance: 0.1 } } }, 1 / 2],
  [
    { a: 'ADA', b: 'abcd' },
    { a: 'Ada', b: 'abcx' },
    { compare: { a: 'ignoreCase', b: 'similarity' } },
    7 / 8,
  ],
  [
    { a: [1, 2, 3], b: 1 },
    { a: [4], b: 2 },
    { compare: { a: (got, wanted) => got.length > wanted.length } },
    1 / 2,
  ],
  [{}, { a: 1 }, { compare: { a: () => true } }, 0],
])('%j against %j, with %j, scores %f', (output, expected, options, score) => {
  expect(resultOf(output, expected, options).score).toBe(score)
})

test('the reason names the wrong paths', () => {
  expect(
    resultOf({ a: 1, b: [{ c: 'x' }], e: true }, { a: 1, b: [{ c: 'y' }], d: null }, { threshold: 1 }),
  ).toEqual({
    score: 1 / 4,
    pass: false,
    reason: [
      '1 of 4 fields match.',
      "- b.0.c: expected 'y', got 'x'",
      '- d: expected null, but it is missing',
      '- e: not expected, got true',
    ].join('\n'),
  })
})

test.each([
  [undefined, {}, '"expected" is undefined'],
  ['Paris', {}, 'an object or a list'],
  ['{"a": ', {}, 'an object or a list'],
  [{ a: 1 }, { ignore: ['*'] }, '"ignore" covers all'],
  [{ a: 1 }, { compare: { a: async () => false } }, 'the comparer of "a" returned Promise'],
  [{ a: 1 }, { compare: { a: () => 2 } }, 'returned 2'],
  [{ a: 1 }, { compare: { a: closeTo() } }, '"compare" must be'],
  [{ a: 1 }, { compare: { a: 'fuzzy' } }, '"compare" must be'],
])('expecting %j, with %j, is an error', (expected, options, message) => {
  expect(() => resultOf({ a: 1 }, expected, options)).toThrow(message)
})

test('only equal values score 1, and with anyOrder no order changes the score', () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(1, 2, null),
      fc.array(tie('value'), { maxLength: 4 }),
      fc.dictionary(fc.constantFrom('a', 'b', 'c'), tie('value')),
    ),
  }))
  const list = fc.array(value, { maxLength: 4 })
  const inAnyOrder = (a, b) => resultOf(a, b, { anyOrder: true }).score

  fc.assert(
    fc.property(list, list, (a, b) => {
      expect(resultOf(a, a).score).toBe(1)
      if (resultOf(a, b).score === 1) expect(a).toEqual(b)
      expect(inAnyOrder(a.toReversed(), a)).toBe(1)
      expect([inAnyOrder(a.toReversed(), b), inAnyOrder(b, a)]).toEqual(Array(2).fill(inAnyOrder(a, b)))
    }),
    { seed: 1, numRuns: 300 },
  )
})
