import { randomUUID } from 'node:crypto'
import { rmSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { collectEvaluations, loadEvaluation, runTrial, trialsOf, type RunContext } from '@evals/core'
import { importFresh, isCommonjs } from './loader/import-fresh'

const REHEARSAL = `import { dataset, equalsExpected, evaluate } from 'evals-runner'
const text: string = 'Long enough to be searched for each secret that is known.'
evaluate('warm', {
  dataset: dataset('warm', { cases: [{ input: text, expected: text }] }),
  task: async (input) => input,
  evaluators: [equalsExpected()],
})
`

/** Runs an eval file of our own and drops its result, so that the next save waits neither for the compiler to start nor for V8 to compile the engine. */
export async function warmUp(folder: string, evalFile: string, context: RunContext): Promise<void> {
  const file = path.join(folder, `${randomUUID()}${isCommonjs(evalFile) ? '.cts' : '.mts'}`)
  try {
    writeFileSync(file, REHEARSAL)
    for (const evaluation of await collectEvaluations(file, (restart) => importFresh([file], restart))) {
      const loaded = await loadEvaluation(evaluation, '', {}, context)
      for (const trial of trialsOf(loaded.plan.cases, 1)) await runTrial(loaded, trial, {})
    }
  } finally {
    rmSync(file, { force: true })
  }
}
