import {
  checkOptions,
  GATE_MODES,
  rule,
  rules,
  SETTING_RULES,
  type EvaluationSettings,
  type GateMode,
} from '@evals/core'
import { TABLE_RULES, type TableOptions } from '@evals/reporters/table-options'

/** What both a flag and the config can set. */
export interface RunSettings extends EvaluationSettings {
  /** Stop after this many runs that fail the whole run. */
  bail?: number
  /** Spread the files over this many workers. Default: one, and more only if loading is slow. */
  maxWorkers?: number
  /** Gives each file a worker of its own, for code that changes globals or packages. */
  isolate?: boolean
  /** `'forks'` gives each worker a process, for native addons and `process.chdir`. Default `'threads'`. */
  pool?: 'threads' | 'forks'
  passWithNoTests?: boolean
  /** Let `only` through in CI. */
  allowOnly?: boolean
  /** Names or module paths, each with an optional `=file`. Default `['table']`. */
  reporters?: string[]
  /** Where the one named reporter writes. */
  outputFile?: string
  /** The baseline file, or `false` for none. Default: `evals.baseline.json`, if it exists. */
  baseline?: string | false
  /** `'average'` lets single cases get worse, as long as no average falls. Default `'cases'`. */
  gate?: GateMode
  table?: TableOptions
  /** Replays the model calls that are recorded, and records the rest. */
  cache?: boolean
  /** Replays every model call. One with no recording is an error. */
  replay?: boolean
  /** Where recordings are kept. Default `.evals/cache`, which git ignores. */
  cacheDir?: string
}

export interface Config extends RunSettings {
  /** Globs of eval files, relative to the project root. */
  include?: string[]
  /** Globs to leave out, besides `node_modules` and `.git`. */
  exclude?: string[]
  /** Modules to import before each eval file. */
  setupFiles?: string[]
  /** More URLs whose POSTs are model calls: parts of a URL, or patterns. */
  cacheUrls?: (string | RegExp)[]
  /** In watch mode, a change to a file that matches one of these globs reruns everything. */
  forceRerunTriggers?: string[]
}

export const RUN_RULES = {
  ...SETTING_RULES,
  bail: rules.count,
  maxWorkers: rules.positiveCount,
  pool: rules.oneOf('threads', 'forks'),
  isolate: rules.boolean,
  passWithNoTests: rules.boolean,
  allowOnly: rules.boolean,
  reporters: rules.texts,
  outputFile: rules.text,
  baseline: rule('a path, or false', (value) => value === false || rules.text.accepts(value)),
  gate: rules.oneOf(...GATE_MODES),
  table: rules.record,
  cache: rules.boolean,
  replay: rules.boolean,
  cacheDir: rules.text,
} satisfies Record<keyof RunSettings, unknown>

const CONFIG_RULES = {
  ...RUN_RULES,
  include: rules.texts,
  exclude: rules.texts,
  setupFiles: rules.texts,
  cacheUrls: rule(
    'an array of strings and regular expressions',
    (value) =>
      Array.isArray(value) && value.every((item) => item instanceof RegExp || rules.text.accepts(item)),
  ),
  forceRerunTriggers: rules.texts,
} satisfies Record<keyof Config, unknown>

/** Gives the default export of `evals.config.ts` its type. */
export function defineConfig(config: Config): Config {
  return config
}

export function checkConfig(config: unknown): Config {
  checkOptions('The default export', config, CONFIG_RULES)
  checkOptions('"table"', (config as Config).table ?? {}, TABLE_RULES)
  return config as Config
}
