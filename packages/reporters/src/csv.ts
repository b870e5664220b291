import { getOwn, type CaseReport, type Json, type Report, type Result, type TrialResult } from '@evals/core'
import {
  accountOf,
  CASE_MARKS,
  errorHeadline,
  trialsOf,
  trialState,
  whyUnchecked,
  type CaseAccount,
} from './account'
import type { Reporter } from './reporter'
import { clip } from './text/clip'
import { defuseLogCommands, safeText } from './text/safe-text'

type Cell = string | number | boolean | undefined

interface Row {
  file: string
  evaluation: string
  testCase: CaseReport
  account: CaseAccount
  result: TrialResult
  isRerun: boolean
}

type Column = [name: string, cell: (row: Row) => Cell]

/** Excel holds 32,767 characters in a cell, and spills the rest of a longer one into the next rows. */
const MAX_CELL = 32_000
/** A result that is named after its case would otherwise give a column to every case. */
const MAX_RESULT_COLUMNS = 200
/** What a spreadsheet would run, even one that trims spaces or takes full-width signs. A plain number is harmless. */
const FORMULA = /^(?!-\d+(?:\.\d+)?$)(?:\t|\s*[=+\-@＝＋－＠])/
const KINDS = ['assertion', 'score', 'label', 'metric'] as const

const LEADING: Column[] = [
  ['file', ({ file }) => file],
  ['evaluation', ({ evaluation }) => evaluation],
  ['case', ({ testCase }) => testCase.name],
  ['run', ({ result }) => result.trial + 1],
  ['rerun', ({ isRerun }) => isRerun],
  ['status', ({ result }) => trialState(result)],
  ['marks', ({ account }) => account.marks.map((mark) => CASE_MARKS[mark].label).join(', ')],
  ['input', ({ testCase }) => valueCell(testCase.input)],
  ['expected', ({ testCase }) => valueCell(testCase.expected)],
  ['output', ({ result }) => valueCell(result.output)],
]

const TRAILING: Column[] = [
  ['reasons', ({ result }) => reasonsOf(result).join('\n')],
  ['errors', ({ result }) => result.errors.map(errorHeadline).join('\n')],
  ['duration_ms', ({ result }) => Math.round(result.durationMs * 1000) / 1000],
  ['input_tokens', ({ result }) => result.usage?.task?.inputTokens],
  ['output_tokens', ({ result }) => result.usage?.task?.outputTokens],
  ['task_cost', ({ result }) => result.usage?.task?.cost ?? undefined],
  ['judge_cost', ({ result }) => result.usage?.judges?.cost ?? undefined],
  ['tags', ({ testCase }) => testCase.tags?.join(', ')],
  ['metadata', ({ testCase }) => valueCell(testCase.metadata)],
]

/** A row per trial, each written as it is made: the outputs need not fit in memory together. */
export function csvReporter(): Reporter {
  return {
    async onFinish(report, context) {
      const { stringify } = await import('csv-stringify/sync')
      // A spreadsheet that splits on another delimiter must not find a formula after it.
      const options = { record_delimiter: '\r\n', quoted_match: /[\n,;|\t]/ }
      const write = (cells: Cell[]): void => {
        const line = stringify([cells.map(cellText)], options)
        context.write(context.destination === 'file' ? line : defuseLogCommands(line))
      }
      const columns = [...LEADING, ...resultColumns(report), ...TRAILING]
      // Without a byte order mark, Excel misreads anything but ASCII.
      context.write('\ufeff')
      write(columns.map(([name]) => name))
      for (const row of rowsOf(report)) write(columns.map(([, cell]) => cell(row)))
    },
  }
}

function* rowsOf(report: Report): Generator<Row> {
  const accounts = accountOf(report).evaluations
  for (const [index, { file, name, cases }] of report.evaluations.entries()) {
    for (const [position, testCase] of cases.entries()) {
      const account = accounts[index]?.cases[position] as CaseAccount
      for (const [trial, result] of trialsOf(testCase).entries())
        yield { file, evaluation: name, testCase, account, result, isRerun: trial >= testCase.runs.length }
    }
  }
}

function resultColumns({ evaluations }: Report): Column[] {
  const columns = new Map<string, Column[1]>()
  let hasOthers = false
  const results = evaluations.flatMap(({ cases }) => cases.flatMap(trialsOf))
  for (const kind of KINDS) {
    const field = `${kind}s` as const
    for (const result of results) {
      for (const name of Object.keys(result[field])) {
        if (columns.has(`${kind}:${name}`)) continue
        if (columns.size === MAX_RESULT_COLUMNS) hasOthers = true
        else
          columns.set(`${kind}:${name}`, (row) =>
            valueOf(getOwn<Result<Cell> | number>(row.result[field], name)),
          )
      }
    }
  }
  const others: Column = [
    'other_results',
    ({ result }) => {
      const all = KINDS.flatMap((kind) =>
        Object.entries<Result<Cell> | number>(result[`${kind}s`]).map(
          ([name, each]) => [`${kind}:${name}`, valueOf(each)] as const,
        ),
      )
      const rest = all.filter(([name]) => !columns.has(name))
      return rest.length > 0 ? JSON.stringify(Object.fromEntries(rest)) : undefined
    },
  ]
  return hasOthers ? [...columns, others] : [...columns]
}

function valueOf(result: Result<Cell> | number | undefined): Cell {
  return typeof result === 'object' ? result.value : result
}

function reasonsOf(result: TrialResult): string[] {
  const given = [result.assertions, result.scores, result.labels].flatMap((results) =>
    Object.entries<Result<unknown>>(results).flatMap(([name, { reason }]) =>
      reason ? `${name}: ${reason}` : [],
    ),
  )
  return [...new Set([...[whyUnchecked(result) ?? []].flat(), ...given])]
}

function valueCell(json: Json | undefined): Cell {
  return typeof json === 'object' ? JSON.stringify(json) : json
}

function cellText(cell: Cell): string {
  if (typeof cell !== 'string') return String(cell ?? '')
  // Spelling out control codes makes a text longer, so it is measured after that.
  const text = clip(safeText(cell), MAX_CELL)
  return FORMULA.test(text) ? `'${text}` : text
}
