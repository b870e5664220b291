import type { EvaluationReport, Report } from '@evals/core'
import { accountOf, type Account } from '../account'
import type { Reporter, ReporterContext } from '../reporter'
import { toText } from '../text/safe-text'
import { createStyle } from '../text/style'
import { evaluationLines } from './evaluation-table'
import type { TableOptions } from './options'
import { Progress } from './progress'
import { runErrorLines, runSummaryLines } from './run-summary'
import { variantLines } from './variants-table'

export function tableReporter(options: TableOptions = {}): Reporter {
  let progress: Progress | undefined
  return {
    onEvent(event, context) {
      if (context.destination === 'file') return
      if (event.type === 'started') progress = new Progress(context)
      progress?.update(event)
      if (event.type === 'finished') progress?.stop()
    },
    onFinish(report, context) {
      const [account, style] = [accountOf(report), createStyle(context)]
      writeTables(report, account, options, context)
      context.writeError(toText(runErrorLines(report.errors, style)))
      if (hasSummary(report)) context.write(toText(['', ...runSummaryLines(account, style)]))
    },
  }
}

/** If nothing loaded, the errors say all. */
export function hasSummary({ evaluations, errors }: Report): boolean {
  return evaluations.length > 0 || errors.length === 0
}

export function writeTables(
  { evaluations, variants = [] }: Report,
  account: Account,
  options: TableOptions,
  context: ReporterContext,
  hasTable: (evaluation: EvaluationReport) => boolean = () => true,
): void {
  const style = createStyle(context)
  evaluations.forEach((evaluation, index) => {
    const own = account.evaluations[index]
    if (own && evaluation.cases.length > 0 && !evaluation.onlyCompared && hasTable(evaluation))
      context.write(toText(['', ...evaluationLines(evaluation, own, options, style)]))
  })
  for (const group of variants) context.write(toText(['', ...variantLines(group, evaluations, style)]))
}

/** When stdout holds a machine format, this says on stderr why the exit code is not 0. */
export function problemsReporter(): Reporter {
  return {
    onFinish(report, context) {
      if (report.status === 'passed') return
      const style = createStyle(context)
      context.writeError(
        toText([...runErrorLines(report.errors, style), '', ...runSummaryLines(accountOf(report), style)]),
      )
    },
  }
}
