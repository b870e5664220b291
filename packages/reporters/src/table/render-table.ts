import { checkOptions, compareVariants, rules, type EvaluationReport } from '@evals/core'
import { accountOfEvaluation } from '../account'
import { createStyle } from '../text/style'
import { evaluationLines } from './evaluation-table'
import { TABLE_RULES, type TableOptions } from './options'
import { variantLines } from './variants-table'
import { verdictLines } from './verdict-lines'

export interface RenderTableOptions extends TableOptions {
  /** Columns to fit into. Default 120. */
  width?: number
  /** Default `false`. */
  color?: boolean
}

/** An evaluation's table, its failures and its verdict, as text. */
export function renderTable(
  report: EvaluationReport | readonly EvaluationReport[],
  options: RenderTableOptions = {},
): string {
  checkOptions('renderTable()', options, { ...TABLE_RULES, width: rules.positiveCount, color: rules.boolean })
  const style = createStyle(options)
  const reports = [report].flat()
  const parts = reports.map((each) => ({ each, account: accountOfEvaluation(each) }))
  const blocks = [
    ...parts.map(({ each, account }) => evaluationLines(each, account, options, style)),
    ...compareVariants(reports).map((group) => variantLines(group, reports, style)),
    parts.flatMap(({ account }) => verdictLines(account, style)),
  ]
  return blocks.map((lines) => lines.join('\n')).join('\n\n')
}
