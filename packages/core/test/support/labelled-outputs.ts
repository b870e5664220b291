import { dataset, runEvaluation } from '../../src'
import { Outputs } from '../../src/files/labels'

export const answerOf = (n: number) => (n % 4 === 0 ? `bad ${n}` : `good ${n}`)
/** It misses one bad output in three. */
export const judge = ({ input, output }) => !output.includes('bad') || input % 3 === 0

export async function outputsOf({
  count = 200,
  ...options
}: { count?: number; [option: string]: unknown } = {}) {
  const cases = Array.from({ length: count }, (_, n) => ({ name: `n${n}`, input: n }))
  return Outputs.of(
    await runEvaluation('e', {
      dataset: dataset('d', { cases }),
      task: answerOf,
      evaluators: [judge],
      ...options,
    }),
  )
}
