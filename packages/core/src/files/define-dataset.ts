import { existsSync } from 'node:fs'
import path from 'node:path'
import { fileURLToPath } from 'node:url'
import { callers, cleanPaths } from '../base/stack'
import { UsageError } from '../base/usage-error'
import type { CaseSchema, Converted } from '../model/case-schema'
import type {
  Case,
  Dataset,
  DatasetContent,
  FileExpected,
  FileInput,
  FileMetadata,
  FileOptions,
  GoldenOptions,
  InlineOptions,
  LabelMetadata,
  LabelOptions,
  Many,
  Scenario,
  TraceExpected,
  TraceInput,
  TraceMetadata,
  TracesOptions,
} from '../model/dataset'
import type { MultiTurnGoldenRequest, SingleTurnGoldenRequest } from '../model/golden'
import { checkValue, rule, rules } from '../model/option-rules'
import { checkDatasetOptions } from './dataset-options'

type GoldenCases<Input> = Dataset<Input, string | undefined, Record<string, unknown> | undefined>

const MANY_CASES = rule(
  'an array or iterable of cases',
  (value) =>
    typeof value === 'object' &&
    value !== null &&
    (Symbol.iterator in value || Symbol.asyncIterator in value),
)

/**
 * Names a set of cases. Evaluators see `expected` and `metadata` as optional unless every case has them.
 * @example
 * const sums = dataset('sums', { cases: [{ input: '2 + 2', expected: 4, metadata: { level: 1 } }] })
 */
export function dataset<Input, Expected, Metadata>(
  name: string,
  options: InlineOptions<Input, Expected, Metadata, 'expected' | 'metadata'>,
): Dataset<Input, Expected, Metadata>
/**
 * Names a set of cases. Evaluators see `expected` and `metadata` as optional unless every case has them.
 * @example
 * const sums = dataset('sums', { cases: [{ input: '2 + 2', expected: 4 }] })
 */
export function dataset<Input, Expected, Metadata = undefined>(
  name: string,
  options: InlineOptions<Input, Expected, Metadata, 'expected'>,
): Dataset<Input, Expected, Metadata | undefined>
/**
 * Names a set of cases. Evaluators see `expected` and `metadata` as optional unless every case has them.
 * @example
 * const sums = dataset('sums', { cases: [{ input: '2 + 2', metadata: { level: 1 } }] })
 */
export function dataset<Input, Expected = undefined, Metadata = undefined>(
  name: string,
  options: InlineOptions<Input, Expected, Metadata, 'metadata'>,
): Dataset<Input, Expected | undefined, Metadata>
/**
 * Names a set of cases. Evaluators see `expected` and `metadata` as optional unless every case has them.
 * @example
 * const greetings = dataset('greetings', { cases: [{ input: 'Hello' }, { input: 'Good night' }] })
 */
export function dataset<Input, Expected = undefined, Metadata = undefined>(
  name: string,
  options: InlineOptions<Input, Expected, Metadata>,
): Dataset<Input, Expected | undefined, Metadata | undefined>
/**
 * Names the cases in a file. A `schema` checks them and gives them their types.
 * @example
 * const sums = dataset('sums', { file: 'sums.csv', columns: { input: 'Problem', expected: 'Answer' } })
 */
export function dataset<File extends string | URL, Schema extends CaseSchema | undefined = undefined>(
  name: string,
  options: FileOptions<File, Schema>,
): Dataset<FileInput<File, Schema>, FileExpected<File, Schema>, FileMetadata<File, Schema>>
/**
 * Names the requests in an app's traces. With no task, the answers that they hold are judged.
 * @example
 * const traffic = dataset('traffic', { traces: 'traces/day-*.jsonl' })
 */
export function dataset<Schema extends CaseSchema | undefined = undefined>(
  name: string,
  options: TracesOptions<Schema>,
): Dataset<TraceInput<Schema>, TraceExpected<Schema>, TraceMetadata<Schema>>
/**
 * Names a set of goldens whose values are not all text. The `schema` checks them and gives them their types.
 * @example
 * import { z } from 'zod'
 * const orders = dataset('orders', { goldens: 'orders', schema: { input: z.object({ id: z.number() }) } })
 */
export function dataset<Schema extends CaseSchema>(
  name: string,
  options: GoldenOptions<
    Converted<Schema, 'input', string>,
    SingleTurnGoldenRequest,
    Converted<Schema, 'expected', string | undefined>
  > & { schema: Schema; multiTurn?: false },
): Dataset<
  Converted<Schema, 'input', string>,
  Converted<Schema, 'expected', string | undefined>,
  Converted<Schema, 'metadata', Record<string, unknown> | undefined>
>
/**
 * Names a set of single-turn goldens: a list, or the id of a stored dataset.
 * @example
 * const faq = dataset('faq', { goldens: 'faq' })
 */
export function dataset(
  name: string,
  options: GoldenOptions<string, SingleTurnGoldenRequest> & { multiTurn?: false },
): GoldenCases<string>
/**
 * Names a set of conversation goldens: a list, or the id of a stored dataset.
 * @example
 * const chats = dataset('chats', { goldens: 'chats', multiTurn: true })
 */
export function dataset(
  name: string,
  options: GoldenOptions<Scenario, MultiTurnGoldenRequest> & {
    /** Gives a stored dataset of conversations its types. */
    multiTurn?: true
  },
): GoldenCases<Scenario>
/**
 * Names the outputs of an evaluation that people have labelled. With no task, a case passes if the judge agrees.
 * @example
 * const labelled = dataset('labelled', { labels: 'answers' })
 */
export function dataset<Input = unknown>(
  name: string,
  options: LabelOptions<Input>,
): Dataset<Input, unknown, LabelMetadata>
export function dataset(name: string, given: unknown): { name: string; load(): Promise<unknown> } {
  checkValue('The name of a dataset', name, rules.text)
  const where = `dataset("${name}")`
  const options = checkDatasetOptions(where, given)
  const { evaluators = [], reportEvaluators = [], slices, comparisons, transform } = options
  const file = options.file && locate(options.file)
  const traces = options.traces instanceof URL ? fileURLToPath(options.traces) : options.traces
  const folders = traces ? [...new Set(callers().map((frame) => path.dirname(frame.file)))] : []

  async function readSource(): Promise<DatasetContent> {
    if (file) {
      if (!existsSync(file))
        throw new UsageError(
          'ENOENT',
          `${cleanPaths(file)}: there is no such file. "file" is relative to the file that calls ${where}.`,
        )
      const content = await (await import('./datasets/load')).loadFile(file, options)
      if (!content.cases[0]?.golden) return content
      return {
        ...content,
        ...(await import('./goldens/load')).readyCases(where, content.cases, path.dirname(file)),
      }
    }
    if (traces) return (await import('./traces/load')).loadTraces(where, traces, folders, options)
    const { cases = [], goldens, labels } = options
    if (labels) return (await import('./labels/load')).loadLabelled(where, labels)
    if (goldens) return (await import('./goldens/load')).loadGoldens(where, { ...options, goldens })
    const source = typeof cases === 'function' ? await cases() : cases
    return {
      cases: await collect(`${where}: the result of "cases"`, source),
      evaluators: [],
      reportEvaluators: [],
    }
  }

  async function read(): Promise<DatasetContent> {
    const source = await readSource()
    return {
      ...source,
      cases: transform
        ? await collect(`${where}: the result of "transform"`, await transform([...source.cases]))
        : source.cases,
      evaluators: [...source.evaluators, ...evaluators],
      reportEvaluators: [...source.reportEvaluators, ...reportEvaluators],
      ...(slices && { slices: [...(source.slices ?? []), ...slices] }),
      ...(comparisons && { comparisons: [...(source.comparisons ?? []), ...comparisons] }),
    }
  }

  let loading: Promise<DatasetContent> | undefined
  return { name, load: () => (loading ??= read()) }
}

/** Beside the module that declares the dataset; or, if a helper declares it, beside a caller such as the eval file. */
function locate(file: string | URL): string {
  if (file instanceof URL) return fileURLToPath(file)
  const candidates = callers().map((frame) => path.resolve(path.dirname(frame.file), file))
  return candidates.find(existsSync) ?? candidates[0] ?? path.resolve(file)
}

async function collect(where: string, source: Many<Case>): Promise<Case[]> {
  checkValue(where, source, MANY_CASES)
  if (Symbol.iterator in source) return Array.from(source)
  const cases: Case[] = []
  for await (const item of source) cases.push(item)
  return cases
}
