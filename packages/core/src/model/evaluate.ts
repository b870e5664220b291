import { processWide } from '../process-wide'
import { UsageError } from '../usage-error'
import { defineEvaluation, type Evaluation, type EvaluationOptions } from './evaluation'

export type EvaluateFunction = <Input, Output, Expected, Metadata, Fixture = undefined>(
  name: string,
  options: EvaluationOptions<Input, Output, Expected, Metadata, Fixture>,
) => void

export interface Evaluate extends EvaluateFunction {
  /** Runs this and skips the rest of its file. Refused in CI without `--allowOnly`. */
  only: EvaluateFunction
  skip: EvaluateFunction
}

const collector = processWide<{ found?: Evaluation[] }>('collector', () => ({}))

function register(mode: Evaluation['mode']): EvaluateFunction {
  return (name, options) => {
    const { found } = collector
    if (!found) {
      throw new UsageError(
        'OUTSIDE_EVAL_FILE',
        `evaluate("${name}") was called while no eval file was loading. Call it at the top level of a ` +
          '*.eval.ts file and run `npx evals run`, or use runEvaluation() in your own script.',
      )
    }
    if (found.some((other) => other.name === name)) {
      throw new UsageError(
        'DUPLICATE_EVALUATION',
        `Two evaluations are named "${name}". Rename one; reports match evaluations by file and name.`,
      )
    }
    found.push(defineEvaluation(name, options, mode))
  }
}

/** Declares that a task is to be run on a dataset and judged. */
export const evaluate: Evaluate = Object.assign(register('run'), {
  only: register('only'),
  skip: register('skip'),
})

/** The evaluations declared while `load` runs. Load one file at a time. */
export async function collectEvaluations(load: () => Promise<unknown>): Promise<Evaluation[]> {
  const found: Evaluation[] = (collector.found = [])
  try {
    await load()
    return found
  } finally {
    // After a timeout the next file may be loading already.
    if (collector.found === found) collector.found = undefined
  }
}
