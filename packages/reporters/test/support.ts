import { dataset, equalsExpected, runEvaluation, toReport } from '@evals/core'
import type { Reporter, ReporterContext } from '../src'

export const evaluated = (cases, options = {}, name = 'demo') =>
  runEvaluation(name, {
    dataset: dataset('d', { cases }),
    task: (input) => input,
    evaluators: [equalsExpected()],
    ...options,
  })

export function reportOf(evaluations, facts = {}) {
  const run = { id: '', startedAt: '', filtered: false, durationMs: 1, interrupted: false }
  return toReport({ ...run, skipped: [], errors: [], evaluations, ...facts })
}

/** Each piece that a reporter writes. */
export async function written(reporter: Reporter, report, context: Partial<ReporterContext> = {}) {
  const pieces: string[] = []
  const write = (text: string) => void pieces.push(text)
  await reporter.onFinish(report, {
    write,
    writeError: write,
    root: '.',
    width: 80,
    color: false,
    destination: 'file',
    ...context,
  })
  return pieces
}
