import assert from 'node:assert'
import { setTimeout as sleep } from 'node:timers/promises'
import { describe, expect, test } from 'vitest'
import {
  check,
  dataset,
  defineEvaluator,
  equalsExpected,
  incrementMetric,
  runEvaluation,
  setAttribute,
} from '../src'

async function run(options, cases: object[] = [{ input: 1, expected: 1 }]) {
  const defaults = {
    dataset: dataset('d', { cases: cases as never }),
    task: (input) => input,
    evaluators: [equalsExpected()],
  }
  const report = await runEvaluation('e', { ...defaults, ...options })
  const runs = report.cases.flatMap((testCase) => testCase.runs)
  return { ...report, runs, first: runs[0] }
}

describe('what an evaluator returns', () => {
  const judge = (result) =>
    run({ evaluators: [defineEvaluator({ name: 'x', evaluate: async () => result })] })

  test.each([
    [false, { assertions: { x: { value: false } } }],
    [0, { scores: { x: { value: 0 } } }],
    ['', { labels: { x: { value: '' } } }],
    [{}, {}],
    [{ value: 0.5, reason: 'why' }, { scores: { x: { value: 0.5, reason: 'why' } } }],
    [{ score: 0.5 }, { scores: { x: { value: 0.5 } } }],
    [
      { pass: false, score: 1, reason: 'why' },
      { assertions: { x: { value: false, reason: 'why' } }, scores: { x: { value: 1, reason: 'why' } } },
    ],
    [
      { name: 'Factuality', score: 0.6, metadata: { rationale: 'why' } },
      { scores: { Factuality: { value: 0.6, reason: 'why' } } },
    ],
    [{ score: 0.5, metadata: { rationale: 'curt' } }, { scores: { x: { value: 0.5, reason: 'curt' } } }],
    [{ name: 'Factuality', score: null }, {}],
    [
      { a: true, b: { value: 'tone' }, c: {} },
      { assertions: { a: { value: true } }, labels: { b: { value: 'tone' } } },
    ],
  ])('%j', async (result, expected) => {
    const { assertions, scores, labels, errors } = (await judge(result)).first
    expect({ assertions, scores, labels, errors }).toEqual({
      assertions: {},
      scores: {},
      labels: {},
      errors: [],
      ...expected,
    })
  })

  test.each([
    [undefined],
    [{ a: true, b: undefined }],
    [{ pass: true, score: undefined }],
    [NaN],
    [Infinity],
    [null],
    [[true]],
    [1n],
    [new Map()],
    [{ value: undefined }],
    [{ pass: 'false' }],
    [{ reason: 'only' }],
    [{ pass: undefined, score: 1 }],
    [{ score: NaN }],
    [{ a: true, b: null }],
    [{ name: 'F', score: 0, error: new Error('down') }],
  ])('%o is an error, and leaves no result', async (result) => {
    const { first, status } = await judge(result)
    expect(first).toMatchObject({
      status: 'errored',
      output: 1,
      errors: [{ phase: 'evaluator', evaluator: 'x' }],
    })
    expect([status, first.assertions, first.scores]).toEqual(['failed', {}, {}])
  })
})

test('equal names are numbered, case-level first, whatever the others return', async () => {
  const named = (result) => defineEvaluator({ name: 'x', version: 2, evaluate: () => result })
  const { first } = await run({ evaluators: [named(undefined), named(3)] }, [
    { input: 1, evaluators: [named(true)] },
  ])

  expect([first.assertions, first.scores]).toEqual([
    { x: { value: true, version: '2' } },
    { x_3: { value: 3, version: '2' } },
  ])
})

test('names that every object has are names like any other', async () => {
  const { summary } = await run({
    task: () => incrementMetric('constructor'),
    evaluators: [() => JSON.parse('{ "__proto__": false, "toString": 1 }')],
  })
  expect(JSON.stringify([summary.failed, summary.metrics, summary.scores])).toBe(
    '[1,{"constructor":{"mean":1,"count":1}},{"toString":{"mean":1,"count":1}}]',
  )
})

test('ids follow names or inputs, never positions', async () => {
  const ids = async (cases) => (await run({}, cases)).cases.map(({ id }) => id)
  const [a, zero, secondA] = await ids([{ input: { x: 1, y: 2 } }, { input: 0 }, { input: { x: 1, y: 2 } }])

  expect(await ids([{ name: 'named', input: 5 }, { input: 0 }, { input: { y: 2, x: 1 } }])).toEqual([
    'named',
    zero,
    a,
  ])
  expect(secondA).toBe(`${a}-2`)
  // The first 12 digits of SHA-256("0"). Stored baselines depend on it.
  expect(zero).toBe('5feceb66ffc8')
})

test('0, an empty string, false and null are expected values like any other', async () => {
  const { runs } = await run(
    { task: () => 0 },
    [0, '', false, null].map((value) => ({ input: value, expected: value })),
  )
  expect(runs.map(({ status }) => status)).toEqual(['passed', 'failed', 'failed', 'failed'])
})

test('a task sees no expected value, and changing its input affects nothing else', async () => {
  class Chat {
    turns = ['hi']
    add(turn) {
      return this.turns.push(turn)
    }
  }
  const { runs, cases } = await run(
    {
      repeat: 3,
      task: (chat, context) => ('expected' in context ? -1 : chat.add('more') + context.metadata.seen++),
      evaluators: [equalsExpected(), ({ input }) => input.turns.length === 1],
    },
    [{ input: new Chat(), expected: 2, metadata: { seen: 0 } }],
  )
  expect(runs.map(({ status }) => status)).toEqual(['passed', 'passed', 'passed'])
  expect(cases[0].input).toEqual({ $class: 'Chat', turns: ['hi'] })
})

test('metrics and attributes stay with their own run', async () => {
  incrementMetric('outside')
  const { runs } = await run(
    {
      concurrency: 20,
      async task(n) {
        for (let call = 0; call < n; call++) await sleep(n % 3).then(() => incrementMetric('calls'))
        incrementMetric('never', 0)
        setAttribute('n', n)
      },
    },
    Array.from({ length: 20 }, (_, index) => ({ input: index + 1 })),
  )
  expect(runs.map(({ metrics, attributes }) => [metrics, attributes])).toEqual(
    runs.map((_, index) => [{ calls: index + 1 }, { n: index + 1 }]),
  )
})

describe('hooks', () => {
  async function trace(failing?: string) {
    const calls: string[] = []
    const step = (name, value?) => () => {
      calls.push(name)
      if (name === failing) throw new Error(name)
      return value
    }
    const names = ['beforeAll', 'setup', 'task', 'prepareContext', 'teardown', 'afterAll']
    const report = await run({
      ...Object.fromEntries(names.map((name) => [name, step(name)])),
      evaluators: [step('evaluator', true)],
    })
    return {
      calls: calls.join(' '),
      status: report.status,
      phases: [...report.first.errors, ...report.errors].map(({ phase }) => phase),
    }
  }
  const ALL = 'beforeAll setup task prepareContext evaluator teardown afterAll'

  test('run in order', async () => {
    expect(await trace()).toEqual({ calls: ALL, status: 'passed', phases: [] })
  })

  test.each([
    ['beforeAll', 'beforeAll afterAll'],
    ['setup', 'beforeAll setup teardown afterAll'],
    ['task', 'beforeAll setup task teardown afterAll'],
    ['prepareContext', 'beforeAll setup task prepareContext teardown afterAll'],
    ['teardown', ALL],
    ['afterAll', ALL],
  ])('an error in %s fails the evaluation, and clean-up still runs', async (phase, calls) => {
    expect(await trace(phase)).toEqual({ calls, status: 'failed', phases: [phase] })
  })

  test('pass the fixture along, and may amend the context', async () => {
    let seen
    const { first } = await run({
      setup: ({ input }) => input + 1,
      task: (_, { fixture }) => fixture,
      prepareContext(context) {
        context.metrics.doubled = context.output * 2
      },
      evaluators: [({ metrics, fixture }) => metrics.doubled + fixture],
      teardown: ({ fixture, result }) => (seen = [fixture, result.status]),
    })
    expect([first.metrics, first.scores, seen]).toEqual([
      { doubled: 4 },
      { evaluator: { value: 6 } },
      [2, 'passed'],
    ])
  })
})

test.each(['task', 'evaluator'])('a timeout aborts the signal of a %s, and teardown runs', async (phase) => {
  const calls: string[] = []
  const hang = ({ signal }) =>
    new Promise(() => signal.addEventListener('abort', () => calls.push(signal.reason.name)))
  const { first } = await run({
    timeout: '200ms',
    hookTimeout: '1m',
    ...(phase === 'task' ? { task: (_, context) => hang(context) } : { evaluators: [hang] }),
    teardown: () => calls.push('teardown'),
  })
  expect(first.errors).toMatchObject([{ phase, name: 'TimeoutError' }])
  expect(calls).toEqual(['TimeoutError', 'teardown'])
})

describe('retries', () => {
  const failing = (times: number, fields = {}) => {
    let attempts = 0
    return (input) => {
      incrementMetric('calls')
      if (++attempts <= times) throw Object.assign(new Error(`attempt ${attempts}`), fields)
      return input
    }
  }
  const headers = new Headers({ 'retry-after-ms': '1' })

  test("keep the failed attempts, and the last one's metrics", async () => {
    const { first, summary } = await run({ retries: 2, task: failing(2) })
    expect(first).toMatchObject({
      status: 'passed',
      metrics: { calls: 1 },
      retries: [{ message: 'attempt 1' }, { message: 'attempt 2' }],
    })
    expect(summary.retries).toBe(2)
  })

  test.each([
    [{ status: 429, headers }, undefined, 2],
    [{ statusCode: 529, responseHeaders: { 'retry-after': '0' } }, undefined, 2],
    [{ cause: { response: { status: 503, headers } } }, undefined, 2],
    [{ status: 429, headers }, 0, 0],
    [{ status: 429, code: 'insufficient_quota' }, undefined, 0],
    [{ status: 500 }, undefined, 0],
    [{}, undefined, 0],
  ])('%j with retries %s is tried again %i times', async (fields, retries, expected) => {
    const { summary } = await run({ retries, task: failing(9, fields) })
    expect(summary).toMatchObject({ errored: 1, retries: expected })
  })

  test('never repeat a failed assertion', async () => {
    expect((await run({ retries: 3, task: () => 0 })).summary).toMatchObject({ failed: 1, retries: 0 })
  })
})

test('pass@k and pass^k for 8 passes in 10', async () => {
  const { summary } = await run({ repeat: 10, task: (_, { trial }) => (trial < 8 ? 1 : 0) })
  expect(summary.passAtK?.[3]).toBe(1)
  expect(summary.passPowK?.[3]).toBeCloseTo(7 / 15, 12)
  expect(summary.passAtK?.[1]).toBeCloseTo(0.8, 12)
})

test('equal scores have no interval', async () => {
  const { summary } = await run({ task: () => 0.7, evaluators: [({ output }) => ({ steady: output })] }, [
    { input: 0 },
    { input: 1 },
    { input: 2 },
  ])
  expect([summary.scores.steady.count, summary.scores.steady.interval]).toEqual([3, undefined])
})

test('every case weighs the same in a mean, however many of its runs had a value', async () => {
  const { summary } = await run(
    {
      repeat: 3,
      task: (input, { trial }) => (input === 1 || trial === 0 ? input : undefined),
      evaluators: [
        ({ output }) =>
          output === undefined ? undefined : { score: { value: output }, label: `is ${output}` },
      ],
    },
    [{ input: 0 }, { input: 1 }],
  )
  expect([summary.scores, summary.labels]).toEqual([
    { score: { mean: 0.5, count: 4, interval: [0, 1] } },
    { label: { 'is 0': 0.5, 'is 1': 0.5 } },
  ])
})

test('a threshold on a lower-is-better score is a ceiling', async () => {
  const evaluators = [defineEvaluator({ name: 'toxicity', direction: 'lower', evaluate: () => 0.3 })]
  const status = async (toxicity) => (await run({ evaluators, threshold: { scores: { toxicity } } })).status
  expect([await status(0.2), await status(0.3), await status(0.4)]).toEqual(['failed', 'passed', 'passed'])
})

test('a dataset is read once, from any iterable, and then transformed', async () => {
  let reads = 0
  const shared = dataset('d', {
    async *cases() {
      reads++
      yield* [1, 2, 3].map((input) => ({ input, expected: input }))
    },
    transform: (cases) => cases.filter(({ input }) => input > 1),
  })
  const reports = [await run({ dataset: shared }), await run({ dataset: shared })]
  expect([reads, ...reports.map(({ summary }) => summary.passed)]).toEqual([1, 2, 2])
})

describe('check()', () => {
  const checking = (assert) => run({ evaluators: [check('c', assert)] }, [{ input: 1 }, { input: 2 }])

  test.each([
    ['a boolean', ({ input }) => input === 1, ['passed', 'failed']],
    ["Vitest's expect", ({ input }) => expect(input).toBe(1), ['passed', 'failed']],
    ['node:assert', ({ input }) => assert.equal(input, 1), ['passed', 'failed']],
    ['a boolean or undefined', ({ input }) => (input === 1 ? undefined : true), ['failed', 'passed']],
    ['an item', ({ input }) => [input].find(Boolean), ['errored', 'errored']],
    ['a verdict', () => ({ pass: false }), ['errored', 'errored']],
    ['0 or null', ({ input }) => (input === 1 ? 0 : null), ['errored', 'errored']],
  ])('with %s', async (_, code, statuses) => {
    expect((await checking(code)).runs.map(({ status }) => status)).toEqual(statuses)
  })
})

test.each([
  ['is skipped', { name: 'a', skip: true }],
  ['has a secret in its name', { name: `sk-${'a1'.repeat(12)}` }],
])('a name is taken by a case that %s', async (_, first) => {
  const cases = [{ input: 0 }, { input: 1, ...first }, { input: 2, name: first.name }]

  await expect(runEvaluation('e', { dataset: dataset('d', { cases }), task: (n) => n })).rejects.toThrow(
    'cases 2 and 3 are both named',
  )
})
