import type { Evaluator } from './evaluator'
import { checkOptions, checkValue, required, rule, rules } from './option-rules'

/** A dataset does not know its task, so its evaluators take the output to be like the expected value. */
type OutputLike<Expected> = [NonNullable<Expected>] extends [never] ? unknown : Exclude<Expected, undefined>

export type DatasetEvaluator<Input, Expected, Metadata> = Evaluator<
  Input,
  OutputLike<Expected>,
  Expected,
  Metadata
>

export interface Case<Input = unknown, Expected = unknown, Metadata = unknown> {
  /** Identifies the case across runs. Without it, the input does. */
  name?: string
  input: Input
  expected?: Expected
  metadata?: Metadata
  /** For `--tag`. */
  tags?: readonly string[]
  /** Run on this case only, before the dataset's and the evaluation's. */
  evaluators?: readonly NoInfer<DatasetEvaluator<Input, Expected, Metadata>>[]
  only?: boolean
  skip?: boolean
}

type Many<T> = Iterable<T> | AsyncIterable<T>
export type CaseSource<T> = readonly T[] | (() => Many<T> | PromiseLike<Many<T>>)

/** The optional fields of a case that, in a given dataset, every case has. */
type Present = 'expected' | 'metadata'
type Unless<Field extends Present, Has extends Present, T> = Field extends Has ? T : T | undefined

export interface DatasetOptions<Input, Expected, Metadata, Has extends Present = never> {
  cases: CaseSource<Case<Input, Expected, Metadata> & Record<Has, unknown>>
  evaluators?: readonly NoInfer<
    DatasetEvaluator<Input, Unless<'expected', Has, Expected>, Unless<'metadata', Has, Metadata>>
  >[]
  /** Filters, adds or amends the loaded cases. */
  transform?: NoInfer<
    (
      cases: (Case<Input, Expected, Metadata> & Required<Pick<Case<Input, Expected, Metadata>, Has>>)[],
    ) => Many<Case<Input, Expected, Metadata>> | PromiseLike<Many<Case<Input, Expected, Metadata>>>
  >
}

export interface Dataset<Input = unknown, Expected = unknown, Metadata = unknown> {
  readonly name: string
  readonly evaluators: readonly DatasetEvaluator<Input, Expected, Metadata>[]
  /** Reads the source once, however many evaluations share the dataset. */
  load(): Promise<readonly Case<Input, Expected, Metadata>[]>
}

const DATASET_RULES = {
  cases: required(
    rule(
      'an array, or a function that gives one',
      (value) => Array.isArray(value) || typeof value === 'function',
    ),
  ),
  evaluators: rules.evaluators,
  transform: rules.function,
}

const MANY_CASES = rule(
  'an array or iterable of cases',
  (value) =>
    typeof value === 'object' &&
    value !== null &&
    (Symbol.iterator in value || Symbol.asyncIterator in value),
)

/** Names a set of cases. Evaluators see `expected` and `metadata` as optional unless every case has them. */
export function dataset<Input, Expected, Metadata>(
  name: string,
  options: DatasetOptions<Input, Expected, Metadata, 'expected' | 'metadata'>,
): Dataset<Input, Expected, Metadata>
export function dataset<Input, Expected, Metadata = undefined>(
  name: string,
  options: DatasetOptions<Input, Expected, Metadata, 'expected'>,
): Dataset<Input, Expected, Metadata | undefined>
export function dataset<Input, Expected = undefined, Metadata = undefined>(
  name: string,
  options: DatasetOptions<Input, Expected, Metadata, 'metadata'>,
): Dataset<Input, Expected | undefined, Metadata>
export function dataset<Input, Expected = undefined, Metadata = undefined>(
  name: string,
  options: DatasetOptions<Input, Expected, Metadata>,
): Dataset<Input, Expected | undefined, Metadata | undefined>
export function dataset(name: string, given: unknown): Dataset {
  checkValue('The name of a dataset', name, rules.text)
  const where = `dataset("${name}")`
  checkOptions(where, given, DATASET_RULES)
  const { cases, evaluators = [], transform } = given as DatasetOptions<unknown, unknown, unknown>

  async function read(): Promise<Case[]> {
    const loaded = await collect(
      `${where}: the result of "cases"`,
      typeof cases === 'function' ? await cases() : cases,
    )
    return transform ? collect(`${where}: the result of "transform"`, await transform(loaded)) : loaded
  }

  let loading: Promise<Case[]> | undefined
  return { name, evaluators, load: () => (loading ??= read()) }
}

async function collect(where: string, source: Many<Case>): Promise<Case[]> {
  checkValue(where, source, MANY_CASES)
  if (Symbol.iterator in source) return Array.from(source)
  const cases: Case[] = []
  for await (const item of source) cases.push(item)
  return cases
}
