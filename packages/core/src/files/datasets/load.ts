import path from 'node:path'
import { cleanPaths } from '../../base/stack'
import { applySchema, type CaseSchema } from '../../model/case-schema'
import type { Case, Columns, Dataset, DatasetContent } from '../../model/dataset'
import type { Registry } from '../../model/registry'
import { COMPARISON_TYPES } from './built-in-types'
import { listColumns } from './layouts/records'
import { Problems } from './problems'
import { readDatasetFile } from './read'
import { fromSpecs, knownTypes, toSpecs } from './specs'
import type { StoredDataset } from './types'
import type { SaveOptions } from './write'

export type Named = DatasetContent & { name: string }

export interface FileOptions {
  columns?: Columns
  schema?: CaseSchema
}

/** Reads a file as far as it can. Its content counts only if `problems` stays empty. */
export async function inspectFile(
  file: string,
  options: FileOptions,
  problems: Problems,
  types = knownTypes(),
): Promise<Named> {
  const stored = await readDatasetFile(file, options.columns, problems)
  return buildDataset({ ...stored, name: stored.name ?? path.parse(file).name }, options, problems, types)
}

/** Makes the evaluators that stored data names, and checks its cases against the schema. */
export async function buildDataset(
  stored: StoredDataset & { name: string },
  { columns, schema }: FileOptions,
  problems: Problems,
  types: Registry,
): Promise<Named> {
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

export async function loadFile(file: string, options: FileOptions, types = knownTypes()): Promise<Named> {
  const problems = new Problems(cleanPaths(file))
  const content = await inspectFile(file, options, problems, types)
  problems.throwIfAny()
  return content
}

export async function saveFile(
  dataset: Dataset,
  file: string,
  options: SaveOptions,
  types = knownTypes(),
): Promise<void> {
  const { cases, evaluators, reportEvaluators, slices, comparisons = [] } = await dataset.load()
  const stored: StoredDataset = {
    cases: cases.map((each) => ({ ...each, evaluators: toSpecs(each.evaluators ?? [], types.evaluators) })),
    evaluators: toSpecs(evaluators, types.evaluators),
    reportEvaluators: toSpecs(reportEvaluators, types.reportEvaluators),
    slices,
    comparisons: toSpecs(comparisons, COMPARISON_TYPES),
  }
  const { layoutFor, writeDatasetFile } = await import('./write')
  // Code gives a dataset its name again when it loads it, so a file with no place for one loses nothing.
  const name = layoutFor(stored, file, options) === 'pydantic' ? dataset.name : undefined
  await writeDatasetFile({ ...stored, name }, file, options, 'pass allowLoss: true')
}
