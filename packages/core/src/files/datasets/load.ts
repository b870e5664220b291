import path from 'node:path'
import { cleanPaths } from '../../base/stack'
import { applySchema, type CaseSchema } from '../../model/case-schema'
import type { Case, Columns, DatasetContent } from '../../model/dataset'
import { COMPARISON_TYPES } from './built-in-types'
import { listColumns } from './layouts/records'
import { Problems, TEXT_LABEL } from './problems'
import { parseDataset, readDatasetFile, type Syntax } from './read'
import { fromSpecs, knownTypes, type OwnTypes } from './specs'
import type { StoredDataset } from './types'

type NamedContent = DatasetContent & { name: string }

interface LoadOptions extends OwnTypes {
  columns?: Columns
  schema?: CaseSchema
}

/** Reads a file as far as it can. Its content counts only if `problems` stays empty. */
export async function inspectFile(
  file: string,
  options: LoadOptions,
  problems: Problems,
): Promise<NamedContent> {
  const stored = await readDatasetFile(file, options.columns, problems)
  return buildDataset({ ...stored, name: stored.name ?? path.parse(file).name }, options, problems)
}

/** Makes the evaluators that stored data names, and checks its cases against the schema. */
async function buildDataset(
  stored: StoredDataset & { name: string },
  options: LoadOptions,
  problems: Problems,
): Promise<NamedContent> {
  const { columns, schema } = options
  const types = knownTypes(options)
  const built = stored.cases.map((each) =>
    each.evaluators
      ? { ...each, evaluators: fromSpecs(each.evaluators, types.evaluators, problems) }
      : (each as Case),
  )
  const report = (index: number, message: string): void => problems.add(stored.pathOf?.(index), message)
  const hasTable = stored.columns && columns?.expected !== null
  return {
    name: stored.name,
    cases: schema ? await applySchema(built, schema, report) : built,
    evaluators: fromSpecs(stored.evaluators, types.evaluators, problems),
    reportEvaluators: fromSpecs(stored.reportEvaluators, types.reportEvaluators, problems),
    ...(stored.slices && { slices: stored.slices }),
    ...(!!stored.comparisons?.length && {
      comparisons: fromSpecs(stored.comparisons, COMPARISON_TYPES, problems),
    }),
    whyNoExpected: hasTable
      ? `${problems.label} has no expected values. ${listColumns(stored.columns ?? [])} Choose one with columns: { expected: ${typeof columns?.input === 'number' ? '<its number>' : "'…'"} }.`
      : undefined,
  }
}

export async function loadFile(file: string, options: LoadOptions): Promise<NamedContent> {
  const problems = new Problems(cleanPaths(file))
  const content = await inspectFile(file, options, problems)
  problems.throwIfAny()
  return content
}

export async function loadText(
  text: string,
  options: LoadOptions & { format: Syntax; name?: string },
): Promise<NamedContent> {
  const problems = new Problems(TEXT_LABEL)
  const stored = await parseDataset(text.replace(/^\uFEFF/, ''), options.format, options.columns, problems)
  const content = await buildDataset(
    { ...stored, name: options.name ?? stored.name ?? 'dataset' },
    options,
    problems,
  )
  problems.throwIfAny()
  return content
}
