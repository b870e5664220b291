import { describe, expect, test } from 'vitest'
import { agreement, dataset, defineEvaluator, runEvaluation } from '../src'
import { checkLabels, opinionsOf, Outputs, Sample } from '../src/files/labels'
import { answerOf, judge, outputsOf } from './support/labelled-outputs'

// The labels here are made up by a rule: an output is good unless it says "bad".

const truth = ({ result }) => (result.output.includes('bad') ? 'fail' : 'pass')

let clock = 0
const label = (outputs: Outputs, chosen, answer = {}) =>
  chosen.map((output) => ({
    ...outputs.subjectOf(output, 'run'),
    ...{ label: truth(output), by: 'a', blind: true, at: new Date(++clock).toISOString(), ...answer },
  }))
const check = (outputs: Outputs, records) => checkLabels(outputs, { records, unreadable: [] })
const width = ({ corrected }) => corrected.high - corrected.low

describe('the corrected pass rate', async () => {
  const outputs = await outputsOf()
  const first = (count: number) => outputs.order.slice(0, count)
  const sampled = label(outputs, first(60))

  test('comes from the start of the random order, and undoes a lenient judge', () => {
    const { corrected, results, sample, changed } = check(outputs, sampled)
    const missed = first(60).filter(({ testCase }) => Number(testCase.input) % 12 === 0)

    expect({ sample, changed }).toEqual({ sample: { size: 60, gaps: 0, needed: 30 }, changed: [] })
    expect(corrected.low).toBeLessThan(0.75)
    expect(corrected.high).toBeGreaterThan(0.75)
    expect(results).toMatchObject([{ result: 'judge', labelled: 60, passRate: 0.835, corrected }])
    expect(results[0].passedBad.count).toBe(missed.length)
    expect(results[0].disagreements.map(({ id }) => id).sort()).toEqual(
      missed.map(({ testCase }) => testCase.id).sort(),
    )
  })

  test.each([
    ['too few', () => label(outputs, first(29)), 'too-few'],
    [
      'the first rows of the dataset',
      () => label(outputs, [...outputs.byId.values()].slice(0, 100)),
      'not-random',
    ],
    [
      'what the judge passed',
      () =>
        label(
          outputs,
          outputs.order.filter(({ result }) => result.status === 'passed'),
        ),
      'not-random',
    ],
    [
      'the bad ones',
      () =>
        label(
          outputs,
          outputs.order.filter((each) => truth(each) === 'fail'),
        ),
      'not-random',
    ],
    [
      'every other one',
      () =>
        label(
          outputs,
          first(120).filter((_, index) => index % 2),
        ),
      'not-random',
    ],
    [
      'given again after the verdict was seen',
      () => [...label(outputs, first(60), { blind: false }), ...label(outputs, first(60))],
      'not-random',
    ],
    ['given in sight of the verdict', () => label(outputs, first(60), { blind: false }), 'not-random'],
    [
      'all changed afterwards',
      () => [
        ...sampled,
        ...sampled.map((each) => ({ ...each, label: each.label === 'pass' ? 'fail' : 'pass', at: '2000' })),
      ],
      'not-random',
    ],
  ])('is not given for labels that are %s', (_, records, whyNot) => {
    expect(check(outputs, records())).toMatchObject({
      corrected: null,
      whyNot,
      results: [{ corrected: null }],
    })
  })

  test('ignores picked labels beside a sample, which still check the judge', () => {
    const picked = label(
      outputs,
      outputs.order.slice(90).filter((each) => truth(each) === 'fail'),
    )
    const both = check(outputs, [...sampled, ...picked])

    expect(both.corrected).toEqual(check(outputs, sampled).corrected)
    expect(both.results[0].labelled).toBe(60 + picked.length)
  })

  test('allows for any answer on a skipped output', () => {
    const skipped = first(60)
      .filter((each, index) => index > 30 && truth(each) === 'fail')
      .slice(0, 4)
    const partly = check(
      outputs,
      label(
        outputs,
        first(60).filter((each) => !skipped.includes(each)),
      ),
    )
    const whole = check(outputs, sampled)

    expect(partly.sample.gaps).toBe(4)
    expect(partly.corrected.low).toBeCloseTo(whole.corrected.low, 9)
    expect(partly.corrected.high).toBeGreaterThan(whole.corrected.high)
  })

  test('is not given once the app is mended where the sample failed', async () => {
    const seen = new Set(first(60).map(({ testCase }) => testCase.input))
    const mended = await outputsOf({ task: (n) => (seen.has(n) ? `good ${n}` : answerOf(n)) })
    const again = mended.order.filter(({ testCase }) => seen.has(testCase.input))

    expect(check(mended, [...sampled, ...label(mended, again)])).toMatchObject({
      corrected: null,
      labelled: 60,
    })
  })

  test('never uses the labels of other outputs, or of another expected value', async () => {
    const cases = Array.from({ length: 200 }, (_, n) => ({ name: `n${n}`, input: n, expected: 1 }))
    for (const options of [{ task: (n) => `${answerOf(n)}.` }, { dataset: dataset('d', { cases }) }])
      expect(check(await outputsOf(options), sampled)).toMatchObject({
        labelled: 0,
        others: 60,
        whyNot: 'other-outputs',
        results: [],
      })
  })

  test('does not trust a judge that has changed, and may have been tuned to the sample', async () => {
    const seen = new Set(first(60).map(({ testCase }) => testCase.input))
    const overfit = ({ input, output }) => !seen.has(input) || !output.includes('bad')
    const blind = check(
      await outputsOf({ evaluators: [defineEvaluator({ name: 'judge', evaluate: () => true })] }),
      sampled,
    )
    const withRubric = Object.assign(defineEvaluator({ name: 'judge', evaluate: judge }), {
      spec: { name: 'J', arguments: { rubric: 'new' } },
    })

    for (const evaluator of [
      defineEvaluator({ name: 'judge', evaluate: overfit }),
      withRubric,
      defineEvaluator({ name: 'judge', version: 2, evaluate: judge }),
    ]) {
      const after = check(await outputsOf({ evaluators: [evaluator] }), sampled)
      expect(after).toMatchObject({ changed: ['judge'], corrected: blind.corrected })
    }
    expect(blind.corrected.rate).toBeCloseTo(sampled.filter((each) => each.label === 'pass').length / 60, 9)
    expect(width(check(outputs, sampled))).toBeLessThan(width(blind))
  })

  test('counts a case once, however often it is repeated', async () => {
    const repeated = check(await outputsOf({ repeat: 3 }), sampled)

    expect(repeated).toMatchObject({ labelled: 60, corrected: check(outputs, sampled).corrected })
  })

  test('counts a task that failed as an output that people would fail', async () => {
    const crashing = await outputsOf({ task: (n) => (n % 2 ? 'good' : Promise.reject(new Error('down'))) })
    const { corrected } = check(
      crashing,
      label(crashing, new Sample(crashing, new Map()).waiting().slice(0, 40)),
    )

    expect(corrected.rate).toBeCloseTo(0.5, 1)
  })

  test('is not given for a run that was cut short, or beside a label that cannot be read', () => {
    const { evaluation } = outputs
    const cut = Outputs.of({ ...evaluation, notRun: 1, cases: [...evaluation.cases] })

    expect(check(cut, sampled).whyNot).toBe('incomplete')
    expect(checkLabels(outputs, { records: sampled, unreadable: ['x'] }).corrected).toBeNull()
  })

  test('a small dataset needs only a label on each output', async () => {
    const small = await outputsOf({ count: 8 })

    expect(check(small, label(small, small.order.slice(0, 7))).whyNot).toBe('too-few')
    expect(check(small, label(small, small.order)).corrected.rate).toBe(0.75)
    // An answer that was taken back and changed cannot be asked again, and must not stand in the way.
    const wrong = label(small, small.order.slice(0, 1)).map((each) => ({
      ...each,
      label: each.label === 'pass' ? 'fail' : 'pass',
    }))
    expect(check(small, [...wrong, ...label(small, small.order)])).toMatchObject({
      whyNot: undefined,
      sample: { size: 8, gaps: 1 },
    })
  })

  test('the order never changes, or stored samples would give no figure', () => {
    expect(
      first(5)
        .map(({ testCase }) => testCase.id)
        .join(),
    ).toMatchInlineSnapshot(`"n95,n168,n89,n128,n182"`)
  })

  test("a person's latest answer stands, and an even split is in no agreement", () => {
    const [one] = first(1)
    const said = (...answers) => answers.flatMap(([by, given]) => label(outputs, [one], { by, label: given }))
    const labelOf = (...answers) => opinionsOf(said(...answers).reverse()).get(one.id)?.label

    expect(labelOf(['a', 'pass'], ['a', 'fail'])).toBe('fail')
    expect(labelOf(['a', 'pass'], ['b', 'fail'], ['c', 'fail'])).toBe('fail')
    expect(labelOf(['a', 'pass'], ['b', 'fail'], ['b', null])).toBe('pass')
    expect(check(outputs, said(['a', 'pass'], ['a', null])).labelled).toBe(0)
    expect(check(outputs, said(['a', 'pass'], ['b', 'fail']))).toMatchObject({
      labelled: 1,
      disputed: 1,
      results: [{ labelled: 0 }],
    })
  })
})

test('agreement() lists where the judge and the label differ, not what the judge failed', async () => {
  const rows = {
    strict: [false, 'pass'],
    right: [false, 'fail'],
    kind: [true, 'fail'],
    fine: [true, 'pass'],
    good: [true, 'pass'],
  }
  const { analyses } = await runEvaluation('e', {
    dataset: dataset('d', {
      cases: Object.entries(rows).map(([name, [input, human]]) => ({ name, input, metadata: { human } })),
    }),
    task: (input) => input,
    evaluators: [
      defineEvaluator({ name: 'judge', evaluate: ({ output }) => ({ value: output, reason: 'why' }) }),
    ],
    reportEvaluators: [agreement({ result: 'judge', labelKey: 'human' })],
  })

  expect(analyses).toMatchObject([
    {
      rows: [
        ['kind', 'fail', 'pass', 'why'],
        ['strict', 'pass', 'fail', 'why'],
      ],
    },
    { value: expect.closeTo(1 / 6) },
    { value: 0.6 },
    { title: 'Agreement of judge: passes bad', value: 1 / 2, direction: 'lower' },
    { title: 'Agreement of judge: fails good', value: 1 / 3 },
    { type: 'confusion_matrix' },
  ])
})
