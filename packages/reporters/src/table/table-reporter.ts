import type { EvaluationReport } from '@evals/core'
import type { Reporter } from '../reporter'
import { defuseLogCommands } from '../text/safe-text'
import { createStyle } from '../text/style'
import { evaluationLines } from './evaluation-table'
import type { TableOptions } from './options'
import { Progress } from './progress'
import { runErrorLines, runSummaryLines } from './run-summary'
import { variantLines } from './variants-table'

export function toText(lines: readonly string[]): string {
  return lines.length > 0 ? defuseLogCommands(`${lines.join('\n')}\n`) : ''
}

export function tableReporter(
  options: TableOptions = {},
  hasTable: (evaluation: EvaluationReport) => boolean = () => true,
): Reporter {
  let progress: Progress | undefined
  return {
    onEvent(event, context) {
      if (context.destination === 'file') return
      if (event.type === 'started') progress = new Progress(context)
      progress?.update(event)
      if (event.type === 'finished') progress?.stop()
    },
    onFinish(report, context) {
      const style = createStyle(context)
      for (const evaluation of report.evaluations) {
        if (evaluation.cases.length > 0 && hasTable(evaluation))
          context.write(toText(['', ...evaluationLines(evaluation, options, style)]))
      }
      for (const group of report.variants ?? [])
        context.write(toText(['', ...variantLines(group, report.evaluations, style)]))
      context.writeError(toText(runErrorLines(report.errors, style)))
      if (report.evaluations.length > 0 || report.errors.length === 0) {
        context.write(toText(['', ...runSummaryLines(report, style)]))
      }
    },
  }
}

/** When stdout holds a machine format, this says on stderr why the exit code is not 0. */
export function problemsReporter(): Reporter {
  return {
    onFinish(report, context) {
      if (report.status === 'passed') return
      const style = createStyle(context)
      context.writeError(
        toText([...runErrorLines(report.errors, style), '', ...runSummaryLines(report, style)]),
      )
    },
  }
}
