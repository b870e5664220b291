import { rules } from '@evals/core'

/** What the table shows. The config's `table` key takes these. */
export interface TableOptions {
  /** Default: `Evaluation Summary: <name>`. An empty string leaves it out. */
  title?: string
  includeInput?: boolean
  includeMetadata?: boolean
  includeExpectedOutput?: boolean
  includeOutput?: boolean
  /** Default `true`. */
  includeDurations?: boolean
  /** Adds the time with hooks and evaluators. */
  includeTotalDuration?: boolean
  /** Default `true`. */
  includeAverages?: boolean
  /** Names each assertion, and shows evaluators' reasons in the cells. */
  includeReasons?: boolean
  /** Default `true`. */
  includeEvaluatorFailures?: boolean
  /** The failed and errored cases below the table. Default `true`. */
  includeFailures?: boolean
  /** Every case, failure and log, however many there are. */
  all?: boolean
}

export const TABLE_RULES = {
  title: { expected: 'a string', accepts: (value: unknown): boolean => typeof value === 'string' },
  includeInput: rules.boolean,
  includeMetadata: rules.boolean,
  includeExpectedOutput: rules.boolean,
  includeOutput: rules.boolean,
  includeDurations: rules.boolean,
  includeTotalDuration: rules.boolean,
  includeAverages: rules.boolean,
  includeReasons: rules.boolean,
  includeEvaluatorFailures: rules.boolean,
  includeFailures: rules.boolean,
  all: rules.boolean,
} satisfies Record<keyof TableOptions, unknown>
