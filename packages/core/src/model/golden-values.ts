import { decodeValue } from '../base/values/decode'
import { asText } from '../base/values/encode'
import { isPlainObject, parseKeepingDigits, type Json } from '../base/values/json'
import { JSON_FIELDS, type GoldenRecord, type JsonField } from './golden'

// A golden's input and outputs are text, as on Confident AI. Any other value is its JSON, and `jsonFields` says so.

type Fields = Record<string, unknown>

/** What a field stands for. It throws if the field is marked as JSON and is not. */
export function valueOf(golden: Partial<GoldenRecord>, field: JsonField): unknown {
  const text = golden[field] ?? undefined
  return text !== undefined && golden.jsonFields?.includes(field)
    ? decodeValue(parseKeepingDigits(text) ?? (JSON.parse(text) as Json))
    : text
}

/** Sets each field that is given a value. */
export function withValues<T extends object>(golden: T, values: Partial<Record<JsonField, unknown>>): T {
  const { jsonFields: marked = [], ...fields } = golden as Fields & { jsonFields?: JsonField[] | null }
  for (const field of JSON_FIELDS) if (values[field] !== undefined) fields[field] = asText(values[field])
  const jsonFields = JSON_FIELDS.filter((field) =>
    values[field] === undefined ? marked?.includes(field) : typeof values[field] !== 'string',
  )
  return (jsonFields.length > 0 ? { ...fields, jsonFields } : fields) as T
}

/** Takes an object or a list where a golden has text. A bare number stays an error, since `1.10` may be meant as text. */
export function withJsonText<T>(given: T): T {
  if (!isPlainObject(given) || !Array.isArray(given.jsonFields ?? [])) return given
  const structured = JSON_FIELDS.filter((field) => isStructure(given[field]))
  if (structured.length === 0) return given
  return withValues(given, Object.fromEntries(structured.map((field) => [field, given[field]])))
}

/** The inverse, for people to read and edit. Text that would not come back the same stays text. */
export function withStructures(golden: GoldenRecord): Fields {
  const fields: Fields = { ...golden }
  const left = golden.jsonFields?.filter((field) => {
    const value: unknown = JSON.parse(golden[field] ?? 'null')
    if (!isStructure(value) || asText(value) !== golden[field]) return true
    fields[field] = value
    return false
  })
  return { ...fields, jsonFields: left?.length ? left : undefined }
}

function isStructure(value: unknown): boolean {
  return Array.isArray(value) || isPlainObject(value)
}
