import type { EvaluationReport, Slice } from '@evals/core'
import { getOwn, groupDigits, percent, plural, sliceName } from '@evals/core/portable'
import { formatFloat } from '../text/numbers'
import type { SliceTable } from './types'

type Column = [header: string, cell: (slice: Slice) => (string | false | undefined)[]]

/** A lone slice is the whole evaluation again, and gets no table. */
export function sliceTable(
  { slices = [], summary }: EvaluationReport,
  hasBaselineFile = true,
): SliceTable | undefined {
  if (slices.length < 2) return undefined
  const hasRate = summary.passRate !== null
  const when = (isWanted: boolean, column: Column): Column[] => (isWanted ? [column] : [])
  // What matters most comes first, since a phone shows no more.
  const columns: Column[] = [
    ...when(hasRate, ['Pass rate', ({ passRate }) => [passRate !== null && percent(passRate)]]),
    ...when(hasRate && slices.some(({ baseline }) => baseline), [
      hasBaselineFile ? 'Baseline' : 'Old code',
      rateBefore,
    ]),
    ...when(hasRate, [
      'Passed',
      ({ passed, counted }) => [counted > 0 && `${groupDigits(passed)} of ${groupDigits(counted)}`],
    ]),
    ...when(!hasRate || slices.some(({ cases, counted }) => cases !== counted), [
      'Cases',
      ({ cases }) => [groupDigits(cases)],
    ]),
    ...when(hasRate, [
      '95% interval',
      ({ passRateInterval }) => [passRateInterval?.map(percent).join(' to ')],
    ]),
    ...Object.keys(summary.scores).map(scoreColumn),
  ]
  const rows = slices.map((slice) => ({
    name: sliceName(slice),
    isTag: slice.key === undefined && slice.value !== null,
    missed: !!slice.missed,
    cells: columns.map(([, cell]) => cell(slice).filter((line): line is string => !!line)),
  }))
  return { columns: columns.map(([header]) => header), rows, count: rows.length }
}

function rateBefore(slice: Slice): string[] {
  const rate = slice.baseline?.passRate
  return typeof rate === 'number' ? [percent(rate) + onCases(slice)] : []
}

function scoreColumn(name: string): Column {
  return [
    name,
    (slice) => {
      const [now, before] = [getOwn(slice.scores, name), getOwn(slice.baseline?.scores ?? {}, name)]
      const was = before === undefined ? '' : ` (was ${formatFloat(before)}${onCases(slice)})`
      return now ? [formatFloat(now.mean) + was, now.interval?.map(formatFloat).join(' to ')] : []
    },
  ]
}

/** Empty if the baseline has every case of the slice. */
function onCases({ cases, baseline }: Slice): string {
  return baseline && baseline.cases < cases ? ` on ${plural(baseline.cases, 'case')}` : ''
}
