import { rocAuc } from '@evals/core'
import { expect, test } from 'vitest'
import { createSource, toPageRun } from '../src'
import { evaluated, reportOf } from './support'

const evaluation = ' > demo'
const FIRST_PAGE = { evaluation, offset: 0, limit: 50 }

/** Every case fails, and has a tag, a label, a score and a stray error of its own. */
async function reportWith(count: number) {
  const cases = Array.from({ length: count }, (_, n) => ({ name: `c${n}`, input: n, tags: [`t${n}`] }))
  const evaluators = [({ input }) => ({ ok: false, even: input % 2 === 0, size: input, serial: `s${input}` })]
  const reportEvaluators = [rocAuc({ scoreKey: 'size', positiveFrom: 'assertions', positiveKey: 'even' })]
  const errors = cases.map(() => ({ phase: 'unhandled', message: 'Stray' }))
  return reportOf([await evaluated(cases, { evaluators, reportEvaluators })], { errors })
}

test('the overview does not grow with the cases, and outputs are read only for the rows shown or a search', async () => {
  const [small, large] = [await reportWith(600), await reportWith(2400)]
  const read = new Set<string>()
  for (const { id, runs } of large.evaluations[0].cases) {
    const { output } = runs[0]
    Object.defineProperty(runs[0], 'output', { get: () => (read.add(id), output) })
  }
  const source = createSource(toPageRun(large))
  const sizeOf = (value) => JSON.stringify(value).length

  expect(sizeOf(await source.overview())).toBeLessThan(sizeOf(toPageRun(small).overview) * 1.1)
  const page = await source.rows({ evaluation, sort: '-score:size', offset: 1, limit: 2, locate: 'c0' })
  expect(page).toMatchObject({ total: 2400, position: 2399, counts: { '': 2400, failed: 2400 } })
  expect([...read]).toEqual(['c2398', 'c2397'])
})

test('a search that narrows, widens or is asked again finds what a fresh one does', async () => {
  const run = toPageRun(await reportWith(30))
  const source = createSource(run)
  for (const [search, total] of [
    ['c1', 11],
    ['c12', 1],
    ['c12', 1],
    ['c', 30],
    ['c2 "t2"', 11],
    ['c3', 1],
    ['"', 0],
    ['', 30],
  ] as const)
    expect([search, (await source.rows({ ...FIRST_PAGE, search })).total]).toEqual([search, total])
})

test('a query that makes no sense selects nothing, and numbers out of range are brought within it', async () => {
  const source = createSource(toPageRun(await reportWith(600)))
  for (const wrong of [
    { evaluation: 'other' },
    { show: 'constructor' },
    { cause: 'x' },
    { tag: '__proto__' },
  ])
    expect((await source.rows({ ...FIRST_PAGE, ...wrong })).rows).toEqual([])
  const { offset, rows } = await source.rows({
    evaluation,
    offset: NaN,
    limit: Infinity,
    sort: 'score:toString',
  })
  expect([offset, rows.length]).toEqual([0, 500])
  expect(await source.case({ evaluation, id: 'absent' })).toBeNull()
})
