import type { CaseReport, Report, Run } from '../report/types'
import { decodeValue } from '../values/decode'
import { asText } from '../values/encode'
import { isPlainObject, type Json } from '../values/json'
import { withoutEmpty } from '../values/records'
import { inputOf, type Transfer } from './matching'
import { readIfAny, type GoldenStore } from './store'
import { isMultiTurn, type GoldenRecord } from './types'

/** Adds a run's failing cases for review, unless their input is there already. `others` are of the wrong kind for the dataset. */
export async function addFromRun(
  store: GoldenStore,
  datasetId: string,
  report: Report,
  { version, tags: extraTags = [] }: { version?: string; tags?: readonly string[] },
): Promise<{ transfer: Transfer; others: number }> {
  const failing = goldensFromRun(report)
  const old = await readIfAny(store, datasetId, version)
  const multiTurn = old?.multiTurn ?? failing.slice(0, 1).some(isMultiTurn)
  const fitting = failing.filter((golden) => isMultiTurn(golden) === multiTurn)
  const inputs = new Set(old?.goldens.map(inputOf))
  const names = new Set(old?.goldens.map(({ name }) => name))
  const added = fitting
    .filter((golden) => !inputs.has(inputOf(golden)) && inputs.add(inputOf(golden)))
    .map(({ name, tags = [], ...golden }) => ({
      ...golden,
      tags: [...tags, ...extraTags],
      name: !names.has(name) && names.add(name) ? name : undefined,
    }))
  if (added.length > 0) await store.write(datasetId, { put: added, version, multiTurn })
  return {
    transfer: { added, updated: [], removed: [], unchanged: fitting.length - added.length },
    others: failing.length - fitting.length,
  }
}

/** A value that is not text becomes its JSON. */
function goldensFromRun({ id, evaluations }: Report): GoldenRecord[] {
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
