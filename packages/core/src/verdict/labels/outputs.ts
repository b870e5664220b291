import { hashJson } from '../../base/values/identity'
import type { Json } from '../../base/values/json'
import { compareText } from '../../base/values/names'
import { getOwn, mapValues } from '../../base/values/records'
import type { Subject } from '../../model/label'
import type { CaseReport, EvaluationFacts } from '../../model/records/report'
import { hasOutput, type TrialResult } from '../../model/records/trial-result'

/** One trial's output. `id` is absent if the task failed, which leaves nothing to label. */
export interface Output {
  id: string | undefined
  testCase: CaseReport
  /** Its place in the case's `runs`. */
  trial: number
  result: TrialResult
}

export type Labellable = Output & { id: string }

/** Stored labels are found by this, so it must never change. The letters keep a spreadsheet from seeing a number. */
export function outputId(evaluation: string, testCase: Subject['case'], output: Json | undefined): string {
  const { id, input, expected, media } = testCase
  const parts = [input, expected, media as Json | undefined, output].map((part) =>
    part === undefined ? [] : [part],
  )
  return `out-${hashJson([evaluation, id, ...parts])}`
}

export function outputAt(evaluation: string, testCase: CaseReport, trial: number): Output {
  const result = testCase.runs[trial] as TrialResult
  const id = hasOutput(result) ? outputId(evaluation, testCase, result.output) : undefined
  return { id, testCase, trial, result }
}

const made = new WeakMap<CaseReport[], Outputs>()

/** An evaluation's outputs, by id and in the order in which to label them. */
export class Outputs {
  /** Equal outputs of one case are one, and the first stands for them. */
  readonly byId = new Map<string, Labellable>()
  /**
   * Each case's first trial, shuffled, so that the first n are a random sample whatever n is. The outputs are the seed:
   * everyone gets the same order, and an app that was mended where its sample failed gets another sample.
   */
  readonly order: Output[]

  /** It reads every output, so it is made once for the same cases. */
  static of(evaluation: EvaluationFacts): Outputs {
    const outputs = made.get(evaluation.cases) ?? new Outputs(evaluation)
    made.set(evaluation.cases, outputs)
    return outputs
  }

  private constructor(readonly evaluation: EvaluationFacts) {
    const firsts = evaluation.cases.flatMap((testCase) =>
      testCase.runs.map((_, trial) => this.#add(testCase, trial)).slice(0, 1),
    )
    const seed = hashJson(firsts.map(({ id, testCase }) => id ?? testCase.id).sort())
    this.order = firsts
      .map((output) => ({ output, draw: hashJson([seed, output.testCase.id]) }))
      .sort((a, b) => compareText(a.draw, b.draw))
      .map(({ output }) => output)
  }

  #add(testCase: CaseReport, trial: number): Output {
    const output = outputAt(this.evaluation.name, testCase, trial)
    if (output.id && !this.byId.has(output.id)) this.byId.set(output.id, output as Labellable)
    return output
  }

  verdictsOn({ testCase, result }: Output): Subject['verdicts'] {
    const { evaluators = {}, evaluatorsByCase = {} } = this.evaluation
    const sources = { ...evaluators, ...getOwn(evaluatorsByCase, testCase.id) }
    return mapValues(result.assertions, ({ value, version }, name) => {
      // A judge's version leaves out its rubric.
      const source = getOwn(sources, getOwn(result.sources ?? {}, name) ?? name)
      return { pass: value, judge: hashJson([version ?? null, source?.arguments ?? null]) }
    })
  }

  subjectOf(labellable: Labellable, run: string): Subject {
    const { id, name, input, expected, metadata, tags, conversation, media } = labellable.testCase
    const { output, retrieval, toolCalls } = labellable.result
    return {
      id: labellable.id,
      evaluation: { file: this.evaluation.file, name: this.evaluation.name },
      case: { id, name, input, expected, metadata, tags, conversation, media },
      output,
      retrieval,
      toolCalls,
      run,
      verdicts: this.verdictsOn(labellable),
    }
  }
}
