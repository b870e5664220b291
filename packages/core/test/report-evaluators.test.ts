import { expect, test } from 'vitest'
import {
  dataset,
  datasetFromText,
  incrementMetric,
  registerReportEvaluator,
  rocAuc,
  runEvaluation,
} from '../src'

test('a file names a report evaluator that is registered, or given to one load', async () => {
  const counting = (times: number) => ({
    name: 'Count',
    parameters: [],
    create:
      () =>
      ({ cases }) =>
        cases.length * times,
  })
  async function analysesOf(options = {}) {
    const text = 'cases: [{ inputs: a }, { inputs: b }]\nreport_evaluators: [Count]'
    const loaded = await datasetFromText(text, { format: 'yaml', ...options })
    return (await runEvaluation('e', { dataset: loaded, task: String, evaluators: [() => true] })).analyses
  }

  await expect(analysesOf()).rejects.toThrow('"Count"')
  registerReportEvaluator(counting(1))
  expect(await analysesOf({ reportEvaluatorTypes: [counting(10)] })).toMatchObject([{ value: 20 }])
  expect(await analysesOf()).toMatchObject([{ value: 2 }])
})

test('a curve can rank by a metric', async () => {
  const cases = [1, 2, 3, 4].map((input) => ({ input, expected: input % 2 === 0 }))
  const { analyses } = await runEvaluation('e', {
    dataset: dataset('d', { cases }),
    task: (input) => incrementMetric('confidence', input),
    evaluators: [() => true],
    reportEvaluators: [
      rocAuc({ scoreFrom: 'metrics', scoreKey: 'confidence', positiveFrom: 'expected_output' }),
    ],
  })

  expect(analyses).toContainEqual(expect.objectContaining({ type: 'scalar', value: 0.75 }))
})
