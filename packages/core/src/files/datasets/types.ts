import type { Case } from '../../model/dataset'
import type { Path } from './problems'

/** An evaluator as a file names it. `arguments` is one positional value in a list, or keywords. */
export interface StoredSpec {
  name: string
  arguments: [unknown] | Record<string, unknown>
  path?: Path
}

export interface StoredCase extends Omit<Case, 'evaluators'> {
  evaluators?: StoredSpec[]
}

/** A dataset file's content, whatever its format. Its evaluators are not built yet. */
export interface StoredDataset {
  /** Only if the file states one. */
  name?: string
  cases: StoredCase[]
  evaluators: StoredSpec[]
  reportEvaluators: StoredSpec[]
  slices?: readonly string[]
  comparisons?: StoredSpec[]
  /** Where the case at this index is in the file. */
  pathOf?: (index: number) => Path
  /** The names in a table's header or in its records. */
  columns?: string[]
}

export const LAYOUTS = ['pydantic', 'records', 'deepeval'] as const
/** How cases are arranged in a file, as against its syntax. */
export type Layout = (typeof LAYOUTS)[number]
