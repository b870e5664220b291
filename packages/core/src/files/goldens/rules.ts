import * as z from 'zod'
import { UsageError } from '../../base/usage-error'
import { canonicalText, isEqual } from '../../base/values/identity'
import { asJson, isPlainObject } from '../../base/values/json'
import { looseKey } from '../../base/values/names'
import { preview } from '../../base/values/preview'
import { getOwn, withoutEmpty } from '../../base/values/records'
import { JSON_FIELDS, ToolCallType, TurnRole, type Golden, type GoldenRecord } from '../../model/golden'
import { valueOf, withJsonText } from '../../model/golden-values'
import { suggest } from '../../model/option-rules'

const text = z.string()
const texts = z.array(text)
const filled = text.regex(/\S/, 'expected some text')
const map = z.custom<object>(isPlainObject, 'expected an object')
const tokens = z.int().nonnegative()

// Tools and turns keep keys that we do not know, such as DeepEval's MCP fields.
const tools = z.array(
  z.looseObject({
    name: filled,
    description: text.nullish(),
    reasoning: text.nullish(),
    type: z.enum(ToolCallType).nullish(),
    inputParameters: map.nullish(),
  }),
)

const turn = z.looseObject({
  role: z.enum(TurnRole),
  content: text,
  id: text.nullish(),
  userId: text.nullish(),
  retrievalContext: texts.nullish(),
  toolsCalled: tools.nullish(),
})

const image = z.looseObject({
  url: text,
  local: z.boolean(),
  base64: z.base64().optional(),
  dataBase64: text
    .regex(/^data:[^,]*;base64,|^[A-Za-z\d+/]+={0,2}$/, 'expected base64 or a base64 data URL')
    .optional(),
  filename: text.optional(),
  mimeType: text.optional(),
})

const SINGLE_TURN = {
  input: text,
  actualOutput: text,
  expectedOutput: text,
  jsonFields: z.array(z.enum(JSON_FIELDS)),
  retrievalContext: texts,
  toolsCalled: tools,
  expectedTools: tools,
  tokenCost: z.number().nonnegative(),
  inputTokenCount: tokens,
  outputTokenCount: tokens,
}

const MULTI_TURN = {
  scenario: filled,
  expectedOutcome: text,
  userDescription: text,
  persona: map,
  turns: z.array(turn),
}

const FIELDS: Record<string, z.ZodType> = {
  id: filled,
  name: filled,
  ...SINGLE_TURN,
  ...MULTI_TURN,
  context: texts,
  expectations: z.looseObject({ must: texts.nullish(), mustNot: texts.nullish() }),
  additionalMetadata: map,
  comments: text,
  sourceFile: text,
  sourceFiles: texts,
  tags: z.array(filled),
  customColumnKeyValues: z.record(filled, text),
  imagesMapping: z.record(text, image),
  finalized: z.boolean(),
}

/** In the order in which they are stored. */
export const GOLDEN_FIELDS = Object.keys(FIELDS)

/** Confident AI's own columns for each kind. A custom column may have any other name, such as Tags or Persona. */
const COLUMNS = {
  singleTurn: 'input actualoutput expectedoutput context retrievalcontext toolscalled expectedtools'.split(
    ' ',
  ),
  multiTurn: 'scenario expectedoutcome userdescription context turns'.split(' '),
}

/** Each rule that a golden breaks, with the field. `null` counts as unset. */
export function goldenProblems(given: unknown, multiTurn?: boolean): string[] {
  if (!isPlainObject(given)) return [`A golden must be an object, but this is ${preview(given)}.`]
  const golden = withoutEmpty(given)
  const problems = [...Object.entries(golden).flatMap(fieldProblems), ...kindProblems(golden, multiTurn)]
  if (problems.length > 0) return problems
  return [...columnProblems(golden), ...jsonProblems(golden)]
}

function jsonProblems(golden: Partial<GoldenRecord>): string[] {
  return (golden.jsonFields ?? []).flatMap((field) => {
    try {
      valueOf(golden, field)
      return []
    } catch {
      return `"${field}" is listed in "jsonFields", but ${preview(golden[field])} is not JSON. Correct it, or take it off that list.`
    }
  })
}

function columnProblems(golden: Record<string, unknown>): string[] {
  return Object.keys(golden.customColumnKeyValues ?? {})
    .filter((column) => COLUMNS['scenario' in golden ? 'multiTurn' : 'singleTurn'].includes(looseKey(column)))
    .map(
      (column) => `"customColumnKeyValues": the column "${column}" has a built-in field's name. Rename it.`,
    )
}

function fieldProblems([field, value]: [string, unknown]): string[] {
  const schema = getOwn(FIELDS, field)
  if (!schema) return [`A golden has no field "${field}". ${suggest(field, GOLDEN_FIELDS)}`]
  if (!isEqual(asJson(value), value))
    return [`"${field}" must hold only JSON values, but is ${preview(value)}.`]
  return (schema.safeParse(value).error?.issues ?? []).map(({ path, message }) => {
    const found = path.reduce<unknown>(
      (parent, key) => (Object(parent) as Record<PropertyKey, unknown>)[key],
      value,
    )
    const rule = message.replace(/^Invalid \w+: |, received .*/g, '')
    return `"${[field, ...path].join('.')}": ${rule}, but got ${preview(found)}.`
  })
}

function kindProblems(golden: Record<string, unknown>, multiTurn: boolean | undefined): string[] {
  const [hasInput, hasScenario] = ['input' in golden, 'scenario' in golden]
  if (hasInput && hasScenario)
    return ['A golden has "input" (single-turn) or "scenario" (multi-turn), never both.']
  if (!hasInput && !hasScenario) return ['A golden needs "input" (single-turn) or "scenario" (multi-turn).']
  const [kind, otherKind] = hasScenario ? ['multi-turn', 'single-turn'] : ['single-turn', 'multi-turn']
  if (multiTurn !== undefined && multiTurn !== hasScenario) {
    return [
      `"${hasScenario ? 'scenario' : 'input'}" makes this golden ${kind}, but its dataset is ${otherKind}.`,
    ]
  }
  return Object.keys(hasScenario ? SINGLE_TURN : MULTI_TURN)
    .filter((field) => field in golden)
    .map((field) => `"${field}" is for ${otherKind} goldens, and this one is ${kind}. Remove it.`)
}

/** Throws unless it is a golden of that kind. An object or a list may stand where a golden has JSON text. */
export function checkGolden(where: string, given: unknown, multiTurn?: boolean): GoldenRecord {
  const golden = withJsonText(given)
  const problems = goldenProblems(golden, multiTurn)
  if (problems.length > 0) throw new UsageError('BAD_GOLDEN', `${where}: ${problems.join(' ')}`)
  return golden as GoldenRecord
}

/** As a store gives it back. */
export function asStored(golden: GoldenRecord, id: string): Golden {
  return {
    ...tidyGolden({ ...golden, id }),
    tags: golden.tags ?? [],
    sourceFiles: golden.sourceFiles ?? [],
    finalized: golden.finalized ?? true,
  }
}

/** An update replaces every field but these four, which stay unless it names them. */
export function withSticky(request: GoldenRecord, old: GoldenRecord): GoldenRecord {
  const {
    sourceFile = old.sourceFile,
    sourceFiles = old.sourceFiles,
    tags = old.tags,
    customColumnKeyValues = old.customColumnKeyValues,
  } = request
  return { ...request, sourceFile, sourceFiles, tags, customColumnKeyValues }
}

/** The same text for goldens that differ in nothing but their ids. */
export function contentOf(golden: GoldenRecord): string {
  const { finalized, expectations } = golden
  const filledIn = { finalized: finalized ?? true, expectations: expectations && withBothLists(expectations) }
  return canonicalText(asJson(tidyGolden({ ...golden, id: undefined, ...filledIn })))
}

/** As Confident AI holds expectations. Goldens that release 0.1.0 imported have DeepEval's `must_not`. */
export function withBothLists(
  expectations: NonNullable<GoldenRecord['expectations']> & { must_not?: string[] },
): { must: string[]; mustNot: string[] } {
  const { must = [], must_not: imported = [], mustNot = imported, ...others } = withoutEmpty(expectations)
  return { ...others, must, mustNot }
}

/** With its fields in order and those that are unset left out, so that equal goldens look the same. */
export function tidyGolden<T extends GoldenRecord>(golden: T): T {
  const jsonFields = JSON_FIELDS.filter(
    (field) => golden.jsonFields?.includes(field) && golden[field] != null,
  )
  const fields: Record<string, unknown> = { ...(golden as object), jsonFields }
  const saysNothing = (field: string): boolean =>
    /^(?:jsonFields|tags|sourceFiles|customColumnKeyValues|imagesMapping)$/.test(field) &&
    Object.keys(fields[field] ?? {}).length === 0
  const kept = GOLDEN_FIELDS.filter((field) => !saysNothing(field)).map((field) => [field, fields[field]])
  return withoutEmpty(Object.fromEntries(kept) as object) as T
}
