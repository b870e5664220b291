import fc from 'fast-check'
import { expect, test } from 'vitest'
import { followRenames, type MeasuredEvaluation, type Measurements } from '../src'
import { formatBaseline, parseConflictedBaseline } from '../src/files/formats'

fc.configureGlobal({ seed: 1 })

/** `cases` is such as `a=1 b=2`: each case's name and contents. */
function evaluation(where: string, cases: string, more = {}): MeasuredEvaluation {
  const [file, name] = where.split(' ')
  const own = cases.split(' ').map((each) => each.split('='))
  return {
    file,
    name,
    cases: own.map(([id, fingerprint]) => ({ id, fingerprint, runs: 1, checks: new Map() })),
    ...more,
  }
}

function followed(
  before: MeasuredEvaluation[],
  after: MeasuredEvaluation[],
  run: Partial<Measurements> = {},
) {
  return followRenames({ evaluations: before }, { evaluations: after, ...run }).evaluations.map(
    ({ file, name, cases }) =>
      `${file} ${name}: ${cases.map(({ id, fingerprint }) => `${id}=${fingerprint}`).join(' ')}`,
  )
}

test.each([
  ['a new name', 'a=1 b=2', 'a=1 c=2', 'a=1 c=2'],
  ['numbered names, with a case put in first', 'n1=1 n2=2', 'n1=0 n2=1 n3=2', 'n2=1 n3=2'],
  ['numbered names, with the first case removed', 'n1=1 n2=2', 'n1=2', 'n1 (as it was)=1 n1=2'],
  ['an edit', 'a=1', 'a=2', 'a=1'],
  ['a copy', 'a=1', 'a=1 b=1', 'a=1'],
  ['two cases that could be meant', 'a=1', 'b=1 c=1', 'a=1'],
  ['two records that could be meant', 'a=1 b=1', 'c=1', 'a=1 b=1'],
])('cases: %s', (_, before, after, expected) => {
  expect(followed([evaluation('f e', before)], [evaluation('f e', after)])).toEqual([`f e: ${expected}`])
})

test.each([{ skipped: ['a'] }, { filtered: true, leftOut: ['a'] }, { filtered: true }])(
  'a copy of a case that did not run (%j) does not take its history',
  (more) => {
    expect(followed([evaluation('f e', 'a=1')], [evaluation('f e', 'b=1', more)])).toEqual(['f e: a=1'])
  },
)

test.each([
  ['variants in a moved file', ['f x', 'f y'], ['g y', 'g x'], ['g x', 'g y']],
  ['one renamed in each of two files', ['f x', 'g y'], ['f p', 'g q'], ['f p', 'g q']],
  ['two renamed at once', ['f x', 'f y'], ['f p', 'f q'], ['f x', 'f y']],
  ['a new variant beside the old', ['f x'], ['f x', 'f y'], ['f x']],
])('evaluations of one dataset: %s', (_, before, after, expected) => {
  const all = (names: string[]) => names.map((each) => evaluation(each, 'a=1 b=2'))
  expect(followed(all(before), all(after))).toEqual(expected.map((each) => `${each}: a=1 b=2`))
})

test.each(['f', 'g'])('a renamed evaluation in %s is followed variant by variant', (file) => {
  const variants = (where: string, name: string, keys: string[]) =>
    keys.map((key) => evaluation(where, 'a=1', { name: `${name} [${key}]` }))
  expect(followed(variants('f', 'old', ['x', 'y']), variants(file, 'new', ['y', 'x']))).toEqual([
    `${file} new [x]: a=1`,
    `${file} new [y]: a=1`,
  ])
})

test('an evaluation is not followed to one with few of its cases, or when a filter may hide it', () => {
  const before = [evaluation('f e', 'a=1 b=2')]
  expect(followed(before, [evaluation('g e', 'a=1 b=3')])).toEqual(['f e: a=1 b=2'])
  expect(followed(before, [evaluation('g e', 'a=1 b=2')], { filtered: true })).toEqual(['f e: a=1 b=2'])
})

test('a conflict gives all that either side has, with any line ending', () => {
  const names = fc.subarray(['a', 'b', 'c', 'd'], { minLength: 1 })
  const lines = (ids: string[]) =>
    formatBaseline({ evaluations: [evaluation('f e', ids.map((id) => `${id}=$1`).join(' '))] }).split('\n')
  fc.assert(
    fc.property(names, names, fc.constantFrom('\n', '\r\n'), (ours, theirs, ending) => {
      const [a, b] = [lines(ours), lines(theirs)]
      const text = [
        ...a.slice(0, 7),
        '<<<<<<< HEAD',
        ...a.slice(7, -5),
        '=======',
        ...b.slice(7, -5),
        '>>>>>>> other',
        ...a.slice(-5),
      ]
      const merged = parseConflictedBaseline(text.join(ending), 'the file', '')
      expect(formatBaseline(merged).split('\n')).toEqual(lines([...new Set([...ours, ...theirs])]))
    }),
  )
})
