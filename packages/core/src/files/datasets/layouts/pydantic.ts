import { isPlainObject } from '../../../base/values/json'
import { preview } from '../../../base/values/preview'
import { withoutEmpty } from '../../../base/values/records'
import { rules, suggest } from '../../../model/option-rules'
import type { Path, Problems } from '../problems'
import type { StoredCase, StoredDataset, StoredSpec } from '../types'

const TOP_KEYS = ['$schema', 'name', 'cases', 'evaluators', 'report_evaluators', 'slices', 'comparisons']
const CASE_KEYS = ['name', 'inputs', 'metadata', 'expected_output', 'evaluators']

export function readPydantic(data: Record<string, unknown>, problems: Problems): StoredDataset {
  const top = fieldsOf(data, TOP_KEYS, [], problems)
  if (!Array.isArray(data.cases))
    problems.add(['cases'], `"cases" must be a list, but is ${preview(data.cases)}.`)
  const cases = (Array.isArray(data.cases) ? data.cases : []).map((given: unknown, index): StoredCase => {
    const path = ['cases', index]
    if (!isPlainObject(given)) {
      problems.add(path, `A case must be a map with "inputs", but this is ${preview(given)}.`)
      return { input: given }
    }
    const {
      name,
      metadata,
      expected_output: expected,
      evaluators,
    } = fieldsOf(given, CASE_KEYS, path, problems)
    if (!('inputs' in given || 'input' in given)) problems.add(path, 'This case has no "inputs". Add them.')
    const specs = readSpecs(evaluators, [...path, 'evaluators'], problems)
    return {
      ...withoutEmpty({ name, metadata, expected, evaluators: specs.length > 0 ? specs : null }),
      input: given.inputs,
    }
  })
  return {
    name: top.name,
    cases,
    evaluators: readSpecs(top.evaluators, ['evaluators'], problems),
    reportEvaluators: readSpecs(top.report_evaluators, ['report_evaluators'], problems),
    slices: readSlices(top.slices, problems),
    comparisons: readSpecs(top.comparisons, ['comparisons'], problems),
    pathOf: (index) => ['cases', index],
  }
}

function fieldsOf(
  given: Record<string, unknown>,
  known: string[],
  path: Path,
  problems: Problems,
): Record<string, unknown> & { name?: string } {
  for (const key of Object.keys(given)) {
    if (!known.includes(key))
      problems.add(
        [...path, key],
        `Unknown key "${key}". ${suggest(key === 'expected' ? 'expected_output' : key, known)}`,
      )
  }
  const { name, ...fields } = withoutEmpty(given)
  if (name === undefined || (typeof name === 'string' && name.trim())) return { ...fields, name }
  problems.add([...path, 'name'], `"name" must be some text, but is ${preview(name)}. Put it in quotes.`)
  return fields
}

function readSlices(keys: unknown, problems: Problems): string[] | undefined {
  if (keys === undefined || rules.slices.accepts(keys)) return keys as string[] | undefined
  problems.add(['slices'], `"slices" must be a list of metadata keys, but is ${preview(keys)}.`)
  return undefined
}

function readSpecs(list: unknown, path: Path, problems: Problems): StoredSpec[] {
  if (list !== undefined && !Array.isArray(list))
    problems.add(path, `Evaluators must be a list, but this is ${preview(list)}.`)
  return (Array.isArray(list) ? list : []).flatMap((given: unknown, index) => {
    const spec = readSpec(given)
    if (spec) return { ...spec, path: [...path, index] }
    problems.add(
      [...path, index],
      `An evaluator is "Name", "Name: value" or "Name: {key: value}", but this is ${preview(given)}. Check the indentation.`,
    )
    return []
  })
}

function readSpec(given: unknown): StoredSpec | undefined {
  if (typeof given === 'string') return { name: given, arguments: {} }
  if (!isPlainObject(given)) return undefined
  const [first, ...others] = Object.entries(given)
  if (first && others.length === 0)
    return { name: first[0], arguments: isPlainObject(first[1]) ? first[1] : [first[1]] }
  const { name, arguments: values = 'absent' } = given
  if (others.length !== 1 || typeof name !== 'string') return undefined
  if (Array.isArray(values) && values.length === 1) return { name, arguments: [values[0]] }
  return values === null || isPlainObject(values) ? { name, arguments: values ?? {} } : undefined
}

function shortForm({ name, arguments: values }: StoredSpec): unknown {
  if (!Array.isArray(values)) return Object.keys(values).length > 0 ? { [name]: values } : name
  // In the short form, a map would be read as keywords.
  return isPlainObject(values[0]) ? { name, arguments: values } : { [name]: values[0] }
}

export function writePydantic({
  name,
  cases,
  evaluators,
  reportEvaluators,
  slices,
  comparisons,
}: StoredDataset): object {
  const specs = (list: StoredSpec[] = []): unknown[] | undefined =>
    list.length > 0 ? list.map(shortForm) : undefined
  return {
    name,
    cases: cases.map((each) => ({
      name: each.name,
      inputs: each.input,
      metadata: each.metadata,
      expected_output: each.expected,
      evaluators: specs(each.evaluators),
    })),
    evaluators: specs(evaluators),
    report_evaluators: specs(reportEvaluators),
    slices: slices?.length ? slices : undefined,
    comparisons: specs(comparisons),
  }
}
