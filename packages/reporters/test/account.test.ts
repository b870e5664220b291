import { defineEvaluator } from '@evals/core'
import { expect, test } from 'vitest'
import { accountOf, annotations, outline, renderMarkdown } from '../src'
import { evaluated, reportOf } from './support'

const numbers = (count: number, wrong = 0) =>
  Array.from({ length: count }, (_, input) => ({
    name: `n${input}`,
    input,
    expected: input < wrong ? -1 : input,
  }))

test('it is plain JSON, reads no output, and its outline does not grow with the cases', async () => {
  const report = reportOf([await evaluated(numbers(500, 300))])
  for (const { runs } of report.evaluations[0].cases)
    Object.defineProperty(runs[0], 'output', { get: () => expect.unreachable('An output was read') })
  const account = accountOf(report)
  expect(JSON.parse(JSON.stringify(account))).toEqual(account)
  expect(account.evaluations[0].causes[0].cases).toHaveLength(300)
  const short = outline(account, 5)
  expect(short.evaluations[0].causes[0].caseCount).toBe(300)
  expect(JSON.stringify(short).length).toBeLessThan(2000)
})

test('a missed limit on a score where lower is better names the highest cases', async () => {
  const cost = defineEvaluator({ name: 'cost', direction: 'lower', evaluate: ({ input }) => input })
  const evaluation = await evaluated(numbers(5), { evaluators: [cost], threshold: { scores: { cost: 1.5 } } })
  const [{ causes, cases }] = accountOf(reportOf([evaluation])).evaluations
  expect(causes[0].cases.map(({ name }) => name)).toEqual(['n4', 'n3', 'n2'])
  expect(cases.map(({ state, causes }) => `${state} ${causes.length}`).slice(1, 3)).toEqual([
    'scored 0',
    'scored 1',
  ])
})

test('no part of a suite, and no run that could not fail, reads as a plain pass', async () => {
  const passing = await evaluated(numbers(2))
  const heading = (evaluation, facts?) => renderMarkdown(reportOf([evaluation], facts)).split('\n')[0]
  expect(heading(passing)).toBe('## ✅ Evals passed')
  const partial = [
    heading(passing, { filtered: true }),
    heading(passing, { shard: { index: 1, count: 2, suite: '' } }),
    heading(passing, { skipped: [{ file: 'a', name: 'b' }] }),
    heading({ ...passing, skipped: ['n9'] }),
  ]
  expect(new Set(partial)).toEqual(new Set(['## ✅ Evals passed, with some left out']))
  expect(heading(await evaluated(numbers(2), { evaluators: [() => ({ size: 1 })] }))).toContain(
    'nothing in them can fail',
  )
})

test('unfinished work says why it stopped', async () => {
  const evaluation = { ...(await evaluated(numbers(2))), notRun: 3 }
  const why = (facts) => accountOf(reportOf([evaluation], facts)).leftOut.map(({ sentence }) => sentence)
  expect(
    [why({}), why({ interrupted: true }), why({ spent: { cost: 2, tokens: 1, limit: 1 } })].flat(),
  ).toEqual([
    '3 runs did not finish, because the run stopped early.',
    '3 runs did not finish, because the run was interrupted.',
    '3 runs did not finish, because --max-cost is $1.',
  ])
})

test('past the annotations that GitHub shows, the last one names the rest', async () => {
  const failing = await evaluated(numbers(1, 1))
  const report = reportOf(Array.from({ length: 12 }, (_, index) => ({ ...failing, name: `suite ${index}` })))
  const lines = annotations(report, String).trimEnd().split('\n')
  expect(lines).toHaveLength(10)
  expect(lines[9]).toMatch(/3 more::suite 9: .*suite 11: 1 of 1 run failed/)
})

test('a finding that release 0.1.0 stored, with no ids, still gets its cases', async () => {
  const worse = {
    id: 'n0',
    name: 'n0',
    check: 'EqualsExpected',
    kind: 'assertion',
    before: 1,
    after: 0,
    confirmed: true,
  }
  const comparison = {
    verdict: 'regressed',
    checks: [
      {
        name: 'EqualsExpected',
        kind: 'assertion',
        cases: 3,
        before: 2 / 3,
        after: 1 / 3,
        pValue: 0.5,
        verdict: 'regressed',
      },
    ],
    cases: {
      worse: [worse],
      better: [],
      added: [{ id: 'n1', name: 'n1' }],
      removed: [{ id: 'old', name: 'old' }],
      edited: [],
    },
    findings: [
      { code: 'case-worse', message: '', details: ['n0'], accept: 'update' },
      { code: 'new-case-fails', message: '', details: ['n1'], accept: 'sync' },
      { code: 'went-unchecked', message: '', details: ['old'], accept: 'sync' },
    ],
    blamed: ['n0', 'n1'],
    unconfirmed: [],
  }
  const evaluation = { ...(await evaluated(numbers(4, 3))), baseline: 'compare', comparison }
  const [{ causes, cases }] = accountOf(reportOf([evaluation])).evaluations
  expect(causes.map((cause) => cause.cases.map(({ name }) => name))).toEqual([['n0'], ['n1'], ['old']])
  expect(cases.map(({ marks }) => marks)).toEqual([['regressed'], ['new'], ['known-failure'], []])
})

test('the spending says only what the usage does not', async () => {
  const evaluation = await evaluated([{ input: 1, expected: 1 }])
  evaluation.summary.usage = { task: { requests: 1, inputTokens: 10, outputTokens: 5, cost: 1, paid: 1 } }
  const spending = (spent) =>
    accountOf(reportOf([evaluation], { spent: { tokens: 15, ...spent } })).totals.find(
      ({ kind }) => kind === 'spent',
    )?.value

  expect(spending({ cost: 1 })).toBeUndefined()
  expect(spending({ cost: 1, limit: 4 })).toBe('25.0% of the --max-cost of $4')
  expect(spending({ cost: 2, limit: 4 })).toBe('$2.00 in all, on 15 tokens; 50.0% of the --max-cost of $4')
  expect(spending({ cost: 1, unpriced: ['m'] })).toBe('at least $1.00 in all, on 15 tokens; unknown for m')
})
