import { existsSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { UsageError } from '../../base/usage-error'
import { isEqual } from '../../base/values/identity'
import { asJson, isPlainObject } from '../../base/values/json'
import { snakeCase } from '../../base/values/names'
import { mapValues } from '../../base/values/records'
import { plural } from '../../base/wording'
import { ownFieldsOf } from '../../model/golden-as-case'
import { cannotWrite } from '../disk/cannot-write'
import { writeFile } from '../disk/write-file'
import { refuseStoreFile } from '../goldens/local/store-file'
import { datasetJsonSchema, SCHEMA_COMMENT } from './json-schema'
import { hasCellsBeyondDeepEval, inOurSpelling, writeDeepEval } from './layouts/deepeval'
import { writePydantic } from './layouts/pydantic'
import { writeRecords } from './layouts/records'
import { Problems } from './problems'
import { pythonRefusals } from './python'
import { parseDataset, syntaxOf, type Syntax } from './read'
import { formatTable } from './syntax/csv'
import { formatYaml } from './syntax/yaml'
import type { Layout, StoredCase, StoredDataset, StoredSpec } from './types'

export interface SaveOptions {
  /** Default: DeepEval's for goldens, else Pydantic's in YAML and JSON, else records. */
  layout?: Layout
  /** Writes the file even though it cannot hold everything. */
  allowLoss?: boolean
}

export function layoutFor({ cases }: StoredDataset, file: string, { layout }: SaveOptions): Layout {
  const isNested = ['yaml', 'json'].includes(syntaxOf(file, file))
  if (layout === 'pydantic' && !isNested)
    throw new UsageError('BAD_DATASET', `${file}: a Pydantic Evals file is YAML or JSON.`)
  return layout ?? (cases.some(({ golden }) => golden) ? 'deepeval' : isNested ? 'pydantic' : 'records')
}

/** Writes nothing unless the file would read back as the same dataset. `hint` says how to go on anyway. */
export async function writeDatasetFile(
  dataset: StoredDataset,
  file: string,
  options: SaveOptions,
  hint: string,
): Promise<void> {
  const syntax = syntaxOf(file, file)
  refuseStoreFile(file)
  const layout = layoutFor(dataset, file, options)
  const stem = path.parse(file).name
  const schemaFile = `${stem}_schema.json`
  const text = format(dataset, syntax, layout, schemaFile)

  const problems = new Problems(file)
  const back = await parseDataset(text, syntax, undefined, problems)
  const cases = layout === 'deepeval' ? dataset.cases.map(inOurSpelling) : dataset.cases
  const lost =
    back.cases.length === dataset.cases.length
      ? lostFields({ ...dataset, cases }, { ...back, name: back.name ?? stem })
      : []
  if (lost.length > 0 && !options.allowLoss) {
    throw new UsageError(
      'LOSSY',
      `${file} was not written, because it would lose or change: ${lost.join(', ')}. Choose another format, or ${hint}.`,
    )
  }
  if (problems.count > 0 || back.cases.length !== dataset.cases.length) {
    throw new UsageError(
      'LOSSY',
      `${file} was not written, because it would not read back. ${problems.lines()[0] ?? 'A case would be a blank row.'}`,
    )
  }
  try {
    // One that Python or a person wrote may know evaluators that we do not.
    const schemaPath = path.join(path.dirname(file), schemaFile)
    const isOurs = !existsSync(schemaPath) || readFileSync(schemaPath, 'utf8').includes(SCHEMA_COMMENT)
    if (layout === 'pydantic' && isOurs) writeFile(schemaPath, pretty(datasetJsonSchema()))
  } catch (error) {
    throw cannotWrite(file, error)
  }
  // Last, so that an error always means that the old dataset is still there.
  writeFile(file, text)
  const warning = warningFor(dataset, syntax, layout)
  if (warning) console.warn(`${file} loads here, but ${warning}`)
}

/** What the library whose layout it has would make of the file, if not the same. */
function warningFor(dataset: StoredDataset, syntax: Syntax, layout: Layout): string | undefined {
  const refusals = layout === 'pydantic' ? pythonRefusals(dataset) : []
  if (refusals.length > 0) return `Python's Pydantic Evals cannot use it: ${refusals.join('; ')}.`
  return layout === 'deepeval' && syntax === 'csv' && hasCellsBeyondDeepEval(dataset.cases)
    ? 'DeepEval would misread some cells: a context that is empty or has a pipe, or text that starts like a formula. Give it JSON instead.'
    : undefined
}

function pretty(data: unknown): string {
  return `${JSON.stringify(data, null, 2)}\n`
}

function format(dataset: StoredDataset, syntax: Syntax, layout: Layout, schemaFile: string): string {
  // What JSON cannot hold is left out here, and found missing afterwards.
  const plain = (value: unknown): unknown => (value === undefined ? value : asJson(value))
  const cases = dataset.cases.map((each) => {
    const fields = mapValues<unknown, unknown>({ ...each }, plain) as unknown as StoredCase
    // A golden has its own way to hold these two.
    return layout === 'deepeval' ? { ...fields, input: each.input, expected: each.expected } : fields
  })
  if (layout === 'pydantic') {
    const data = writePydantic({ ...dataset, cases })
    return syntax === 'json'
      ? pretty({ $schema: schemaFile, ...data })
      : `# yaml-language-server: $schema=${encodeURI(schemaFile)}\n${formatYaml(data)}`
  }
  const areCells = syntax === 'csv' || syntax === 'tsv'
  const rows = (layout === 'deepeval' ? writeDeepEval : writeRecords)(cases, areCells)
  if (syntax === 'jsonl') return rows.map((row) => `${JSON.stringify(row)}\n`).join('')
  if (!areCells) return syntax === 'json' ? pretty(rows) : formatYaml(rows)

  const columns = [...new Set(rows.flatMap((row) => Object.keys(row)))].filter((name) =>
    rows.some((row) => row[name] !== undefined),
  )
  const cell = (value: unknown = ''): string => (typeof value === 'string' ? value : JSON.stringify(value))
  return formatTable({ columns, rows: rows.map((row) => mapValues(row, cell)) }, syntax === 'tsv')
}

/** Each field that differs, with the number of cases in which it does. */
function lostFields(before: StoredDataset, after: StoredDataset): string[] {
  const counts = new Map<string, number>()
  before.cases.forEach((testCase, index) => {
    const [old, current] = [fieldsOf(testCase), fieldsOf(after.cases[index] as StoredCase)]
    for (const key of Object.keys({ ...old, ...current })) {
      if (!isEqual(old[key], current[key])) counts.set(key, (counts.get(key) ?? 0) + 1)
    }
  })
  return [
    ...(before.name === undefined || before.name === after.name ? [] : ["the dataset's name"]),
    ...(isEqual(plainSpecs(before.evaluators), plainSpecs(after.evaluators))
      ? []
      : ["the dataset's evaluators"]),
    ...(isEqual(plainSpecs(before.reportEvaluators), plainSpecs(after.reportEvaluators))
      ? []
      : ['report_evaluators']),
    ...(isEqual(before.slices ?? [], after.slices ?? []) ? [] : ['slices']),
    ...(isEqual(plainSpecs(before.comparisons ?? []), plainSpecs(after.comparisons ?? []))
      ? []
      : ['comparisons']),
    ...Array.from(counts, ([key, count]) => `${key} (${plural(count, 'case')})`),
  ]
}

function plainSpecs(specs: readonly StoredSpec[] = []): unknown[] {
  return specs.map(({ path, ...spec }) => spec)
}

function fieldsOf({
  golden,
  metadata,
  evaluators,
  tags = [],
  only,
  skip,
  ...main
}: StoredCase): Record<string, unknown> {
  const entries = isPlainObject(metadata)
    ? Object.entries(metadata).map(([key, value]) => [`metadata.${key}`, value])
    : [['metadata', metadata]]
  const own = Object.entries(ownFieldsOf(golden)).map(([key, value]) => [snakeCase(key), value])
  return {
    ...main,
    ...(Object.fromEntries([...entries, ...own]) as object),
    tags,
    only: !!only,
    skip: !!skip,
    evaluators: plainSpecs(evaluators),
  }
}
