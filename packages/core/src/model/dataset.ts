import type { CaseSchema, Converted } from './case-schema'
import type { Evaluator } from './evaluator'
import type { GoldenRecord } from './golden'
import type { StoreOptions } from './golden-store-options'
import type { CaseLabel, Label } from './label'
import type { PairwiseJudge } from './pairwise-judge'
import type { ReportEvaluator } from './report-evaluator'
import type { Trace, WithoutContent } from './trace'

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
  /** The whole record, if the case was made from a golden. */
  golden?: GoldenRecord
  /** What the app did with this input, if the case was made from a trace. */
  trace?: Trace
  /** Set by a dataset of labels: what people said of the golden's output. */
  labelled?: CaseLabel
}

export type Many<T> = Iterable<T> | AsyncIterable<T>
type CaseSource<T> = readonly T[] | (() => Many<T> | PromiseLike<Many<T>>)

/** The optional fields of a case that, in a given dataset, every case has. */
type Present = 'expected' | 'metadata'
type Unless<Field extends Present, Has extends Present, T> = Field extends Has ? T : T | undefined

interface SharedOptions<Input, Expected, Metadata, Has extends Present = never> {
  evaluators?: readonly NoInfer<
    DatasetEvaluator<Input, Unless<'expected', Has, Expected>, Unless<'metadata', Has, Metadata>>
  >[]
  /** Run once, on all of an evaluation's results. */
  reportEvaluators?: readonly ReportEvaluator[]
  /** Keys of the cases' metadata to break every evaluation's results down by. */
  slices?: readonly string[]
  /** For the evaluations that have variants, and for `evals compare`. */
  comparisons?: readonly PairwiseJudge[]
  /** Filters, adds or amends the loaded cases. */
  transform?: NoInfer<
    (
      cases: (Case<Input, Expected, Metadata> & Required<Pick<Case<Input, Expected, Metadata>, Has>>)[],
    ) => Many<Case<Input, Expected, Metadata>> | PromiseLike<Many<Case<Input, Expected, Metadata>>>
  >
}

export interface InlineOptions<Input, Expected, Metadata, Has extends Present = never> extends SharedOptions<
  Input,
  Expected,
  Metadata,
  Has
> {
  cases: CaseSource<Case<Input, Expected, Metadata> & Record<Has, unknown>>
}

/**
 * Which of a table's or a record's own names hold a case's fields. `null` says that none does.
 * A name may reach inside a column, as `request.messages` does. Numbers, from 1, are for a table with no header: its first row is then a case.
 */
export interface Columns {
  input?: string | number
  expected?: string | number | null
  name?: string | number | null
  /** A list, or text with commas or pipes between the tags. */
  tags?: string | number | null
}

export interface FileSource<File, Schema> {
  /** YAML, JSON, JSON Lines, CSV or TSV, relative to the file that calls `dataset`. */
  file: File
  columns?: Columns
  /** Validates and converts the cases, and gives them their types. */
  schema?: Schema
}

/** A table's cells are text. Any other file may hold anything. */
type Cell<File, Text> = File extends `${string}.${'csv' | 'tsv'}` ? Text : unknown
export type FileInput<File, Schema> = Converted<Schema, 'input', Cell<File, string>>
export type FileExpected<File, Schema> = Converted<Schema, 'expected', Cell<File, string | undefined>>
export type FileMetadata<File, Schema> = Converted<
  Schema,
  'metadata',
  Cell<File, Record<string, string> | undefined>
>

export interface FileOptions<File extends string | URL, Schema extends CaseSchema | undefined>
  extends
    FileSource<File, Schema>,
    SharedOptions<FileInput<File, Schema>, FileExpected<File, Schema>, FileMetadata<File, Schema>, Present> {}

export type TraceInput<Schema> = Converted<Schema, 'input', unknown>
export type TraceExpected<Schema> = Converted<Schema, 'expected', unknown>
export type TraceMetadata<Schema> = Converted<Schema, 'metadata', Record<string, unknown>>

export interface TracesOptions<Schema> extends SharedOptions<
  TraceInput<Schema>,
  TraceExpected<Schema>,
  TraceMetadata<Schema>,
  'metadata'
> {
  /** A file or a glob of OTLP JSON or JSON Lines, relative to the file that calls `dataset`. */
  traces: string | URL
  /** Makes a case of each span with this name, and not of each trace. */
  span?: string
  /** Validates and converts the cases, and gives them their types. */
  schema?: Schema
}

declare const SCENARIO: unique symbol
/** The input of a conversation. It marks the type only: such a trial's output is all its turns. */
export type Scenario = string & { readonly [SCENARIO]: true }

export interface GoldenOptions<Input, Request, Expected = string | undefined> extends SharedOptions<
  Input,
  Expected,
  Record<string, unknown> | undefined,
  Present
> {
  /** A dataset's id in the store, or the goldens themselves. */
  goldens: string | readonly Request[]
  /** Default: the latest. */
  version?: string
  /** As for `goldenClient`. Default: the files under `datasets`. */
  store?: StoreOptions
}

export type LabelMetadata = Record<string, unknown> & { humanLabel?: Label }

export interface LabelOptions<Input> extends SharedOptions<Input, unknown, LabelMetadata, Present> {
  /** The evaluation whose outputs people labelled: its name, or `file > name`. */
  labels: string
}

export interface DatasetContent<Input = unknown, Expected = unknown, Metadata = unknown> {
  cases: readonly Case<Input, Expected, Metadata>[]
  evaluators: readonly DatasetEvaluator<Input, Expected, Metadata>[]
  reportEvaluators: readonly ReportEvaluator[]
  slices?: readonly string[]
  comparisons?: readonly PairwiseJudge[]
  /** What to tell the user if an evaluator needs `expected` and no case has it. */
  whyNoExpected?: string
  /** For goldens: their version, and how many were left out. */
  version?: string
  unfinalized?: number
  withoutContent?: WithoutContent
}

export interface Dataset<Input = unknown, Expected = unknown, Metadata = unknown> {
  readonly name: string
  /** Reads the source once, however many evaluations share the dataset. */
  load(): Promise<DatasetContent<Input, Expected, Metadata>>
}

/** A case's own values, as an evaluator and a hook get them. */
export type CaseValues = Pick<Case, 'input' | 'expected' | 'metadata' | 'golden'>
