import { isPlainObject } from '../../../base/values/json'
import { looseKey } from '../../../base/values/names'
import { getOwn, withoutEmpty } from '../../../base/values/records'
import type { GoldenRecord } from '../../../model/golden'
import { caseAsGolden, goldenAsCase } from '../../../model/golden-as-case'
import { withValues } from '../../../model/golden-values'
import { suggest } from '../../../model/option-rules'
import { goldenProblems, tidyGolden } from '../../goldens/rules'
import type { Problems } from '../problems'
import type { StoredCase } from '../types'
import { readField, whyUnread } from './deepeval'
import { listColumns, readRecords, type ColumnNames, type Records } from './records'

/** Records with a column mapped to a field that only a golden has. The rest is read as any record is. */
export function readMappedGoldens(records: Records, mapping: ColumnNames, problems: Problems): StoredCase[] {
  const { input, expected, name, tags, scenario, expectedOutcome, ...own } = mapping
  const { columns, rows, areCells } = records
  if (scenario && input) problems.add(undefined, 'A golden has "input" or "scenario", never both. Map one.')
  const fields = Object.entries(withoutEmpty(own)).flatMap(([field, wanted = '']) => {
    const column = columns.includes(wanted)
      ? wanted
      : columns.find((each) => looseKey(each) === looseKey(wanted))
    if (column !== undefined) return { field, column }
    problems.add(
      undefined,
      `There is no column "${wanted}". ${suggest(wanted, columns)} ${listColumns(columns)}`,
    )
    return []
  })
  const roles = { input: scenario ?? input, expected: expectedOutcome ?? expected, name, tags }
  const taken = fields.map(({ column }) => column)
  const cases = readRecords(records, roles, problems, taken)
  if (problems.count > 0) return cases

  return cases.map((testCase, index) => {
    let golden = caseAsGolden({ ...testCase, golden: scenario ? { scenario } : undefined })
    for (const { field, column } of fields) {
      const given = getOwn(rows[index] ?? {}, column) ?? undefined
      if (given === undefined || (areCells && given === '')) continue
      if (field === 'actualOutput') golden = withValues(golden, { actualOutput: given })
      else {
        const value = readField(field, given) ?? problems.add([index], whyUnread(column, field, given))
        const joins = field === 'additionalMetadata' && isPlainObject(value)
        golden[field] = joins ? { ...(golden[field] as object), ...value } : value
      }
    }
    const faults = goldenProblems(golden, !!scenario)
    for (const fault of faults) problems.add([index], fault)
    if (faults.length > 0) return testCase
    return goldenAsCase(tidyGolden(golden as unknown as GoldenRecord)) as StoredCase
  })
}
