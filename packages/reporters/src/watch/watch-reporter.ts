import { evaluationKey, type EvaluationRef, type EvaluationReport, type Report } from '@evals/core'
import { accountOf, type Cause } from '../account'
import type { Reporter } from '../reporter'
import type { TableOptions } from '../table/options'
import { runErrorLines } from '../table/run-summary'
import { hasSummary, tableReporter, writeTables } from '../table/table-reporter'
import { toText } from '../text/safe-text'
import { createStyle } from '../text/style'
import { rerunLines } from './rerun-screen'
import { sinceLastRun } from './since-last-run'

/** The heading and "Running…" above, and "Waiting…" and the cursor below. */
const FRAME_ROWS = 5
/** What long errors may not take from the changes and the verdict. */
const LEAST_ROWS = 12

interface WatchView {
  /** The last result of each evaluation, by its key. */
  previous: ReadonlyMap<string, EvaluationReport>
  /** All of the project's. */
  evalFiles: readonly string[]
  table: TableOptions | undefined
  /** Leaves out the table of an evaluation that has run before, so that the changes stay on the screen. */
  brief: boolean
}

export function watchReporter({ previous, evalFiles, table: options = {}, brief }: WatchView): Reporter {
  const isInFull = (evaluation: EvaluationRef): boolean => !brief || !previous.has(evaluationKey(evaluation))
  const table = tableReporter(options)
  return {
    onEvent: (event, context) => table.onEvent?.(event, context),
    onFinish(report, context) {
      // Its successor is about to start.
      if (report.status === 'interrupted') return
      const style = createStyle(context)
      const gate = report.gate && { ...report.gate, acceptWith: report.gate.acceptWith && 'the u key' }
      const account = accountOf({ ...report, gate, filtered: leavesAnyOut(report, evalFiles) })
      // These may scroll away, so they come before the changes and the verdict.
      writeTables(report, account, options, context, isInFull)
      const errors = runErrorLines(report.errors, style)
      context.writeError(toText(errors))
      if (!hasSummary(report)) return

      const reruns = report.evaluations.flatMap((current) => {
        const before = previous.get(evaluationKey(current))
        return before ? sinceLastRun(before, current) : []
      })
      // The cases behind a fallen average are among the changes already.
      const evaluations = account.evaluations.map((each) =>
        isInFull(each) ? each : { ...each, causes: each.causes.map(withoutRepeats) },
      )
      const rows = reruns.length > 0 && context.height ? context.height - FRAME_ROWS : Infinity
      const room = Math.max(rows - errors.length, Math.min(rows, LEAST_ROWS))
      context.write(toText(rerunLines(reruns, { ...account, evaluations }, style, room)))
    },
  }
}

/** A save names its files as a filter does, though they may be all that there are. */
function leavesAnyOut({ filtered, scope }: Report, evalFiles: readonly string[]): boolean {
  const { paths, filters = [], leftOut = [] } = scope ?? {}
  if (!paths) return filtered
  return filters.length + leftOut.length > 0 || evalFiles.some((file) => !paths.includes(file))
}

function withoutRepeats(cause: Cause): Cause {
  return cause.kind === 'average-fell' ? { ...cause, caseLines: [] } : cause
}
