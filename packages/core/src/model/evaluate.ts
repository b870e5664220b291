import { realpathSync } from 'node:fs'
import { processWide } from '../base/process-wide'
import { callers } from '../base/stack'
import { UsageError } from '../base/usage-error'
import { defineEvaluations, type Evaluation, type EvaluationOptions } from './evaluation'

interface EvaluateFunction {
  // TypeScript first checks a call without its untyped functions, and with the defaults for what those would
  // tell. Every evaluator accepts `never`, so none is refused before the task has been read.
  <Input, Expected, Metadata, Output = never, Fixture = undefined, Variant = undefined>(
    name: string,
    options: EvaluationOptions<Input, Output, Expected, Metadata, Fixture, Variant> & { task: unknown },
  ): void
  // With no task, the outputs are the goldens' texts.
  <Input, Expected, Metadata, Output = string, Fixture = undefined, Variant = undefined>(
    name: string,
    options: EvaluationOptions<Input, Output, Expected, Metadata, Fixture, Variant>,
  ): void
}

interface Evaluate extends EvaluateFunction {
  /**
   * Runs this and skips the rest of its file. Refused in CI without `--allow-only`.
   * @example
   * evaluate.only('answers', { dataset: questions, task: answer, evaluators: [equalsExpected()] })
   */
  only: EvaluateFunction
  /**
   * Declares an evaluation that is not run.
   * @example
   * evaluate.skip('answers', { dataset: questions, task: answer, evaluators: [equalsExpected()] })
   */
  skip: EvaluateFunction
}

interface Collector {
  file?: string
  found?: Evaluation[]
  /** The names that were passed to `evaluate`, and those of their evaluations, which differ for variants. */
  taken?: { given: Set<string>; made: Set<string> }
}

const collector = processWide<Collector>('collector', () => ({}))

function register(mode: Evaluation['mode']): EvaluateFunction {
  return (name: string, options: unknown) => {
    const { found } = collector
    if (!found) {
      throw new UsageError(
        'OUTSIDE_EVAL_FILE',
        `evaluate("${name}") was called while no eval file was loading. Call it at the top level of a ` +
          '*.eval.ts file and run `npx evals run`, or use runEvaluation() in your own script.',
      )
    }
    const origin = callers().at(-1)
    const isOwn = origin?.file === collector.file
    // An eval file that is imported for its dataset has its evaluations run, and paid for, under its own name.
    if (!isOwn && /\.eval\.\w+$/.test(origin?.file ?? '')) return
    const defined = defineEvaluations(name, options, mode)
    const { given, made } = (collector.taken ??= { given: new Set(), made: new Set() })
    if (given.has(name) || defined.some((each) => made.has(each.name))) {
      throw new UsageError(
        'DUPLICATE_EVALUATION',
        `Two evaluations are named "${name}". Rename one; reports match evaluations by file and name.`,
      )
    }
    given.add(name)
    for (const each of defined) made.add(each.name)
    found.push(...defined.map((each) => ({ ...each, line: isOwn ? origin?.line : undefined })))
  }
}

/**
 * Declares that a task is to be run on a dataset and scored.
 * @example
 * evaluate('answers', { dataset: questions, task: answer, evaluators: [equalsExpected()] })
 */
export const evaluate: Evaluate = Object.assign(register('run'), {
  only: register('only'),
  skip: register('skip'),
})

/** The evaluations that `file` declares while `load` runs. Load one file at a time, and call `restart` to begin again. */
export async function collectEvaluations(
  file: string,
  load: (restart: () => void) => Promise<unknown>,
): Promise<Evaluation[]> {
  const found: Evaluation[] = []
  Object.assign(collector, { file: realpathSync(file), found, taken: undefined })
  try {
    await load(() => {
      found.length = 0
      collector.taken = undefined
    })
    return found
  } finally {
    // After a timeout the next file may be loading already.
    if (collector.found === found) collector.found = undefined
  }
}
