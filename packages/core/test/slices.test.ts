import { describe, expect, test } from 'vitest'
import {
  agreement,
  confusionMatrix,
  dataset,
  datasetFromText,
  datasetToText,
  defineEvaluator,
  equalsExpected,
  runEvaluation,
  sliceName,
  type EvaluationReport,
} from '../src'

/** A case passes if its input starts with "ok". */
function run(cases: object[], options: object = {}): Promise<EvaluationReport> {
  return runEvaluation('e', {
    dataset: dataset('d', { cases: cases as { input: string }[] }),
    task: (input) => input,
    evaluators: [({ output }) => output.startsWith('ok')],
    ...options,
  })
}

const inLanguage = (language: unknown, ...inputs: string[]) =>
  inputs.map((input) => ({ input, metadata: { language } }))
const MOSTLY_ENGLISH = [
  ...inLanguage('en', 'ok1', 'ok2', 'ok3', 'ok4', 'ok5', 'ok6'),
  ...inLanguage('de', 'x', 'y'),
]
const rates = ({ slices = [] }: EvaluationReport) => slices.map((each) => [sliceName(each), each.passRate])
const messages = ({ problems }: EvaluationReport) => problems.map(({ message }) => message).join('\n')

describe('slices', () => {
  test('a suite that passes at 75% fails once each slice must', async () => {
    const slices = ['language']
    expect((await run(MOSTLY_ENGLISH, { slices, threshold: 0.75 })).status).toBe('passed')
    const report = await run(MOSTLY_ENGLISH, { slices, threshold: { passRate: 0.75, perSlice: 0.5 } })
    expect(report.status).toBe('failed')
    expect(report.problems).toEqual([
      {
        code: 'threshold',
        message: '1 of 2 slices fell below the threshold of 50.0% per slice: language: de passed 0.0%.',
        cases: report.cases.slice(6).map(({ id }) => id),
      },
    ])
    expect(report.slices?.[0]).toMatchObject({
      key: 'language',
      value: 'de',
      cases: 2,
      passed: 0,
      missed: true,
    })
    // Wilson's upper bound for none of n is z² / (n + z²).
    expect(report.slices?.[0]?.passRateInterval?.[1]).toBeCloseTo(3.8415 / 5.8415, 4)
  })

  test('there are none without tags or keys', async () => {
    expect((await run(MOSTLY_ENGLISH)).slices).toBeUndefined()
  })

  test('no case escapes the threshold by lacking a tag or a value', async () => {
    const threshold = { perSlice: 0.5 }
    const tagged = await run([{ input: 'ok', tags: ['a', 'a'] }, { input: 'x' }], { threshold })
    expect([tagged.status, rates(tagged)]).toEqual([
      'failed',
      [
        ['(no tag)', 0],
        ['a', 1],
      ],
    ])
    const cases = [
      ...inLanguage(['en', 'fr'], 'ok'),
      ...inLanguage(' ', 'x'),
      ...inLanguage(undefined, 'y'),
      { input: 'z' },
    ]
    const keyed = await run(cases, { threshold, slices: ['language'] })
    expect(keyed.slices?.[0]).toMatchObject({ value: null, cases: 3, missed: true })
    expect(rates(keyed).slice(1)).toEqual([
      ['language: en', 1],
      ['language: fr', 1],
    ])
  })

  test('a tag is not the same slice as a value that reads like it', async () => {
    const cases = [
      { input: 'ok', tags: ['language: de', '(no tag)'], metadata: { language: 0 } },
      ...inLanguage('de', 'x'),
    ]
    expect((await run(cases, { slices: ['language'] })).slices).toHaveLength(4)
  })

  test('an errored or unchecked trial counts against its slice, and repeats do not narrow the interval', async () => {
    const cases = [
      { input: 'throws', tags: ['a'] },
      { input: 'silent', tags: ['b'] },
      { input: 'ok', tags: ['c'] },
    ]
    const evaluators = [
      ({ output }: { output: string }) => {
        if (output === 'throws') throw new Error('no')
        return output === 'ok' || {}
      },
    ]
    const [once, often] = [await run(cases, { evaluators }), await run(cases, { evaluators, repeat: 9 })]
    expect(rates(often)).toEqual([
      ['a', 0],
      ['b', 0],
      ['c', 1],
    ])
    expect(often.slices?.[2]).toEqual({ ...once.slices?.[2], counted: 9, passed: 9 })
  })

  test('with only scores, the worst mean comes first, whichever way is better', async () => {
    const cases = [
      { input: 'a', tags: ['short'] },
      { input: 'abc', tags: ['long'] },
    ]
    const order = async (direction: 'higher' | 'lower') => {
      const length = defineEvaluator({
        name: 'length',
        direction,
        evaluate: ({ output }) => String(output).length,
      })
      return (await run(cases, { evaluators: [length] })).slices?.map(({ value, scores }) => [
        value,
        scores.length?.mean,
      ])
    }
    expect(await order('higher')).toEqual([
      ['short', 1],
      ['long', 3],
    ])
    expect(await order('lower')).toEqual([
      ['long', 3],
      ['short', 1],
    ])
  })

  test.each([
    [{ slices: ['langauge'] }, /no case has a value .* Did you mean "language"/],
    [{ slices: 'language' }, /"slices" must be an array of metadata keys/],
    [{ threshold: { perSlice: 0.5 } }, /there are no slices/],
    [{ threshold: { perSlice: 50 } }, /"threshold" must be/],
    [{ threshold: { perCase: NaN } }, /"threshold" must be/],
    [{ threshold: { figures: { f1: 0.5 } } }, /no report evaluator/],
  ])('%j is refused before any task runs', async (options, message) => {
    let calls = 0
    await expect(run(MOSTLY_ENGLISH, { ...options, task: () => calls++ })).rejects.toThrow(message)
    expect(calls).toBe(0)
  })

  test.each(['perSlice', 'perCase'])('%s does not pass what has only scores', async (option) => {
    const cases = [
      { input: 'ok', tags: ['a'] },
      { name: 'b', input: 'x', tags: ['b'], evaluators: [() => 0] },
    ]
    const threshold = { [option]: 0.5 }
    const some = await run(cases, {
      threshold,
      evaluators: [({ output }: { output: string }) => output === 'ok' || {}],
    })
    expect([some.status, some.problems[0]?.details]).toEqual(['error', ['b']])
    const all = await run(cases, { threshold, evaluators: [() => 1] })
    expect([all.status, messages(all)]).toEqual(['error', expect.stringContaining('no assertions to pass')])
  })

  test('perCase holds each case to a share of its repeats', async () => {
    const cases = [
      { name: 'steady', input: 4 },
      { name: 'shaky', input: 3 },
    ]
    const task = (passes: number, { trial }: { trial: number }) => (trial < passes ? 'ok' : 'x')
    expect((await run(cases, { task, repeat: 5, threshold: { perCase: 0.6 } })).status).toBe('passed')
    const { status, problems } = await run(cases, { task, repeat: 5, threshold: { perCase: 0.8 } })
    expect([status, problems]).toMatchObject([
      'failed',
      [{ message: expect.stringContaining('shaky passed 60.0%'), cases: ['shaky'] }],
    ])
  })

  test('a dataset file names its slices and comparisons, and keeps them when saved', async () => {
    const text = `
slices: [language]
comparisons: [{ Pairwise: Is clearer }]
cases: [{ inputs: ok, expected_output: ok, metadata: { language: en } }]`
    const loaded = await datasetFromText(text, { format: 'yaml' })
    const report = await runEvaluation('e', {
      dataset: loaded,
      task: (x) => x,
      evaluators: [equalsExpected()],
    })
    expect(rates(report)).toEqual([['language: en', 1]])
    expect(JSON.parse(await datasetToText(loaded, { format: 'json' }))).toMatchObject({
      slices: ['language'],
      comparisons: [{ Pairwise: 'Is clearer' }],
    })
    await expect(datasetToText(loaded, { format: 'jsonl' })).rejects.toThrow(/slices, comparisons/)
    const load = (more: string) => datasetFromText(`cases: [{ inputs: a }]\n${more}`, { format: 'yaml' })
    await expect(load('slices: language')).rejects.toThrow('must be a list of metadata keys')
    await expect(load('evaluators: [{ Pairwise: x }]')).rejects.toThrow('list it under "comparisons"')
    await expect(load('comparisons: [Pairwise]')).rejects.toThrow('it needs "rubric"')
    await expect(load('comparisons: [{ LLMJudge: x }]')).rejects.toThrow('Use one of: Pairwise')
  })
})

describe("a threshold on a report evaluator's figure", () => {
  // Spam: 2 found, 1 missed, none wrongly flagged. Ham: 1 of 1.
  const cases = [
    ['spam', 'spam'],
    ['spam', 'spam'],
    ['ham', 'spam'],
    ['ham', 'ham'],
  ].map(([input, expected]) => ({ input, expected }))
  const hold = (figures: object, reportEvaluators: unknown[] = [confusionMatrix()], given = cases) =>
    run(given, { evaluators: [equalsExpected()], reportEvaluators, threshold: { passRate: 0, figures } })

  test('reads F1, kappa and the rest from a confusion matrix', async () => {
    const report = await hold({
      F1: 0.75,
      kappa: 0.5,
      accuracy: 0.75,
      'f1 of spam': 0.8,
      'precision of ham': 0.5,
    })
    expect(report.figures?.map(({ value }) => value)).toEqual([(0.8 + 2 / 3) / 2, 0.5, 0.75, 0.8, 0.5])
    expect([report.status, messages(report)]).toEqual([
      'failed',
      'The figure F1, 0.733, is below the threshold of 0.750.',
    ])
    expect((await hold({ f1: 0.7 })).status).toBe('passed')
  })

  test('needs no evaluator beside it', async () => {
    const alone = (f1: number) =>
      run(cases, { evaluators: [], reportEvaluators: [confusionMatrix()], threshold: { figures: { f1 } } })
    expect([(await alone(0.7)).status, (await alone(0.8)).status]).toEqual(['passed', 'failed'])
    expect((await run(cases, { evaluators: [], reportEvaluators: [confusionMatrix()] })).status).toBe('error')
  })

  test('takes a number by its function’s name, and a scalar that should be low', async () => {
    const coverage = () => 0.4
    const drift = () => ({ type: 'scalar', title: 'Drift', value: 3, direction: 'lower' })
    expect((await hold({ coverage: 0.4, Drift: 3 }, [coverage, drift])).status).toBe('passed')
    expect(messages(await hold({ coverage: 0.5, Drift: 2 }, [coverage, drift]))).toMatch(
      /coverage.*below.*\n.*Drift.*above/,
    )
  })

  test('never passes on a figure that is missing, undefined, ambiguous or not a number', async () => {
    const labelled = cases.map((each) => ({ ...each, metadata: { human: true } }))
    const both = [confusionMatrix(), agreement({ result: 'EqualsExpected', labelKey: 'human' })]
    const score = () => NaN
    const reports = [
      await hold({ kapa: 0 }),
      await hold({ kappa: 0 }, undefined, cases.slice(0, 2)),
      await hold({ kappa: 0 }, both, labelled),
      await hold({ score: 0 }, [() => undefined]),
      await hold({ score: 0 }, [score]),
    ]
    expect(reports.map((each) => [each.status, messages(each)])).toEqual([
      ['error', expect.stringContaining('Did you mean "kappa"?')],
      ['error', expect.stringContaining('do not define')],
      ['error', expect.stringContaining('"Confusion Matrix: kappa" or "Agreement of EqualsExpected: kappa"')],
      ['error', expect.stringContaining('no report evaluator gave')],
      ['failed', 'score failed.'],
    ])
    expect((await hold({ 'Confusion Matrix: kappa': 0.5, "Cohen's kappa": 0 }, both, labelled)).status).toBe(
      'passed',
    )
  })
})
