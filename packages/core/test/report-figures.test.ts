import { expect, test } from 'vitest'
import * as evals from '../src'

const { dataset, runEvaluation } = evals

// The expected figures are those of scikit-learn 1.9.1 and SciPy 1.18.1 on the same data.
const cases = Array.from({ length: 60 }, (_, index) => ({
  input: index,
  expected: 'abc'[index % 3],
  metadata: { human: ((index * 37) % 23) + ((index * 11) % 17) > 20 ? 'TRUE' : 'false' },
}))
const reportOf = (...reportEvaluators) =>
  runEvaluation('e', {
    dataset: dataset('d', { cases }),
    task: (index) => 'abc'[index % 4 ? index % 3 : ((index * 7) % 11) % 3],
    evaluators: [
      function judged({ input }) {
        return { score: ((input * 37) % 23) / 22, pass: (input * 37) % 23 >= 11 }
      },
    ],
    threshold: 0,
    reportEvaluators,
  })
const close = (...values) => values.map((value) => expect.closeTo(value, 12))

test('curves, and agreement', async () => {
  const options = { scoreKey: 'judged', positiveFrom: 'metadata', positiveKey: 'human', nThresholds: 5 }
  const { analyses } = await reportOf(
    evals.precisionRecall(options),
    evals.rocAuc(options),
    evals.kolmogorovSmirnov(options),
    evals.agreement({ result: 'judged', labelKey: 'human' }),
  )

  expect(analyses.flatMap(({ value }) => value ?? []).slice(0, 4)).toEqual(
    close(0.9407873526907674, 0.9517396184062851, 0.8114478114478114, 0.8006644518272426),
  )
  expect(analyses[2].curves[0].points).toMatchObject([{ x: 0, y: 0 }, {}, {}, {}, { x: 1, y: 1 }])
})

test('the confusion matrix, with each class', async () => {
  const [confusion, byClass] = (await reportOf(evals.confusionMatrix())).analyses

  expect(confusion).toMatchObject({
    classLabels: ['a', 'b', 'c'],
    matrix: [
      [18, 2, 0],
      [2, 16, 2],
      [1, 3, 16],
    ],
  })
  expect(byClass.rows[1]).toEqual(['b', ...close(0.7619047619047619, 0.8, 0.7804878048780488), 20])
})

test('one that cannot work fails the evaluation, and the others still count', async () => {
  const { status, errors, analyses } = await reportOf(
    evals.rocAuc({ scoreKey: 'judge', positiveFrom: 'expected_output', positiveLabel: 'a' }),
    evals.rocAuc({ scoreKey: 'judged', positiveFrom: 'expected_output' }),
    () => NaN,
    evals.rocAuc({ scoreKey: 'judged', positiveFrom: 'expected_output', positiveLabel: 'none' }),
    function size({ cases }) {
      return cases.length
    },
  )

  expect(status).toBe('failed')
  expect(errors.map(({ message }) => message).join()).toMatch(
    /Did you mean "judged".*neither a yes nor a no.*NaN/,
  )
  expect(analyses.slice(1)).toMatchObject([{ value: null }, { title: 'size', value: 60 }])
})
