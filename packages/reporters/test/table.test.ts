import { dataset, equalsExpected, incrementMetric, runEvaluation } from '@evals/core'
import fc from 'fast-check'
import stringWidth from 'string-width'
import { expect, test } from 'vitest'
import { renderTable } from '../src'
import { formatDuration, formatFloat, formatNumber } from '../src/text/numbers'

const evaluated = (cases, options = {}) =>
  runEvaluation('demo', {
    dataset: dataset('d', { cases }),
    task: (input) => input,
    evaluators: [equalsExpected()],
    ...options,
  })

test('the table, its failures and its verdict', async () => {
  const report = await evaluated(
    [
      { name: 'same', input: 'abc', expected: 'abc' },
      { input: { city: 'Rome', tags: ['a'] }, expected: { city: 'Roma', tags: ['a'] } },
    ],
    {
      task: (input) => (incrementMetric('tokens', 1200), input),
      evaluators: [
        equalsExpected(),
        ({ output }) => ({ size: { value: output.length ?? 0.5, reason: 'counted' }, kind: typeof output }),
      ],
    },
  )
  expect(
    `\n${renderTable(report, { includeDurations: false, includeReasons: true, includeExpectedOutput: true, width: 100 })}`,
  ).toMatchInlineSnapshot(`
    "
                                         Evaluation Summary: demo
    ┏━━━━━━━━━━┳━━━━━━━━━━━━━━━━┳━━━━━━━━━━━━━━━━┳━━━━━━━━━━━━━━━━┳━━━━━━━━━━━━━━━━┳━━━━━━━━━━━━━━━━━┓
    ┃ Case ID  ┃ Expected       ┃ Scores         ┃ Labels         ┃ Metrics        ┃ Assertions      ┃
    ┃          ┃ Output         ┃                ┃                ┃                ┃                 ┃
    ┡━━━━━━━━━━╇━━━━━━━━━━━━━━━━╇━━━━━━━━━━━━━━━━╇━━━━━━━━━━━━━━━━╇━━━━━━━━━━━━━━━━╇━━━━━━━━━━━━━━━━━┩
    │ same     │ abc            │ size: 3        │ kind: string   │ tokens: 1,200  │ EqualsExpected: │
    │          │                │   Reason:      │                │                │ ✔               │
    │          │                │   counted      │                │                │                 │
    ├──────────┼────────────────┼────────────────┼────────────────┼────────────────┼─────────────────┤
    │ Case 2   │ { city:        │ size: 0.500    │ kind: object   │ tokens: 1,200  │ EqualsExpected: │
    │          │ 'Roma', tags:  │   Reason:      │                │                │ ✗               │
    │          │ [ 'a' ] }      │   counted      │                │                │                 │
    ├──────────┼────────────────┼────────────────┼────────────────┼────────────────┼─────────────────┤
    │ Averages │                │ size: 1.75     │ kind: string:  │ tokens:        │ 50.0% ✔         │
    │          │                │   95%: -14.1   │ 50.0%, object: │ 1,200.0        │                 │
    │          │                │   to 17.6      │ 50.0%          │                │                 │
    └──────────┴────────────────┴────────────────┴────────────────┴────────────────┴─────────────────┘

    FAIL Case 2
      Input     { city: 'Rome', tags: [ 'a' ] }
      Expected  { city: 'Roma', tags: [ 'a' ] }
      Output    { city: 'Rome', tags: [ 'a' ] }
      Reason    ✗ EqualsExpected

    FAIL demo  1 of 2 passed (50.0%), 95% interval 9.5% to 90.5%
      1 of 2 runs failed an assertion. With no pass-rate threshold or baseline, all must pass."
  `)
})

test('the options choose the title and the columns', async () => {
  const report = await evaluated([{ input: 1, expected: 1, metadata: { a: 1 } }])
  const text = renderTable(report, {
    title: 'Mine',
    includeInput: true,
    includeMetadata: true,
    includeOutput: true,
    includeTotalDuration: true,
    includeAverages: false,
  })

  expect(text).toMatch(/^ +Mine\n.*\n┃ Case ID ┃ Inputs ┃ Metadata ┃ Outputs ┃ Assertions ┃ +Durations ┃/)
  expect(text).toContain('total: ')
  expect(text).not.toContain('Averages')
  expect(() => renderTable(report, { includeInputs: true } as never)).toThrow('Did you mean "includeInput"?')
})

test('includeEvaluatorFailures turns that column off', async () => {
  const report = await evaluated([{ input: 1 }], { evaluators: [() => true, () => NaN] })

  expect(renderTable(report)).toContain('Evaluator Failures')
  expect(renderTable(report, { includeEvaluatorFailures: false })).not.toContain('Evaluator Failures')
})

test('a diff shows a difference far into a long line', async () => {
  const long = (word) => `${'same '.repeat(1000)}${word}${' same'.repeat(1000)}`
  const text = renderTable(await evaluated([{ input: long('wrong'), expected: long('right') }]))
  expect(text).toMatch(/- ….*right[^]*\+ ….*wrong/)
})

test('any text fits any width, and the box stays straight', async () => {
  const scripts = fc.constantFrom(
    'word ',
    '漢字',
    '한글',
    '👩‍👩‍👧',
    '🇫🇷',
    'e\u0301',
    'ไทย',
    'हिन्दी',
    'مرحبا',
    '\n',
    '\t',
    '\x1b[31m',
    '\r',
    'x'.repeat(30),
  )
  const text = fc.array(scripts, { maxLength: 12 }).map((parts) => parts.join(''))
  await fc.assert(
    fc.asyncProperty(text, text, fc.integer({ min: 20, max: 140 }), async (input, name, width) => {
      const report = await evaluated([{ name: `n${name}`, input, expected: name }])
      const lines = renderTable(report, { width, includeInput: true, includeOutput: true }).split('\n')

      expect(Math.max(...lines.map((line) => stringWidth(line)))).toBeLessThanOrEqual(width)
      expect(
        new Set(lines.filter((line) => /^[┏┃┡│├└]/.test(line)).map((line) => stringWidth(line))).size,
      ).toBeLessThanOrEqual(1)
    }),
    { seed: 1, numRuns: 150 },
  )
})

test('numbers read as in Pydantic Evals', () => {
  expect([0, 0.123, 2, 12, 17347, 0.3125, 0.4375, -0.05].map(formatFloat)).toEqual([
    '0.000',
    '0.123',
    '2.00',
    '12.0',
    '17,347.0',
    '0.312',
    '0.438',
    '-0.0500',
  ])
  expect(formatNumber(17348)).toBe('17,348')
  expect([0, 0.0001, 0.123, 1.2, 1200, 1234_600].map(formatDuration)).toEqual([
    '0s',
    '0.1µs',
    '123µs',
    '1.2ms',
    '1.2s',
    '1,234.6s',
  ])
})

test('a diff is shown only where it says more than Expected and Output', async () => {
  const diffOf = async (expected, input, color = false) =>
    /Diff([^]*)Reason/.exec(renderTable(await evaluated([{ input, expected }]), { color }))?.[1]
  const long = 'Some words that take up room. '.repeat(4)

  expect(await diffOf('billing', 'other', true)).toBeUndefined()
  expect(await diffOf(`${long}Yes`, `${long}No`)).toBeUndefined()
  expect(await diffOf(`${long}Yes`, `${long}No`, true)).toContain('\x1b[7mNo')
  expect(await diffOf('5 kg', '5\u00a0kg', true)).toContain('\x1b[7m\u00a0')
  expect(await diffOf('one\ntwo', 'one\ntoo')).toMatch(/- two\n +\+ too/)
  expect(await diffOf({ long, total: 19.9 }, { long, total: 1990 })).toMatch(
    /- +total: 19.9\n +\+ +total: 1990/,
  )
})
