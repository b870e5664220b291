import {
  isEmpty,
  summarize,
  type CaseReport,
  type EvaluationReport,
  type Summary,
  type TrialResult,
} from '@evals/core'
import type { Column } from '../text/box-table'
import { clip } from '../text/clip'
import { safeLine, safeText } from '../text/safe-text'
import type { Colors } from '../text/style'
import { Cells, distinct } from './cells'
import { Changes } from './changes'
import type { TableOptions } from './options'

/** A column of the evaluation's table: its lines for a case, and for the Averages row. */
interface ResultColumn extends Column {
  cell(testCase: CaseReport): string[]
  average?(summary: Summary): string[]
}

export function resultColumns(
  report: EvaluationReport,
  options: TableOptions,
  colors: Colors,
): ResultColumn[] {
  const { summary, cases } = report
  const changes = new Changes(report.comparison, colors)
  const cells = new Cells(options, colors, changes)
  const errors = (inEvaluators: boolean, header: string): ResultColumn | false => {
    const pick = ({ errors }: TrialResult): TrialResult['errors'] =>
      errors.filter(({ phase }) => (phase === 'evaluator') === inEvaluators)
    const cell = ({ runs }: CaseReport): string[] =>
      distinct(
        runs.flatMap(pick).map(({ evaluator, phase, message }) => `${evaluator ?? phase}: ${message}`),
      ).map((text) => colors.red(safeText(clip(text.split('\n', 1)[0] ?? '', 100))))
    return (
      summary.errored > 0 &&
      cases.some(({ runs }) => runs.some((result) => pick(result).length > 0)) && { header, cell }
    )
  }

  const columns: (ResultColumn | false | undefined)[] = [
    {
      header: 'Case ID',
      cell: ({ id, name }) => [colors.bold(safeLine(clip(name, 200))), ...changes.noteOn(id)],
      average: () => [colors.bold('Averages')],
    },
    options.includeInput && { header: 'Inputs', cell: ({ input }) => cells.value(input) },
    options.includeMetadata && { header: 'Metadata', cell: ({ metadata }) => cells.value(metadata) },
    options.includeExpectedOutput && {
      header: 'Expected Output',
      cell: ({ expected }) => cells.value(expected),
    },
    options.includeOutput && {
      header: 'Outputs',
      cell: ({ runs }) => distinct(runs.flatMap(({ output }) => cells.value(output))),
    },
    !isEmpty(summary.scores) && {
      header: 'Scores',
      cell: (testCase) => cells.scores(testCase),
      average: (all) => cells.scoreAverages(all),
    },
    !isEmpty(summary.labels) && {
      header: 'Labels',
      cell: (testCase) => cells.labels(testCase),
      average: ({ labels }) => Object.entries(labels).map(([name, shares]) => cells.shares(name, shares)),
    },
    !isEmpty(summary.metrics) && {
      header: 'Metrics',
      cell: (testCase) => cells.metrics(testCase),
      average: (all) => cells.metricAverages(all),
    },
    (!isEmpty(summary.assertions) || summary.unchecked > 0) && {
      header: 'Assertions',
      cell: (testCase) => [...cells.assertions(testCase), ...changes.assertionsOf(testCase.id)],
      average: ({ assertions }) => [...cells.assertionRate(assertions), ...changes.assertionAverages()],
    },
    options.includeEvaluatorFailures !== false && errors(true, 'Evaluator Failures'),
    errors(false, 'Errors'),
    options.includeDurations !== false && {
      header: options.includeTotalDuration ? 'Durations' : 'Duration',
      align: 'right',
      cell: (testCase) => [
        ...cells.durations(summarize([testCase])),
        ...(testCase.runs.some(({ replayed }) => replayed) ? [colors.dim('replayed')] : []),
      ],
      average: (all) => cells.durations(all),
    },
  ]
  return columns.filter((column) => !!column)
}
