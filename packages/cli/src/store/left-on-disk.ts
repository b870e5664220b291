// A record that was read from a journal keeps only where its large fields are, and reads them when they are wanted.
import { UsageError, type CaseInfo, type TrialResult } from '@evals/core'
import { readJsonAt, type Range } from './journal-bytes'

export interface Place extends Range {
  file: string
  label: string
  /** Those that the record has. */
  fields: readonly string[]
}

/** No verdict, summary or list of cases needs these. */
export const CASE_CONTENT = ['input', 'expected', 'media'] satisfies (keyof CaseInfo)[]
export const TRIAL_CONTENT = [
  'output',
  'logs',
  'retrieval',
  'spans',
  'toolCalls',
  'modelCalls',
] satisfies (keyof TrialResult)[]

/** In bytes of JSON. Below this a record is about as small as its place would be. */
export const SMALL_RECORD = 512

const PLACE = Symbol('place')
type Fields = Record<string, unknown>

/** A reader of one field usually wants the next too. */
let last: { place: Place; fields: Fields } | undefined

function fieldsAt(place: Place): Fields {
  if (last?.place === place) return last.fields
  let line: Fields | undefined
  try {
    line = readJsonAt(place.file, place) as Fields | undefined
  } catch {
    // The same is said below.
  }
  if (!line) throw new UsageError('NO_RUN', `${place.label} was deleted or changed while it was in use.`)
  last = { place, fields: (line.run ?? line) as Fields }
  return last.fields
}

/** Every record shares these functions, which keeps it as small as a plain object. */
const GETTERS = new Map<string, PropertyDescriptor>(
  [...CASE_CONTENT, ...TRIAL_CONTENT].map((field) => [
    field,
    {
      enumerable: true,
      configurable: true,
      get(this: { [PLACE]: Place }): unknown {
        return fieldsAt(this[PLACE])[field]
      },
    },
  ]),
)

/** A copy of the record, whose `place.fields` are getters. */
export function withContentAt<T extends object>(record: T, place: Place): T {
  const lean = withoutContent(record, place)
  Object.defineProperty(lean, PLACE, { value: place })
  for (const field of place.fields)
    Object.defineProperty(lean, field, GETTERS.get(field) as PropertyDescriptor)
  return lean
}

export function withoutContent<T extends object>(record: T, { fields }: Place): T {
  const lean: Partial<T> = {}
  for (const key in record) if (!fields.includes(key)) lean[key] = record[key]
  return lean as T
}
