import { getOwn, setOwn } from '../../base/values/records'
import type { SpanRecord } from '../../model/records/span'
import type { Fields } from '../wire/types'

/** What OpenInference writes for content that it was told to hide. */
const HIDDEN = '__REDACTED__'

/** The first of these that the span shows. Structured values are held as JSON text. */
export function attributeOf({ attributes }: SpanRecord, ...keys: string[]): unknown {
  return keys.map((key) => getOwn(attributes, key)).find((value) => value != null && value !== HIDDEN)
}

/** The list that flat keys such as `<prefix>.0.role` spell. An object lists keys that are whole numbers in their order. */
export function flatList(source: Fields, prefix: string): Fields[] {
  const byIndex: Record<string, Fields> = {}
  for (const [key, value] of Object.entries(source)) {
    const [, index, name] = (key.startsWith(prefix) && /^\.(\d+)\.(.+)/.exec(key.slice(prefix.length))) || []
    if (index && name && value !== HIDDEN) setOwn((byIndex[index] ??= {}), name, value)
  }
  return Object.values(byIndex)
}

export const byStart = (spans: readonly SpanRecord[]): SpanRecord[] =>
  spans.toSorted((a, b) => a.startMs - b.startMs)
