import { incrementMetric } from '@evals/core'
import { parse } from 'csv-parse/sync'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { csvReporter } from '../src'
import { evaluated, reportOf, written } from './support'

const csvOf = async (evaluations, context = {}) =>
  (await written(csvReporter(), reportOf(evaluations), context)).join('')
const rowsOf = (csv: string) => parse<Record<string, string>>(csv, { bom: true, columns: true })

test('a row per trial and a column per result, written one by one', async () => {
  const checked = await evaluated(
    [
      { name: 'café 😀', input: 'a, "b"\nc', expected: 'a, "b"\nc', tags: ['x', 'y'], metadata: { n: 1 } },
      { name: 'down', input: -5, expected: -5 },
      { name: 'left out', input: 1, skip: true },
    ],
    {
      repeat: 2,
      task(input, { trial }) {
        if (input === -5 && trial === 1) throw new Error('No route')
        incrementMetric('hops', 2)
        return input
      },
      evaluators: [() => ({ fine: { value: true, reason: 'Looks so' }, gain: -1e-7, tone: 'dry' })],
    },
  )
  const scored = await evaluated([{ input: null }], { evaluators: [() => ({ constructor: 0.5 })] }, 'other')
  const pieces = await written(csvReporter(), reportOf([checked, scored]))
  expect(pieces).toHaveLength(7)
  expect(pieces.join('')).toMatch(/^\ufefffile,evaluation,case,run,rerun,status,.*\r\n/)
  const first = {
    case: 'café 😀',
    status: 'passed',
    rerun: 'false',
    output: 'a, "b"\nc',
    tags: 'x, y',
    metadata: '{"n":1}',
  }
  const results = { 'assertion:fine': 'true', 'score:gain': '-1e-7', 'label:tone': 'dry', 'metric:hops': '2' }
  expect(rowsOf(pieces.join(''))).toMatchObject([
    { ...first, ...results, run: '1', reasons: 'fine: Looks so', 'score:constructor': '' },
    { ...first, run: '2' },
    { case: 'down', output: '-5', status: 'passed', marks: 'flaky' },
    { case: 'down', output: '', status: 'errored', errors: '[task] Error: No route', 'assertion:fine': '' },
    { evaluation: 'other', status: 'scored', input: 'null', 'score:constructor': '0.5' },
  ])
})

test('no text becomes a formula, another cell or another row, whatever the delimiter', async () => {
  const piece = fc.constantFrom(...'=+-@＝ \t\r\n,;|"\'\0\x1b', '\ud800', '\r\n', 'SUM(A1)', '1')
  const texts = fc
    .sample(fc.array(piece, { minLength: 1, maxLength: 5 }), { seed: 1, numRuns: 400 })
    .map((parts) => parts.join(''))
  const evaluation = await evaluated(
    texts.map((text, index) => ({ name: `${text}#${index}`, input: text, tags: [`${text}.`] })),
    { evaluators: [({ output }) => ({ said: { value: output, reason: output } })] },
    '=evil()',
  )
  const csv = await csvOf([evaluation])
  expect(csv.isWellFormed()).toBe(true)
  const rows = rowsOf(csv)
  expect(rows).toHaveLength(texts.length)
  const cells = rows.flatMap((row) => Object.values(row))
  expect(cells.filter((cell) => /^\s*[=+\-@＝]|^\t|[\0\r\x1b]/.test(cell) && !/^-1+$/.test(cell))).toEqual([]) // eslint-disable-line no-control-regex
  expect(csv.replace(/"[^"]*"/g, '')).not.toMatch(/[;|\t]/)
  const plain = texts.flatMap((text, index) =>
    /^[S1,;|"'][ -~\n]*$/.test(text) ? [[rows[index].output, text]] : [],
  )
  expect(plain.length).toBeGreaterThan(20)
  for (const [cell, text] of plain) expect(cell).toBe(text)
})

test('a long cell and a host of result names still fit a spreadsheet', async () => {
  const long = await evaluated([{ input: `start${'\0😀'.repeat(20_000)}end`, expected: 1 }])
  const [{ output }] = rowsOf(await csvOf([long]))
  expect(output.length).toBeLessThan(32_767)
  expect(output).toMatch(/^start.* more characters … .*end$/)

  const cases = Array.from({ length: 205 }, (_, input) => ({ input }))
  const rows = rowsOf(
    await csvOf([await evaluated(cases, { evaluators: [({ input }) => ({ [`s${input}`]: input })] })]),
  )
  expect([rows[199]['score:s199'], rows[199].other_results, rows[204].other_results]).toEqual([
    '199',
    '',
    '{"score:s204":204}',
  ])
})

test("on stdout, a cell's line is no command to a CI system", async () => {
  const evaluation = await evaluated([{ input: 'a\n::error::b', expected: 1 }])
  expect(await csvOf([evaluation], { destination: 'stream' })).not.toMatch(/^::/m)
  expect(rowsOf(await csvOf([evaluation]))[0].output).toBe('a\n::error::b')
})
