import { existsSync, statSync } from 'node:fs'
import path from 'node:path'
import { UsageError } from '../../base/usage-error'
import { isPlainObject } from '../../base/values/json'
import { looseKey } from '../../base/values/names'
import { preview } from '../../base/values/preview'
import { getOwn } from '../../base/values/records'
import type { Columns } from '../../model/dataset'
import { readText } from '../disk/read-text'
import { readPydantic } from './layouts/pydantic'
import {
  byNumber,
  isCaseField,
  isInputColumn,
  isNearExpected,
  listColumns,
  readRecords,
  type ColumnNames,
  type Records,
} from './layouts/records'
import { findSummaryRows } from './layouts/stray-rows'
import { liftNested } from './nested-columns'
import { nameColumns, numbersIn } from './numbered-columns'
import type { Problems } from './problems'
import { isWithinLimits } from './syntax/limits'
import type { StoredDataset } from './types'

const SYNTAXES = {
  '.yaml': 'yaml',
  '.yml': 'yaml',
  '.json': 'json',
  '.jsonl': 'jsonl',
  '.ndjson': 'jsonl',
  '.csv': 'csv',
  '.tsv': 'tsv',
} as const
export type Syntax = (typeof SYNTAXES)[keyof typeof SYNTAXES]

/** YAML takes far longer to parse. */
const MAX_MEGABYTES = { yaml: 20, other: 200 }

export function syntaxOf(file: string, label: string): Syntax {
  const syntax = getOwn<Syntax>(SYNTAXES, path.extname(file).toLowerCase())
  if (syntax) return syntax
  const advice = /\.(?:xlsx?|ods|numbers)$/i.test(file) ? ' Save the sheet as "CSV UTF-8".' : ''
  throw new UsageError(
    'BAD_DATASET',
    `${label}: a dataset file ends in ${Object.keys(SYNTAXES).join(', ')}.${advice}`,
  )
}

/** What cannot be read at all is thrown, and the rest goes to `problems`. */
export function readDatasetFile(
  file: string,
  columns: Columns | undefined,
  problems: Problems,
): Promise<StoredDataset> {
  const { label } = problems
  const syntax = syntaxOf(file, label)
  const limit = MAX_MEGABYTES[syntax === 'yaml' ? syntax : 'other']
  if (existsSync(file) && statSync(file).size > limit * 1e6) {
    const advice =
      syntax === 'yaml' ? 'Save it as JSON instead' : 'Split it, or stream it from a "cases" function'
    throw new UsageError('BAD_DATASET', `${label} is over the limit of ${limit} MB. ${advice}.`)
  }
  return parseDataset(readText(file, label), syntax, columns, problems)
}

export async function parseDataset(
  text: string,
  syntax: Syntax,
  columns: Columns | undefined,
  problems: Problems,
): Promise<StoredDataset> {
  const numbers = numbersIn(columns, syntax === 'csv' || syntax === 'tsv', problems.label)
  const names = columns && nameColumns(columns)
  const content = await parseSyntax(text, syntax, names, numbers, problems)
  const empty = { cases: [], evaluators: [], reportEvaluators: [] }
  if (!content) return empty
  const dataset =
    'rows' in content
      ? { ...empty, ...(await fromRecords(content, names, problems)) }
      : readPydantic(content.top, problems)
  if ('top' in content && columns)
    problems.add(undefined, 'This is a Pydantic Evals file, whose keys are fixed. Remove "columns".')
  if (dataset.cases.length === 0 && problems.count === 0) problems.add(undefined, 'It has no cases. Add one.')

  const firstNamed = new Map<string, number>()
  dataset.cases.forEach(({ name }, index) => {
    if (name === undefined) return
    const first = firstNamed.get(name)
    if (first === undefined) return void firstNamed.set(name, index)
    const line = problems.lineOf(dataset.pathOf?.(first) ?? [])
    const fix = 'rows' in content ? 'Rename one, or set columns: { name: null }' : 'Rename one'
    problems.add(dataset.pathOf?.(index), `The case at line ${line} is also named "${name}". ${fix}.`)
  })
  return dataset
}

// Each parser is imported when a file needs it.
async function parseSyntax(
  text: string,
  syntax: Syntax,
  columns: ColumnNames | undefined,
  numbers: readonly number[],
  problems: Problems,
): Promise<Records | { top: Record<string, unknown> } | undefined> {
  if (text.trim() === '') return problems.add(undefined, 'The file is empty. Add a case.')
  if (syntax === 'csv' || syntax === 'tsv') {
    const { parseTable } = await import('./syntax/csv')
    const isInput = (column: string): boolean => isInputColumn(column, columns) || /^scenario$/i.test(column)
    const table =
      numbers.length > 0
        ? (await import('./syntax/headless-csv')).parseHeadless(text, syntax === 'tsv', numbers, problems)
        : parseTable(text, syntax === 'tsv', isInput, problems)
    return table && { ...table, areCells: true }
  }
  const data =
    syntax === 'yaml'
      ? (await import('./syntax/yaml')).parseDatasetYaml(text, problems)
      : (await import('./syntax/json'))[syntax === 'json' ? 'parseJson' : 'parseJsonLines'](text, problems)
  if (data === undefined || !isWithinLimits(data, problems)) return undefined
  if (isPlainObject(data)) return { top: data }
  if (!Array.isArray(data))
    return problems.add(
      1,
      `A dataset is a list of records or a map with "cases", but this is ${preview(data)}.`,
    )

  const keys = new Set<string>()
  data.forEach((row: unknown, index) => {
    if (isPlainObject(row)) for (const key in row) keys.add(key)
    else
      problems.add(
        [index],
        `A record must be an object, such as {"input": "…"}, but this is ${preview(row)}.`,
      )
  })
  if (data.every(isPlainObject)) return { columns: [...keys], rows: data, areCells: false }
  // The other records are still checked, at their own lines.
  const places = data.flatMap((row, index) => (isPlainObject(row) ? index : []))
  const { lineOf } = problems
  problems.lineOf = ([index]) => lineOf([places[index as number] ?? 0])
  return { columns: [...keys], rows: data.filter(isPlainObject), areCells: false }
}

async function fromRecords(
  records: Records,
  mapping: ColumnNames | undefined,
  problems: Problems,
): Promise<Pick<StoredDataset, 'cases' | 'columns' | 'pathOf'>> {
  const { columns, rows, areCells } = records
  const shared = { columns, pathOf: (index: number) => [index] }
  if (rows.length === 0) {
    if (areCells && problems.count === 0)
      problems.add(
        undefined,
        `It has a header and no rows. ${listColumns(columns)} Add a row per case. ${byNumber(columns)}`,
      )
    return { ...shared, cases: [] }
  }
  if (mapping) {
    const lifted = liftNested(
      records,
      Object.values(mapping).flatMap((name) => name ?? []),
    )
    const read = Object.keys(mapping).every(isCaseField)
      ? readRecords
      : (await import('./layouts/mapped-goldens')).readMappedGoldens
    return { ...shared, cases: read(lifted, mapping, problems) }
  }
  const deepEval = isDeepEval(columns) && (await import('./layouts/deepeval'))
  const [expected] = deepEval ? columns.filter(isNearExpected) : []
  if (expected && !columns.some((column) => looseKey(column) === 'expectedoutput')) {
    problems.add(
      undefined,
      `"${expected}" looks like a misspelling of "expected_output". Rename it. ${listColumns(columns)}`,
    )
  }
  const input = columns.find((column) => looseKey(column) === 'input')
  if (deepEval && areCells && input) findSummaryRows(records, input, problems)
  return {
    ...shared,
    cases: deepEval ? deepEval.readDeepEval(records, problems) : readRecords(records, {}, problems),
  }
}

/** `input` and `expected_output` alone are any table's. */
function isDeepEval(columns: readonly string[]): boolean {
  const keys = columns.map(looseKey)
  const has = (...names: string[]): boolean => names.some((name) => keys.includes(name))
  if (has('inputs', 'question', 'expected')) return false
  if (!has('input')) return has('scenario') && !has('expectedoutput')
  return (
    has(
      'actualoutput',
      'retrievalcontext',
      'toolscalled',
      'expectedtools',
      'additionalmetadata',
      'customcolumnkeyvalues',
    ) ||
    (has('scenario') && has('turns'))
  )
}
