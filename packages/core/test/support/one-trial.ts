import { dataset, runEvaluation } from '../../src'

/** Runs evaluators on one case, and gives its trial. */
export async function oneTrial(evaluators, testCase: object, task: () => unknown, options: object = {}) {
  const report = await runEvaluation('e', {
    dataset: dataset('d', { cases: [{ input: 'q', ...testCase }] }),
    task,
    evaluators: [evaluators].flat(),
    ...options,
  })
  return report.cases[0].runs[0]
}

export const valuesOf = (results: Record<string, { value: unknown }>) =>
  Object.fromEntries(Object.entries(results).map(([name, { value }]) => [name, value]))
