import path from 'node:path'
import {
  checkOptions,
  GATE_MODES,
  MODEL_RULES,
  RATE_LIMITS,
  required,
  rule,
  rules,
  SETTING_RULES,
  type EvaluationSettings,
  type GateMode,
  type ModelSettings,
  type RateLimits,
} from '@evals/core'
import { TABLE_RULES, type TableOptions } from '@evals/reporters/table-options'

/** What both a flag and the config can set. */
export interface RunSettings extends EvaluationSettings {
  /** Stop after this many runs that fail the whole run. */
  bail?: number
  /** Stop once this many US dollars have been spent on model calls. */
  maxCost?: number
  /** Spread the files, and the cases of a large one, over this many workers. Default: one, and more only if loading is slow. */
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

export interface TraceOptions {
  /** The whole URL of an OTLP/HTTP endpoint, which usually ends in `/v1/traces`. */
  url: string
  headers?: Record<string, string>
  serviceName?: string
}

/** What the commit that `--against` names needs, beyond its files and packages. */
export interface OldCodeOptions {
  /** A shell command that builds it. It runs in that commit's copy of the project root, after a fresh install. */
  setup?: string
  /** Files and folders that git ignores, to copy into it. Never a build. */
  share?: string[]
  /** Servers that run none of your code, such as `'localhost:6333'`. Both sides may call them. */
  services?: string[]
}

export interface Config extends RunSettings, ModelSettings {
  /** Where to export traces. `false` ignores the variables that would switch it on. */
  traces?: TraceOptions | false
  /** Globs of eval files, relative to the project root. */
  include?: string[]
  /** Globs to leave out, besides `node_modules` and `.git`. */
  exclude?: string[]
  /** Modules to import before each eval file. */
  setupFiles?: string[]
  /** Import names, each with the path or package that takes its place: `{ '@': './src' }`. */
  alias?: Record<string, string>
  /** The env files to load, where a later one wins, or `false` for none. Default: `.env`, `.env.local` and those of `NODE_ENV`. */
  envFiles?: string[] | false
  /** More URLs whose POSTs are model calls: parts of a URL, or patterns. */
  cacheUrls?: (string | RegExp)[]
  /** Limits to keep to from the start. Others are learned from the provider's replies. */
  rateLimits?: RateLimits
  /** In watch mode, a change to a file that matches one of these globs reruns everything. */
  forceRerunTriggers?: string[]
  oldCode?: OldCodeOptions
}

export const RUN_RULES = {
  ...SETTING_RULES,
  bail: rules.count,
  maxCost: rule('an amount in dollars, above 0', (value) => rules.amount.accepts(value) && value !== 0),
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

const WEB_URL = rule(
  'an http or https URL',
  (value) => /^https?:/.test(String(value)) && URL.canParse(String(value)),
)

const CONFIG_RULES = {
  ...RUN_RULES,
  ...MODEL_RULES,
  traces: rule(
    '{ url, headers, serviceName }, or false',
    (value) => value === false || rules.record.accepts(value),
  ),
  include: rules.texts,
  exclude: rules.texts,
  setupFiles: rules.texts,
  alias: rule(
    "an object of names and paths, such as { '@': './src' }. For a node: module, use mock()",
    (value) =>
      rules.record.accepts(value) &&
      Object.entries(value as object).every(
        ([name, path]) => /^(?!node:)./.test(name) && rules.text.accepts(path),
      ),
  ),
  envFiles: rule('an array of paths, or false', (value) => value === false || rules.texts.accepts(value)),
  cacheUrls: rule(
    'an array of strings and regular expressions',
    (value) =>
      Array.isArray(value) && value.every((item) => item instanceof RegExp || rules.text.accepts(item)),
  ),
  rateLimits: RATE_LIMITS,
  forceRerunTriggers: rules.texts,
  oldCode: rules.record,
} satisfies Record<keyof Config, unknown>

/**
 * Gives the default export of `evals.config.ts` its type.
 * @example
 * export default defineConfig({ timeout: '2m', concurrency: 20 })
 */
export function defineConfig(config: Config): Config {
  return config
}

export function checkConfig(config: unknown): Config {
  checkOptions('The default export', config, CONFIG_RULES)
  checkOptions('"table"', (config as Config).table ?? {}, TABLE_RULES)
  const { traces, oldCode = {} } = config as Config
  checkOptions('"oldCode"', oldCode, { setup: rules.text, share: rules.texts, services: rules.texts })
  if (traces)
    checkOptions('"traces"', traces, {
      url: required(WEB_URL),
      headers: rules.record,
      serviceName: rules.text,
    })
  return config as Config
}

/** Whether model calls are recorded, or only replayed. Either flag beats both config keys. */
export function cacheModeOf(flags: RunSettings, config: RunSettings): { cache: boolean; replay: boolean } {
  const { cache = false, replay = false } = (flags.cache ?? flags.replay) === undefined ? config : flags
  return { cache, replay }
}

/** The folder of the recordings. */
export function cacheFolderOf(root: string, { cacheDir = '.evals/cache' }: RunSettings): string {
  return path.resolve(root, cacheDir)
}
