import { isPlainObject } from '../../../base/values/json'
import { camelCase, looseKey, snakeCase } from '../../../base/values/names'
import { preview } from '../../../base/values/preview'
import { mapKeys, mapValues, setOwn, withoutEmpty } from '../../../base/values/records'
import type { GoldenRecord } from '../../../model/golden'
import { caseAsGolden, goldenAsCase } from '../../../model/golden-as-case'
import { withJsonText } from '../../../model/golden-values'
import { GOLDEN_FIELDS, goldenProblems, tidyGolden } from '../../goldens/rules'
import type { Problems } from '../problems'
import { FORMULA } from '../syntax/csv'
import { parseJsonCell } from '../syntax/json'
import type { StoredCase } from '../types'
import { fromDeepEvalParts, toDeepEvalParts } from './deepeval-parts'
import type { Records } from './records'

type Fields = Record<string, unknown>

/** DeepEval's keys, in its order. Every export has them, set or not. */
const SINGLE_TURN_KEYS =
  'input actual_output expected_output retrieval_context context name comments source_file tools_called expected_tools additional_metadata custom_column_key_values'.split(
    ' ',
  )
const MULTI_TURN_KEYS =
  'scenario turns expected_outcome user_description context name comments additional_metadata custom_column_key_values'.split(
    ' ',
  )

const FIELD_OF = new Map(GOLDEN_FIELDS.map((field) => [looseKey(field), field]))
const LISTS = /^(?:context|retrievalContext|sourceFiles|tags|jsonFields)$/
const TEXTS =
  /^(?:id|name|input|actualOutput|expectedOutput|scenario|expectedOutcome|userDescription|comments|sourceFile)$/
const TURN_KEYS = ['userId', 'retrievalContext', 'toolsCalled']
/** The row of dashes under a Markdown table's header. */
const TABLE_RULE = /\|[ \t]*:?-{3,}:?[ \t]*\||-:?[ \t]*\|[ \t]*:?-+:?[ \t]*[|\n]/

export function readDeepEval({ rows, areCells }: Records, problems: Problems): StoredCase[] {
  let multiTurn: boolean | undefined
  return rows.map((row, index) => {
    const report = (message: string): undefined => problems.add([index], message)
    const golden = withJsonText(readGolden(row, areCells, report))
    multiTurn ??= 'scenario' in golden
    const faults = goldenProblems(golden, multiTurn)
    for (const fault of faults) report(fault)
    // What is wrong may be its JSON, which then cannot be read.
    if (faults.length > 0) delete golden.jsonFields
    return goldenAsCase(tidyGolden(golden as unknown as GoldenRecord)) as StoredCase
  })
}

function readGolden(row: Fields, areCells: boolean, report: (message: string) => undefined): Fields {
  const golden: Fields = {}
  const others: Fields = {}
  for (const [key, value] of Object.entries(row)) {
    const field = FIELD_OF.get(looseKey(key))
    if (value === null || (value === '' && (areCells || field === 'scenario' || field === 'name'))) continue
    if (!field) setOwn<unknown>(others, key, value)
    else if (field in golden) report(`"${key}" is there twice, in two spellings. Remove one.`)
    else golden[field] = readField(field, value) ?? report(whyUnread(key, field, value))
  }
  // A scenario makes a row multi-turn, whatever else it has.
  if ('scenario' in golden && 'input' in golden) {
    if (golden.input) others.input = golden.input
    delete golden.input
  }
  const { persona, additionalMetadata: metadata = {} } = golden
  if (isPlainObject(persona)) golden.userDescription = persona.characteristics ?? golden.userDescription
  if (Object.keys(others).length > 0 && isPlainObject(metadata)) {
    const clash = Object.keys(others).find((key) => Object.hasOwn(metadata, key))
    if (clash !== undefined)
      report(`"${clash}" is both a column and a key of additional_metadata. Rename one.`)
    golden.additionalMetadata = { ...metadata, ...others }
  }
  return fromDeepEvalParts(withoutEmpty(golden))
}

export function whyUnread(key: string, field: string, value: unknown): string {
  return LISTS.test(field)
    ? `"${key}" has a Markdown table, whose pipes cannot be told from those that DeepEval puts between chunks. Export the goldens as JSON, or write this value as a JSON list.`
    : `"${key}" must be JSON, but is ${preview(value)}.`
}

/** `undefined` if it is text that cannot be read as that field. */
export function readField(field: string, given: unknown): unknown {
  if (TEXTS.test(field)) return field === 'id' && typeof given === 'number' ? String(given) : given
  if (LISTS.test(field)) return typeof given === 'string' ? readList(given) : given
  const value =
    typeof given === 'string' ? parseJsonCell(field === 'finalized' ? given.toLowerCase() : given) : given
  if (field === 'turns') return renamed(value, TURN_KEYS, camelCase)
  return /^(?:toolsCalled|expectedTools)$/.test(field) ? readTools(value) : value
}

function readList(text: string): unknown {
  const list = text.startsWith('[') ? parseJsonCell(text) : undefined
  if (Array.isArray(list) && list.every((item) => typeof item === 'string')) return list
  if (TABLE_RULE.test(text)) return undefined
  return text === '' ? [] : text.split('|')
}

function readTools(tools: unknown): unknown {
  return renamed(tools, ['inputParameters'], camelCase)
}

/** Respells these keys in each item of a list. Keys inside their values are the user's, and stay. */
function renamed(list: unknown, keys: readonly string[], spell: (key: string) => string): unknown {
  if (!Array.isArray(list)) return list
  return list.map((item: unknown) => {
    if (!isPlainObject(item)) return item
    const fields = mapKeys(withoutEmpty(item), (key) => (keys.includes(camelCase(key)) ? spell(key) : key))
    return 'toolsCalled' in fields ? { ...fields, toolsCalled: readTools(fields.toolsCalled) } : fields
  })
}

/** A golden that was stored with DeepEval's spellings loses nothing by reading back without them. */
export function inOurSpelling(testCase: StoredCase): StoredCase {
  if (!testCase.golden) return testCase
  const golden = fromDeepEvalParts(caseAsGolden(testCase)) as unknown as GoldenRecord
  return { ...testCase, golden, metadata: golden.additionalMetadata }
}

/** Whether a table of these has a cell that DeepEval would take for other text. */
export function hasCellsBeyondDeepEval(cases: readonly StoredCase[]): boolean {
  return writeDeepEval(cases, true).some(
    (row) =>
      [row.context, row.retrieval_context].some(Array.isArray) ||
      Object.values(row).some((cell) => typeof cell === 'string' && FORMULA.test(cell)),
  )
}

export function writeDeepEval(cases: readonly StoredCase[], areCells: boolean): Fields[] {
  return cases.map((testCase) => {
    const { turns, ...golden } = toDeepEvalParts(caseAsGolden(testCase))
    const keys = 'scenario' in golden ? MULTI_TURN_KEYS : SINGLE_TURN_KEYS
    const fields = mapKeys(
      withoutEmpty({ ...golden, turns: renamed(turns, TURN_KEYS, snakeCase) }),
      snakeCase,
    )
    const row = { ...Object.fromEntries(keys.map((key) => [key, null])), ...fields }
    return areCells ? mapValues<unknown, unknown>(row, toCell) : row
  })
}

/** DeepEval joins a list with pipes and escapes none, so a list that would not come back is JSON. */
function toCell(value: unknown, key: string): unknown {
  if (value === null) return ''
  const joined = LISTS.test(camelCase(key)) && Array.isArray(value) ? value.join('|') : ''
  return joined && JSON.stringify(readList(joined)) === JSON.stringify(value) ? joined : value
}
