import { UsageError } from '../base/usage-error'
import { CASE_SCHEMA, type CaseSchema } from '../model/case-schema'
import type { Columns, FileSource, InlineOptions } from '../model/dataset'
import { checkOptions, checkValue, rule, rules } from '../model/option-rules'
import { COMPARISONS } from '../model/pairwise-judge'
import type { GoldenSource } from './goldens/load'
import type { TraceSource } from './traces/load'

type AnyOptions = Partial<
  InlineOptions<unknown, unknown, unknown> &
    FileSource<string | URL, CaseSchema> &
    GoldenSource &
    TraceSource & { labels: string }
>
export const PATH = rule('a path or a file URL', (value) => value instanceof URL || rules.text.accepts(value))
const isColumn = (value: unknown): boolean => Number.isInteger(value) || rules.text.accepts(value)
const COLUMN = rule("a column's name or number, or null", (value) => value === null || isColumn(value))
const COLUMN_RULES = {
  input: rule("a column's name or number", isColumn),
  expected: COLUMN,
  name: COLUMN,
  tags: COLUMN,
}
export const FILE_RULES = { columns: rules.record, schema: CASE_SCHEMA }
const SHARED_RULES = {
  evaluators: rules.evaluators,
  reportEvaluators: rules.evaluators,
  slices: rules.slices,
  comparisons: COMPARISONS,
  transform: rules.function,
}

const SOURCE_RULES = {
  cases: {
    cases: rule(
      'an array, or a function that gives one',
      (value) => Array.isArray(value) || typeof value === 'function',
    ),
  },
  file: { file: PATH, ...FILE_RULES },
  traces: { traces: PATH, span: rules.text, schema: CASE_SCHEMA },
  labels: { labels: rules.text },
  goldens: {
    goldens: rule(
      "a dataset's id, or an array of goldens",
      (value) => Array.isArray(value) || rules.text.accepts(value),
    ),
    version: rules.text,
    multiTurn: rules.boolean,
    store: rules.record,
    schema: CASE_SCHEMA,
  },
}

export function checkDatasetOptions(where: string, given: unknown): AnyOptions {
  checkValue(where, given, rules.record)
  const sources = Object.entries(SOURCE_RULES)
  const used = sources.filter(([key]) => (given as Record<string, unknown>)[key] !== undefined)
  const known = (used.length === 1 ? used : sources).flatMap(([, own]) => Object.entries(own))
  checkOptions(where, given, { ...Object.fromEntries(known), ...SHARED_RULES })
  if (used.length !== 1) {
    const names = sources.map(([key]) => `"${key}"`).join(', ')
    throw new UsageError('BAD_OPTION', `${where} needs exactly one of ${names}, but has ${used.length}.`)
  }
  checkColumns(where, given as AnyOptions)
  return given as AnyOptions
}

export function checkColumns(where: string, { columns }: { columns?: Columns }): void {
  checkOptions(`${where}: "columns"`, columns ?? {}, COLUMN_RULES)
}
