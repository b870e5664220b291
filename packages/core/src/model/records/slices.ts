import type { Interval } from '../../base/statistics/intervals'
import type { Mean } from './summary'

export interface SliceRef {
  /** The metadata key. Absent for a tag. */
  key?: string
  /** `null` for the cases that lack the key, or that are in no other slice. */
  value: string | null
}

/** What the baseline holds for the cases that are in a slice now. */
export interface SliceBefore {
  /** How many of those cases it has. */
  cases: number
  passRate: number | null
  scores: Record<string, number>
}

/** The results of the cases that share a tag, or a value of a metadata key. */
export interface Slice extends SliceRef {
  cases: number
  /** The trials that count towards the pass rate, and those of them that passed. */
  counted: number
  passed: number
  /** `null` if there is no assertion to pass. */
  passRate: number | null
  /** It counts cases, not repeats. */
  passRateInterval?: Interval
  scores: Record<string, Mean>
  /** It is below `threshold.perSlice`. */
  missed?: true
  baseline?: SliceBefore
}

export function sliceName({ key, value }: SliceRef): string {
  return key === undefined ? (value ?? '(no tag)') : `${key}: ${value ?? '(none)'}`
}

export function sliceKey({ key, value }: SliceRef): string {
  return JSON.stringify([key ?? null, value])
}
