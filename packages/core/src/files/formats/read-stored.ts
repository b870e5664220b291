import * as z from 'zod'
import { UsageError } from '../../base/usage-error'
import { isRecord } from '../../base/values/json'
import { REPORT_FORMAT_VERSION, type Report } from '../../model/records/report'
import { measureRun } from '../../verdict/gate/measure'
import type { Measurements } from '../../verdict/gate/measurements'
import { upgradeReport } from '../../verdict/report/upgrade'
import { conflictLine, readText } from '../disk/read-text'
import { refuseNewerFormat } from '../format-version'
import { BASELINE_FORMAT_VERSION, baselineSchema } from './baseline'
import { firstReportSchema, reportSchema } from './report-schema'

/** A baseline file, or a JSON report, which can serve as one. */
export interface Stored {
  measurements: Measurements
  report?: Report
}

/** `repair` says how to get a good copy. A file that is ours but broken has the code `DAMAGED`. */
export function readStored(file: string, label: string, repair: string): Stored {
  const text = readText(file, label)
  const fail = (code: string, problem: string): never => {
    throw new UsageError(code, `${label} ${problem}`)
  }

  let json: unknown
  try {
    json = JSON.parse(text)
  } catch (error) {
    const line = conflictLine(text)
    if (line)
      fail('DAMAGED', `has merge-conflict markers at line ${line}. Keep one side of the conflict. ${repair}`)
    const looksOurs = text.includes('"formatVersion"') || text.trim().length < 20
    fail(
      looksOurs ? 'DAMAGED' : 'FOREIGN',
      `is cut short or is not JSON: ${(error as Error).message}. ${repair}`,
    )
  }
  if (!isRecord(json) || typeof json.formatVersion !== 'number' || 'verdict' in json) {
    return fail(
      'FOREIGN',
      'is neither a baseline nor a JSON report. Name a file written by -u or by --reporter json.',
    )
  }

  const isReport = 'status' in json
  refuseNewerFormat(label, json, isReport ? REPORT_FORMAT_VERSION : BASELINE_FORMAT_VERSION)
  function parse<T>(schema: z.ZodType<T>): T {
    const { data, error } = schema.safeParse(json)
    const [issue] = error?.issues ?? []
    return issue
      ? fail('DAMAGED', `is damaged at ${issue.path.join('.')}: ${issue.message}. ${repair}`)
      : (data as T)
  }
  if (!isReport) return { measurements: parse(baselineSchema) }
  const isFirst = json.formatVersion === 1
  const schema = isFirst ? firstReportSchema : reportSchema
  // Parsing copies the whole report, so it is only for saying what is wrong.
  if (!z.validate(z.compile(schema), json)) parse(schema)
  // The file's own object keeps the keys that a later release added.
  const stored = json as unknown as Report
  const report = isFirst ? upgradeReport(stored) : stored
  return reportAsStored(report)
}

/** It is measured only if that is asked for, since the measurements are as large as the report. */
export function reportAsStored(report: Report): Stored {
  let measurements: Measurements | undefined
  return {
    report,
    get measurements(): Measurements {
      return (measurements ??= measureRun(report))
    },
  }
}
