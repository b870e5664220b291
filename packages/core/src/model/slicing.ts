import { isRecord, type Json } from '../base/values/json'
import { getOwn } from '../base/values/records'
import type { CaseInfo } from './records/report'
import type { SliceRef } from './records/slices'

type Sliceable = Pick<CaseInfo, 'tags' | 'metadata'>

/** A list gives a value for each item, as tags do. An empty cell gives none. */
export function valuesAt({ metadata }: Sliceable, key: string): string[] {
  const held = isRecord(metadata) ? getOwn(metadata, key) : undefined
  return [...new Set((Array.isArray(held) ? held : [held]).map(textOf).filter(Boolean))]
}

function textOf(value: Json | undefined): string {
  if (value === undefined || value === null) return ''
  if (typeof value === 'string') return value.trim()
  // A date, a bigint or `undefined`, as it is stored.
  if (isRecord(value) && typeof value.$type === 'string') return textOf(value.value)
  return JSON.stringify(value)
}

/** Every case is in at least one slice, so that none escapes `threshold.perSlice`. */
export function slicesOfCase(testCase: Sliceable, keys: readonly string[]): SliceRef[] {
  const slices: SliceRef[] = Array.from(new Set(testCase.tags), (value) => ({ value }))
  for (const key of keys) {
    const values = valuesAt(testCase, key)
    for (const value of values.length > 0 ? values : [null]) slices.push({ key, value })
  }
  return slices.length > 0 ? slices : [{ value: null }]
}
