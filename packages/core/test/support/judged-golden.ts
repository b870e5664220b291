import { dataset, runEvaluation } from '../../src'

export const verdicts = (answers: string) => ({
  verdicts: [...answers].map((answer, index) => ({
    number: index + 1,
    item: `item ${index + 1}`,
    reason: 'why',
    verdict: answer === 'y' ? 'yes' : 'no',
  })),
})
export const GOLDEN = {
  input: 'q',
  actualOutput: 'One. Two. Three. Four.',
  expectedOutput: 'Five. Six. Seven. Eight.',
  retrievalContext: ['1', '2', '3', '4'],
  context: ['1', '2', '3', '4'],
}

/** Runs one evaluator on one golden, with a judge that gives `reply`. */
export async function runOf(evaluator, reply, golden: object = GOLDEN, options = {}) {
  const judge = typeof reply === 'function' ? reply : () => reply
  const report = await runEvaluation('e', {
    dataset: dataset('d', { goldens: [golden] }),
    evaluators: [evaluator],
    judge,
    ...options,
  })
  return report.cases[0].runs[0]
}
