import { distance } from 'fastest-levenshtein'
import { isPlainObject } from '../../../base/values/json'
import { looseKey } from '../../../base/values/names'
import { preview } from '../../../base/values/preview'
import { getOwn, setOwn } from '../../../base/values/records'
import type { Columns } from '../../../model/dataset'
import { suggest } from '../../../model/option-rules'
import type { Problems } from '../problems'
import type { StoredCase } from '../types'
import { EMPTY_INPUT, findStrayRows } from './stray-rows'

/** A table's rows, or the objects of a JSON list. */
export interface Records {
  columns: string[]
  rows: Record<string, unknown>[]
  /** Every value is a cell's text, and an empty one means none. */
  areCells: boolean
}

type Role = keyof Columns
/** `Columns`, once each number has become its column's name. The command line can also map a golden's fields. */
export type ColumnNames = { [Key in Role]?: Exclude<Columns[Key], number> } & Record<
  string,
  string | null | undefined
>
type Roles = Partial<Record<Role, string>>

const USUAL_NAMES: Record<Role, string[]> = {
  input: ['input', 'inputs', 'question'],
  expected: ['expected', 'expectedoutput'],
  name: ['name'],
  tags: [],
}

export function isInputColumn(column: string, { input }: ColumnNames = {}): boolean {
  return [...USUAL_NAMES.input, looseKey(input ?? 'input')].includes(looseKey(column))
}

function listNames(columns: readonly string[]): string {
  const names = columns.slice(0, 30).map((name) => preview(name, 60))
  return `${names.join(', ')}${columns.length > names.length ? ', …' : ''}`
}

export function listColumns(columns: readonly string[]): string {
  return `Its columns are ${listNames(columns)}.`
}

/** Naming a cell of the first row would make a header of it, and lose a case. */
export function byNumber(columns: readonly string[]): string {
  const [code, flags] = columns.length > 1 ? [', expected: 2', ' --column expected=2'] : ['', '']
  return `If the first row is a case, choose by number: columns: { input: 1${code} }, or --column input=1${flags}.`
}

export function isCaseField(field: string): boolean {
  return Object.hasOwn(USUAL_NAMES, field)
}

/** `spokenFor` are the columns that the caller reads itself. */
export function readRecords(
  records: Records,
  mapping: ColumnNames,
  problems: Problems,
  spokenFor: readonly string[] = [],
): StoredCase[] {
  const roles = findRoles(records, mapping, problems, spokenFor)
  const { input } = roles
  if (input === undefined) return []
  if (records.areCells) findStrayRows(records, input, problems)
  const taken = new Set([...Object.values(roles), ...spokenFor])
  const misspelt =
    mapping.expected === undefined
      ? records.columns.filter((column) => !taken.has(column) && isNearExpected(column))
      : []
  const advice = (column: string): string =>
    `"${column}" looks like a misspelling of "expected". Rename it, or set columns: { expected: '${column}' }, or null for none.`
  if (roles.expected === undefined && misspelt[0])
    problems.add(undefined, `${advice(misspelt[0])} ${listColumns(records.columns)}`)

  return records.rows.map((row, index) => {
    const read = (column: string | undefined): unknown => {
      const value = column === undefined ? undefined : getOwn(row, column)
      return records.areCells && value === '' ? undefined : value
    }
    const [name, expected] = [read(roles.name) ?? '', read(roles.expected)]
    const testCase: StoredCase = { input: getOwn(row, input) }
    if (records.areCells && testCase.input === EMPTY_INPUT) testCase.input = ''
    if (testCase.input === undefined)
      problems.add([index], `This record has no "${input}". ${listColumns(Object.keys(row))}`)
    if (typeof name !== 'string' && typeof name !== 'number')
      problems.add([index], `"${roles.name}" must be text, but is ${preview(name)}.`)
    else if (String(name).trim()) testCase.name = String(name).trim()
    if (expected !== undefined) testCase.expected = expected
    else if (roles.expected !== undefined && !records.areCells) {
      for (const column of misspelt) if (Object.hasOwn(row, column)) problems.add([index], advice(column))
    }

    const tagsColumn = roles.tags ?? (mapping.tags === undefined && isTexts(row.tags) ? 'tags' : undefined)
    const tags = read(tagsColumn) ?? []
    if (typeof tags === 'string')
      testCase.tags = tags
        .split(/[,|]/)
        .map((tag) => tag.trim())
        .filter(Boolean)
    else if (!isTexts(tags))
      problems.add([index], `"${tagsColumn}" must be a list of texts, but is ${preview(tags)}.`)
    else if (tags.length > 0) testCase.tags = tags

    const rest: Record<string, unknown> = {}
    for (const column in row)
      if (!taken.has(column) && column !== tagsColumn) setOwn(rest, column, row[column])
    const metadata = records.areCells ? rest : unnest(rest)
    if (metadata !== rest || Object.keys(rest).length > 0) testCase.metadata = metadata
    return testCase
  })
}

function isTexts(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === 'string')
}

export function isNearExpected(column: string): boolean {
  return USUAL_NAMES.expected.some((name) => distance(looseKey(column), name) <= 2)
}

/** A record's own `metadata` key is its metadata, and the other keys join it if none would be lost. */
function unnest(rest: Record<string, unknown>): unknown {
  const { metadata, ...others } = rest
  const keys = Object.keys(others)
  if (metadata === undefined) return rest
  if (keys.length === 0) return metadata
  return isPlainObject(metadata) && !keys.some((key) => Object.hasOwn(metadata, key))
    ? { ...others, ...metadata }
    : rest
}

function findRoles(
  { columns, areCells }: Records,
  mapping: ColumnNames,
  problems: Problems,
  spokenFor: readonly string[],
): Roles {
  const roles: Roles = {}
  const mapped = [...Object.values(mapping), ...spokenFor].map((name) => looseKey(String(name)))
  for (const role of Object.keys(USUAL_NAMES) as Role[]) {
    const wanted = mapping[role]
    if (wanted === null) continue
    const fits = (key: string): boolean =>
      wanted === undefined
        ? USUAL_NAMES[role].includes(key) && !mapped.includes(key)
        : key === looseKey(wanted)
    const [found, rival] =
      wanted !== undefined && columns.includes(wanted)
        ? [wanted]
        : columns.filter((column) => fits(looseKey(column)))
    const fix = `columns: { ${role}: '${rival ?? '…'}' }`
    if (rival !== undefined)
      problems.add(undefined, `Both "${found}" and "${rival}" could be the ${role}. Choose with ${fix}.`)
    else if (found !== undefined) roles[role] = found
    else if (wanted !== undefined)
      problems.add(
        undefined,
        `There is no column "${wanted}". ${suggest(wanted, columns)} ${listColumns(columns)}${areCells && role === 'input' ? ` ${byNumber(columns)}` : ''}`,
      )
    else if (role === 'input')
      problems.add(
        undefined,
        `No column is named input, inputs or question. ${areCells ? `The first row is ${listNames(columns)}. ${byNumber(columns)} If it is a header, choose` : `${listColumns(columns)} Choose`} one with ${fix}.`,
      )
  }
  return roles
}

/** In a table, each key of the metadata is a column. */
export function writeRecords(cases: readonly StoredCase[], areCells: boolean): Record<string, unknown>[] {
  return cases.map(({ name, input, expected, tags, metadata }) => {
    if (!areCells) return { name, input, expected, tags, metadata }
    const main = { name, input: input === '' ? EMPTY_INPUT : input, expected }
    return { ...main, ...(isPlainObject(metadata) && metadata), ...main }
  })
}
