import path from 'node:path'
import { fileURLToPath } from 'node:url'
import type { CaseSchema } from '../model/case-schema'
import type {
  Dataset,
  DatasetContent,
  FileExpected,
  FileInput,
  FileMetadata,
  FileSource,
} from '../model/dataset'
import { checkOptions, checkValue, required, rule, rules } from '../model/option-rules'
import { checkColumns, FILE_RULES, PATH } from './dataset-options'
import type { Syntax } from './datasets/read'
import type { OwnTypes } from './datasets/specs'
import { LAYOUTS } from './datasets/types'
import type { SaveOptions } from './datasets/write'

const TYPES = rule('an array of { name, parameters, create }', Array.isArray)
const OWN_TYPE_RULES = { evaluatorTypes: TYPES, reportEvaluatorTypes: TYPES }
const FORMAT = required(rules.oneOf('yaml', 'json', 'jsonl', 'csv', 'tsv'))
const LOAD_RULES = { ...FILE_RULES, ...OWN_TYPE_RULES }
const SAVE_RULES = { layout: rules.oneOf(...LAYOUTS), allowLoss: rules.boolean, ...OWN_TYPE_RULES }
const ANY_TEXT = rule('a string', (value) => typeof value === 'string')

function toPath(where: string, file: string | URL): string {
  checkValue(`The file of ${where}`, file, PATH)
  return file instanceof URL ? fileURLToPath(file) : file
}

type LoadedDataset<Input, Expected, Metadata> = Dataset<Input, Expected, Metadata> &
  DatasetContent<Input, Expected, Metadata>

type LoadOptions<File, Schema> = Omit<FileSource<File, Schema>, 'file'> & OwnTypes
type Loaded<File, Schema> = LoadedDataset<
  FileInput<File, Schema>,
  FileExpected<File, Schema>,
  FileMetadata<File, Schema>
>

function asDataset<File, Schema>(content: DatasetContent & { name: string }): Loaded<File, Schema> {
  const loaded: LoadedDataset<unknown, unknown, unknown> = {
    ...content,
    load() {
      return Promise.resolve(this)
    },
  }
  // The schema has made the values what their types say.
  return loaded as never
}

/**
 * Reads a dataset file now. The path is relative to the working directory.
 * @example
 * const { name, cases } = await loadDataset('capitals.csv')
 */
export async function loadDataset<
  File extends string | URL,
  Schema extends CaseSchema | undefined = undefined,
>(file: File, options: LoadOptions<File, Schema> = {}): Promise<Loaded<File, Schema>> {
  checkOptions('loadDataset()', options, LOAD_RULES)
  checkColumns('loadDataset()', options)
  const { loadFile } = await import('./datasets/load')
  return asDataset<File, Schema>(await loadFile(path.resolve(toPath('loadDataset()', file)), options))
}

/**
 * Reads a dataset from the text that a file would hold. Its name is `name`, else the text's own, else "dataset".
 * @example
 * const capitals = await datasetFromText('input,expected\nFrance,Paris', { format: 'csv', name: 'capitals' })
 */
export async function datasetFromText<
  Format extends Syntax,
  Schema extends CaseSchema | undefined = undefined,
>(
  text: string,
  options: LoadOptions<`.${Format}`, Schema> & { format: Format; name?: string },
): Promise<Loaded<`.${Format}`, Schema>> {
  checkValue('The text of datasetFromText()', text, ANY_TEXT)
  checkOptions('datasetFromText()', options, { format: FORMAT, name: rules.text, ...LOAD_RULES })
  checkColumns('datasetFromText()', options)
  const { loadText } = await import('./datasets/load')
  return asDataset<`.${Format}`, Schema>(await loadText(text, options))
}

/**
 * Writes a dataset in the format that the file's ending names. It refuses if the file could not hold all of it.
 * @example
 * await saveDataset(await loadDataset('capitals.csv'), 'capitals.yaml')
 */
export async function saveDataset<Input, Expected, Metadata>(
  source: Dataset<Input, Expected, Metadata>,
  file: string | URL,
  options: SaveOptions & OwnTypes = {},
): Promise<void> {
  checkValue('The first argument of saveDataset()', source, rules.dataset)
  checkOptions('saveDataset()', options, SAVE_RULES)
  const { saveFile } = await import('./datasets/save')
  await saveFile(source as Dataset, toPath('saveDataset()', file), options)
}

/**
 * Gives the text that `saveDataset` would write, and refuses what that would.
 * @example
 * const yaml = await datasetToText(await loadDataset('capitals.csv'), { format: 'yaml' })
 */
export async function datasetToText<Input, Expected, Metadata>(
  source: Dataset<Input, Expected, Metadata>,
  options: SaveOptions & OwnTypes & { format: Syntax },
): Promise<string> {
  checkValue('The first argument of datasetToText()', source, rules.dataset)
  checkOptions('datasetToText()', options, { format: FORMAT, ...SAVE_RULES })
  return (await import('./datasets/save')).saveText(source as Dataset, options)
}
