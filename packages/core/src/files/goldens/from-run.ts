import { decodeValue } from '../../base/values/decode'
import type { Json } from '../../base/values/json'
import type { GoldenRecord, ToolCall } from '../../model/golden'
import type { CaseInfo, Report } from '../../model/records/report'
import type { TrialResult } from '../../model/records/trial-result'
import { goldenFromCall } from './from-call'

/** One for each failing case. */
export function goldensFromRun({ id, evaluations }: Report): GoldenRecord[] {
  return evaluations.flatMap(({ name, cases, comparison }) =>
    cases.flatMap((testCase) => {
      const isBlamed = comparison?.blamed.includes(testCase.id)
      const result =
        testCase.runs.find(({ status }) => status !== 'passed') ?? (isBlamed ? testCase.runs[0] : undefined)
      return result
        ? goldenFromTrial(testCase, result, `From "${name}" in run ${id}: ${whyItFailed(result)}`)
        : []
    }),
  )
}

function whyItFailed({ assertions, errors }: TrialResult): string {
  const failed = Object.entries(assertions).flatMap(([name, { value, reason }]) =>
    value ? [] : `${name} failed${reason ? ` (${reason})` : ''}`,
  )
  return [...failed, ...errors.map(({ message }) => message)].join('; ') || 'a score got worse'
}

/** From a case and one of its trials, as a report holds them. */
export function goldenFromTrial(
  { id, name, input, expected, metadata, tags, conversation, media }: Omit<CaseInfo, 'fingerprint'>,
  { output, retrieval, toolCalls, metrics }: Partial<TrialResult>,
  comments?: string,
): GoldenRecord {
  return goldenFromCall({
    name: id === name ? name : undefined,
    input: decodeValue(input),
    expected: decodeValue(expected),
    metadata: decodeValue(metadata),
    output: decodeValue(output),
    toolCalls: decodeValue(toolCalls as Json | undefined) as ToolCall[] | undefined,
    ...{ tags, conversation, media, retrieval, metrics, comments },
  })
}
