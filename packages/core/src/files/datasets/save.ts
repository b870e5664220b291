import { mkdtemp, readFile, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { isUsageError, UsageError } from '../../base/usage-error'
import type { Dataset } from '../../model/dataset'
import { COMPARISON_TYPES } from './built-in-types'
import { TEXT_LABEL } from './problems'
import type { Syntax } from './read'
import { knownTypes, toSpecs, type OwnTypes } from './specs'
import type { StoredDataset } from './types'
import { layoutFor, writeDatasetFile, type SaveOptions } from './write'

export async function saveFile(
  dataset: Dataset,
  file: string,
  options: SaveOptions & OwnTypes,
): Promise<void> {
  const types = knownTypes(options)
  const { cases, evaluators, reportEvaluators, slices, comparisons = [] } = await dataset.load()
  const stored: StoredDataset = {
    cases: cases.map((each) => ({ ...each, evaluators: toSpecs(each.evaluators ?? [], types.evaluators) })),
    evaluators: toSpecs(evaluators, types.evaluators),
    reportEvaluators: toSpecs(reportEvaluators, types.reportEvaluators),
    slices,
    comparisons: toSpecs(comparisons, COMPARISON_TYPES),
  }
  // Code gives a dataset its name again when it loads it, so a file with no place for one loses nothing.
  const name = layoutFor(stored, file, options) === 'pydantic' ? dataset.name : undefined
  await writeDatasetFile({ ...stored, name }, file, options, 'pass allowLoss: true')
}

/** By way of a file, so that the text is a saved file's and has passed the same checks. */
export async function saveText(
  source: Dataset,
  options: SaveOptions & OwnTypes & { format: Syntax },
): Promise<string> {
  const folder = await mkdtemp(path.join(tmpdir(), 'evals-'))
  const file = path.join(folder, `dataset.${options.format}`)
  try {
    await saveFile(source, file, options)
    // No schema file lies beside a text.
    return (await readFile(file, 'utf8')).replace(
      /^# yaml-language-server:.*\n|(?<=^\{\n) {2}"\$schema".*\n/,
      '',
    )
  } catch (error) {
    throw isUsageError(error) ? new UsageError(error.code, error.message.replaceAll(file, TEXT_LABEL)) : error
  } finally {
    await rm(folder, { recursive: true, force: true })
  }
}
