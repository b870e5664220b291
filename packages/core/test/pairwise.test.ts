import { expect, test, vi } from 'vitest'
import { dataset, pairwise, runEvaluation, type JudgeRequest } from '../src'
import { signTest } from '../src/base/statistics/sign-test'

type Choose = (first: string, second: string) => string
const longer: Choose = (a, b) => (a.length === b.length ? 'tie' : a.length > b.length ? 'first' : 'second')

/** Each row holds a case's output under each variant. A list gives one for each repeat, and "!" throws. */
async function compare(rows: (string | string[])[][], choose: Choose, options: object = {}) {
  const prompts: string[] = []
  const model = ({ prompt }: JudgeRequest) => {
    prompts.push(prompt)
    const piece = (name: string) => new RegExp(`<${name}_output-\\w+>\\n(.*)`).exec(prompt)?.[1] ?? ''
    return { reason: `saw ${piece('first')} first`, winner: choose(piece('first'), piece('second')) }
  }
  const reports = await runEvaluation('e', {
    dataset: dataset('d', {
      cases: rows.map((_, input) => ({ name: `c${input}`, input, expected: 'the answer' })),
    }),
    variants: Object.fromEntries(rows[0]!.map((_, index) => [`v${index}`, index])),
    task: (input, { variant, trial }) => {
      const cell = rows[input]![variant]!
      const output = typeof cell === 'string' ? cell : cell[trial]
      if (output === '!') throw new Error('no output')
      return output
    },
    evaluators: [() => true],
    comparisons: [pairwise('Is longer', { model })],
    ...options,
  })
  return { reports, second: reports[1]!, result: reports[1]!.pairwise![0]!, prompts }
}

const times = <T>(count: number, row: T): T[] => Array.from({ length: count }, () => row)

test('the sign test is exact, also where 2 to the n overflows', () => {
  expect([signTest(0, 0), signTest(3, 3), signTest(6, 0), signTest(1, 9)]).toEqual([1, 1, 2 / 64, 22 / 1024])
  // The sum of whole binomial coefficients, in big integers.
  let [coefficient, tail] = [1n, 0n]
  for (let taken = 0n; taken <= 1400n; taken++) {
    tail += coefficient
    coefficient = (coefficient * (3000n - taken)) / (taken + 1n)
  }
  expect(signTest(1600, 1400)).toBeCloseTo(Number((2n * tail * 10n ** 15n) / 2n ** 3000n) / 1e15, 12)
})

test('asks in both orders, keeps both reasons, and asks nothing about equal outputs', async () => {
  const { reports, second, result, prompts } = await compare(
    [
      ['a', 'bb'],
      ['aa', 'b'],
      ['a', 'b'],
      ['same', 'same'],
    ],
    longer,
  )
  expect(result).toEqual({
    variant: 'v1',
    against: 'v0',
    comparison: 'pairwise',
    repeat: 1,
    wins: 1,
    losses: 1,
    ties: 2,
    unjudged: 0,
    asked: 3,
    flipped: 0,
    notRun: 0,
    pValue: 1,
    verdict: 'unchanged',
  })
  expect(second.cases[0]?.pairs?.[0]?.verdicts).toEqual([
    { outcome: 'win', reason: 'saw a first' },
    { outcome: 'win', reason: 'saw bb first' },
  ])
  expect(prompts).toHaveLength(6)
  expect(prompts.join()).toContain('<input-')
  expect(prompts.join()).not.toMatch(/the answer|v0|v1|same/)
  expect(reports.map(({ status, pairwise }) => [status, pairwise?.length])).toEqual([
    ['passed', undefined],
    ['passed', 1],
  ])
})

test.each<Choose>([() => 'first', () => 'second', (first) => (first === 'a' ? 'second' : 'tie')])(
  'an answer that depends on the order is a tie',
  async (choose) => {
    const { result } = await compare(times(8, ['a', 'bb']), choose)
    expect(result).toMatchObject({ wins: 0, losses: 0, ties: 8, asked: 8, flipped: 8, pValue: 1 })
  },
)

test('repeats decide their case, and count as no more cases', async () => {
  const rows = [
    ['aa', 'bbb'],
    ['aa', ['b', 'b', 'bbb']],
    ['aa', ['b', 'aa', 'bbb']],
  ]
  const { result } = await compare(rows, longer, { repeat: 3 })
  expect(result).toMatchObject({ wins: 1, losses: 1, ties: 1, asked: 8 })
})

test('a lead is real only after the correction for all the variants', async () => {
  expect((await compare(times(6, ['aa', 'b']), longer)).result).toMatchObject({
    pValue: 1 / 32,
    verdict: 'regressed',
  })
  expect((await compare(times(6, ['a', 'bb', 'a']), longer)).result).toMatchObject({
    pValue: 1 / 32,
    verdict: 'unchanged',
  })
})

test('a side with no output leaves its case unjudged, and cannot make a lead real', async () => {
  const rows = [...times(6, ['a', 'bb']), ['a', ['bb', '!']], ['!', 'bb']]
  const { result, second } = await compare(rows, longer, { repeat: 2 })
  expect(result).toMatchObject({
    wins: 6,
    ties: 0,
    unjudged: 2,
    notRun: 0,
    pValue: 1 / 32,
    verdict: 'unchanged',
  })
  expect(second.status).toBe('failed')
})

test('a judge that fails, or answers something else, is an error and never a tie', async () => {
  const choose: Choose = (first, second) => {
    if (first === 'down') throw new Error('judge is down')
    return first === 'odd' ? 'both' : longer(first, second)
  }
  const { result, second } = await compare(
    [
      ['a', 'down'],
      ['odd', 'b'],
      ['a', 'bb'],
    ],
    choose,
    { threshold: 0 },
  )
  expect(result).toMatchObject({ wins: 1, losses: 0, ties: 0, unjudged: 2 })
  expect(second).toMatchObject({
    status: 'failed',
    problems: [{ code: 'errors', message: 'pairwise failed on 2 of 3 pairs.', cases: ['c0', 'c1'] }],
  })
  expect(second.problems[0]?.details?.[1]).toContain('does not fit the schema')
})

test('it needs no evaluator beside it, but then nothing can fail', async () => {
  vi.stubEnv('CI', '')
  const { reports, result } = await compare([['a', 'bb']], longer, { evaluators: [] })
  expect([result.wins, reports.map(({ status, summary }) => [status, summary.passRate])]).toEqual([
    1,
    times(2, ['ungated', null]),
  ])
  expect((await compare([['a', 'bb']], longer, { evaluators: [], threshold: 0.5 })).second.status).toBe(
    'error',
  )
  expect((await compare([['a', 'bb']], longer, { evaluators: [() => ({})] })).second.status).toBe('error')
  vi.stubEnv('CI', '1')
  expect((await compare([['a', 'bb']], longer, { evaluators: [] })).second.status).toBe('error')
  vi.unstubAllEnvs()
})

test('the judge is shown the fields of an instance', async () => {
  class Reply {
    constructor(readonly text: string) {}
  }
  const task = (_: number, { variant }: { variant: number }) => new Reply('a'.repeat(variant))
  const { result, prompts } = await compare([['', '']], longer, { task })
  expect([result.wins, prompts[0]]).toEqual([1, expect.stringContaining('"text":"a"')])
})

test('two comparisons are told apart, and the second may see the expected value', async () => {
  const judge = ({ prompt }: JudgeRequest) => ({
    reason: '',
    winner: prompt.includes('the answer') ? 'first' : 'tie',
  })
  const comparisons = [pairwise('x'), pairwise('y', { includeExpectedOutput: true })]
  const { second } = await compare([['a', 'b']], longer, { judge, comparisons })
  expect(second.pairwise?.map(({ comparison, flipped }) => [comparison, flipped])).toEqual([
    ['pairwise', 0],
    ['pairwise_2', 1],
  ])
})

test.each([
  [{ variants: undefined }, /needs two or more variants/],
  [{ variants: { only: 0 } }, /needs two or more variants/],
  [{ comparisons: [pairwise('x')] }, /pairwise needs a judge model/],
  [{ comparisons: [pairwise] }, /"comparisons" must be an array such as/],
  [{ evaluators: [pairwise('x')] }, /belongs in "comparisons"/],
])('what it lacks is an error before any task runs: %#', async (options, message) => {
  let calls = 0
  await expect(compare([['a', 'b']], longer, { ...options, task: () => calls++ })).rejects.toThrow(message)
  expect(calls).toBe(0)
})
