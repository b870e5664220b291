import { evaluationKey, type EvaluationReport, type Problem } from '@evals/core'
import type { Reporter } from '../reporter'
import { createStyle } from '../text/style'
import type { TableOptions } from './options'
import { sinceLastRun } from './since-last-run'
import { tableReporter, toText } from './table-reporter'

export interface WatchView {
  /** The last result of each evaluation, by its key. */
  previous: ReadonlyMap<string, EvaluationReport>
  table: TableOptions | undefined
  /** Leaves out the table of an evaluation that has run before, so that the changes stay on the screen. */
  brief: boolean
}

export function watchReporter({ previous, table: options, brief }: WatchView): Reporter {
  const isInFull = (evaluation: EvaluationReport): boolean =>
    !brief || !previous.has(evaluationKey(evaluation))
  const table = tableReporter(options, isInFull)
  return {
    onEvent: (event, context) => table.onEvent?.(event, context),
    onFinish(report, context) {
      // Its successor is about to start.
      if (report.status === 'interrupted') return
      for (const evaluation of report.evaluations) {
        const before = previous.get(evaluationKey(evaluation))
        if (before) context.write(toText(['', ...sinceLastRun(before, evaluation, createStyle(context))]))
      }
      const gate = report.gate && { ...report.gate, acceptWith: report.gate.acceptWith && 'the u key' }
      const evaluations = report.evaluations.map((each) =>
        isInFull(each) ? each : { ...each, problems: each.problems.map(withoutRepeats) },
      )
      return table.onFinish?.({ ...report, gate, evaluations }, context)
    },
  }
}

/** The cases behind a fallen average are listed above it already. */
function withoutRepeats(problem: Problem): Problem {
  return problem.code === 'average-fell' ? { ...problem, details: undefined } : problem
}
