import { mean, range } from '../../base/statistics/basics'
import { addTo } from '../../base/values/records'
import {
  CHECKED,
  checkedSeries,
  rerunsOf,
  valuesIn,
  type MeasuredCase,
  type MeasuredEvaluation,
  type Series,
} from './measurements'
import { pairCases } from './pairing'
import { goneFrom } from './scope'
import { suspectOfFailing, suspectOfWorsening, type Suspect } from './suspect'

/** One check of one case, on both sides. */
export interface PairedSeries {
  testCase: MeasuredCase
  key: string
  before: Series
  /** With the values of further looks. */
  after: Series
  /** Without them. */
  first: Series
  suspect: Suspect | undefined
}

export interface Lapse {
  testCase: MeasuredCase
  key: string
  before: Series
  /** Absent if the check gave no result; else its version differs. */
  after: Series | undefined
  /** If set, the lapse counts only once this is confirmed. */
  suspect?: Suspect
}

/** An evaluation laid beside its record, case by case. */
export interface Review {
  /** The record is the old code's trials, and not a baseline. */
  isOfOldCode?: true
  checks: Map<string, PairedSeries[]>
  /** Assertions with no history that failed. */
  newFailures: Suspect[]
  lapses: Lapse[]
  /** Lapses that an edit explains, and that nobody could accept without a baseline. */
  dropped: Lapse[]
  added: MeasuredCase[]
  edited: MeasuredCase[]
  removed: MeasuredCase[]
  renamed: { testCase: MeasuredCase; formerId: string }[]
  /** By check, its range within a case of the record, averaged over cases. */
  typicalRanges: Map<string, number>
}

export function review(
  baseline: readonly MeasuredCase[],
  current: MeasuredEvaluation,
  noisyPairs: number,
): Review {
  const { pairs, removed } = pairCases(baseline, current.cases)
  const typicalRanges = typicalRangesOf(baseline)
  const result: Review = {
    checks: new Map(),
    newFailures: [],
    lapses: [],
    dropped: [],
    added: [],
    edited: [],
    removed: removed.filter(goneFrom(current)),
    renamed: [],
    typicalRanges,
  }

  for (const { after: testCase, before: known, edited } of pairs) {
    if (!known) result.added.push(testCase)
    if (edited) result.edited.push(testCase)
    if (known?.formerId !== undefined) result.renamed.push({ testCase, formerId: known.formerId })
    // An errored case fails the run already, and its values are incomplete.
    if (testCase.errored) continue
    const lapses = result.lapses.length
    for (const [key, before] of known?.checks ?? []) {
      const after = testCase.checks.get(key)
      // A check that the baseline has for only some trials may well skip this one.
      const isLapse = after ? after.version !== before.version : before.values.length === known?.runs
      if (isLapse) result.lapses.push({ testCase, key, before, after })
    }
    // A lapse has said already that the case went unchecked.
    const checked = result.lapses.length === lapses && mayDifferInChecking(testCase, known)
    const checks = checked ? new Map(testCase.checks).set(CHECKED, checkedSeries(testCase)) : testCase.checks
    for (const [key, after] of checks) {
      const before = key === CHECKED ? known && checkedSeries(known) : known?.checks.get(key)
      if (!before) {
        const suspect = suspectOfFailing(testCase, key, after)
        if (suspect) result.newFailures.push(suspect)
      } else if (before.version === after.version) {
        const suspect = suspectOfWorsening(
          testCase,
          key,
          { before, after },
          {
            noisyPairs,
            typicalRange: typicalRanges.get(key) ?? 0,
          },
        )
        const paired = {
          testCase,
          key,
          before,
          after: withLooks(after, key, testCase),
          first: after,
          suspect,
        }
        addTo(result.checks, key, paired)
      }
    }
  }
  return result
}

function withLooks(series: Series, key: string, testCase: MeasuredCase): Series {
  const more = valuesIn(rerunsOf(testCase, 'look'), key)
  return more.length > 0 ? { ...series, values: [...series.values, ...more] } : series
}

function mayDifferInChecking(after: MeasuredCase, before: MeasuredCase | undefined): boolean {
  // Never checked before, it cannot get worse. Nor did it get better: in a baseline of 0.1.0, labels look like this too.
  if (before && before.unchecked === before.runs) return false
  return (
    !!(after.unchecked || before?.unchecked) ||
    rerunsOf(after, 'look').some((look) => look?.get(CHECKED) === 0)
  )
}

export function suspectsOf({ checks, newFailures }: Review): Suspect[] {
  const suspects: Suspect[] = []
  for (const pairs of checks.values()) for (const { suspect } of pairs) if (suspect) suspects.push(suspect)
  return suspects.concat(newFailures)
}

function typicalRangesOf(cases: readonly MeasuredCase[]): Map<string, number> {
  const ranges = new Map<string, number[]>()
  for (const { checks } of cases) {
    for (const [key, { values }] of checks) addTo(ranges, key, range(values))
  }
  return new Map(Array.from(ranges, ([key, each]) => [key, mean(each)]))
}
