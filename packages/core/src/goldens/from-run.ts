import { asText } from '../evaluators/contains'
import type { CaseReport, Report, Run } from '../report/types'
import { decodeValue } from '../values/decode'
import { isPlainObject, withoutEmpty, type Json } from '../values/json'
import type { GoldenRecord } from './types'

/** A run's failing cases as goldens that await review. A value that is not text becomes its JSON. */
export function goldensFromRun({ id, evaluations }: Report): GoldenRecord[] {
  return evaluations.flatMap(({ name, cases, comparison }) =>
    cases.flatMap((testCase) => {
      const isBlamed = comparison?.blamed.includes(testCase.id)
      const run =
        testCase.runs.find(({ status }) => status !== 'passed') ?? (isBlamed ? testCase.runs[0] : undefined)
      return run ? toGolden(testCase, run, `From "${name}" in run ${id}: ${whyItFailed(run)}`) : []
    }),
  )
}

function whyItFailed({ assertions, errors }: Run): string {
  const failed = Object.entries(assertions).flatMap(([name, { value, reason }]) =>
    value ? [] : `${name} failed${reason ? ` (${reason})` : ''}`,
  )
  return [...failed, ...errors.map(({ message }) => message)].join('; ') || 'a score got worse'
}

function toGolden(
  { id, name, input, expected, metadata, tags, conversation }: CaseReport,
  run: Run,
  comments: string,
): GoldenRecord {
  const text = (json: Json | undefined): string | undefined =>
    json === undefined ? json : asText(decodeValue(json))
  const main = conversation
    ? { scenario: text(input), expectedOutcome: text(expected), turns: run.output }
    : {
        input: text(input) ?? '',
        expectedOutput: text(expected),
        actualOutput: text(run.output),
        retrievalContext: run.retrieval,
      }
  return withoutEmpty({
    ...main,
    name: id === name ? name : undefined,
    additionalMetadata: metadata === undefined || isPlainObject(metadata) ? metadata : { metadata },
    tags,
    comments,
    finalized: false,
  }) as GoldenRecord
}
