import path from 'node:path'
import { getOwn, suggest, UsageError } from '@evals/core'
import {
  csvReporter,
  diffReporter,
  htmlReporter,
  jsonReporter,
  junitReporter,
  markdownReporter,
  problemsReporter,
  tableReporter,
  type Reporter,
} from '@evals/reporters'
import type { Config, RunSettings } from '../config/config'
import { isFile } from '../config/project'
import { importModule } from '../import-module'
import { gitHubActionsReporter, isGitHubActions } from './github-actions'

export interface ChosenReporter {
  name: string
  reporter: Reporter
  /** Absolute. Without it, the reporter writes to stdout. */
  file?: string
  isImported?: boolean
  /** The file that it was imported from. */
  source?: string
}

const BUILT_IN: Record<string, (config: Config) => Reporter> = {
  table: (config) => tableReporter(config.table),
  json: jsonReporter,
  junit: junitReporter,
  csv: csvReporter,
  diff: diffReporter,
  markdown: markdownReporter,
  html: htmlReporter,
}

interface Invocation {
  root: string
  cwd: string
  flags: RunSettings
  shard?: boolean
  /** Stands in for the table on stdout. */
  watchReporter?: Reporter
}

/** Reads `name[=file]` specs, and adds what a person at the terminal or on GitHub needs. */
export async function chooseReporters(
  config: Config,
  { root, cwd, flags, shard, watchReporter }: Invocation,
): Promise<ChosenReporter[]> {
  const base = (flags.reporters ?? flags.outputFile) ? cwd : root
  const specs = (config.reporters ?? ['table']).map((spec) => {
    const [name = '', ...rest] = spec.split('=')
    if (rest.length > 0 && !rest.join('='))
      throw new UsageError('BAD_REPORTER', `--reporter ${spec} names no file. Add one after "=".`)
    return { name, file: rest.join('=') || undefined }
  })
  if (config.outputFile !== undefined) {
    const [only, ...others] = specs.filter(
      ({ name, file }) => !file && (name !== 'table' || specs.length === 1),
    )
    if (!only || others.length > 0) {
      throw new UsageError(
        'BAD_REPORTER',
        '--output-file serves a single reporter. Give each its own: --reporter json=report.json',
      )
    }
    only.file = config.outputFile
  }
  // A page is of no use on stdout.
  for (const spec of specs) if (spec.name === 'html') spec.file ??= 'evals-report.html'
  // It goes with the table that nobody asked for, and with the Markdown that somebody did.
  const isUnasked = !shard && (!config.reporters || specs.every(({ file }) => file))
  const toGitHub = isGitHubActions() && (isUnasked || specs.some(({ name }) => name === 'markdown'))
  const summarized = specs.findIndex(({ name, file }) => name === 'markdown' && !file)
  if (toGitHub && process.env.GITHUB_STEP_SUMMARY && summarized >= 0) specs.splice(summarized, 1)
  const files = specs.map(({ file }) => file && path.resolve(base, file))
  refuseSharedDestinations(specs.map(({ name }, index) => ({ name, file: files[index] })))

  const chosen: ChosenReporter[] = []
  for (const [index, { name }] of specs.entries()) {
    const [builtIn, file] = [getOwn(BUILT_IN, name), files[index]]
    if (builtIn) chosen.push({ name, file, reporter: builtIn(config) })
    else {
      const source = path.resolve(base, name)
      chosen.push({ name, file, source, isImported: true, reporter: await importReporter(name, source) })
    }
  }
  const onStdout = chosen.filter(({ file }) => !file)
  if (onStdout.length === 0) chosen.push({ name: 'table', reporter: tableReporter(config.table) })
  else if (!onStdout.some(({ name }) => name === 'table'))
    chosen.push({ name: 'problems', reporter: problemsReporter() })
  const table = chosen.find(({ name, file }) => name === 'table' && !file)
  if (table && watchReporter) table.reporter = watchReporter
  if (toGitHub) chosen.push({ name: 'GitHub Actions', reporter: gitHubActionsReporter(!!table) })
  // Third-party ones go last, so that none can change what the others write.
  return [...chosen.filter((each) => !each.isImported), ...chosen.filter((each) => each.isImported)]
}

function refuseSharedDestinations(specs: readonly { name: string; file: string | undefined }[]): void {
  for (const [index, { name, file }] of specs.entries()) {
    const other = specs.slice(index + 1).find((spec) => {
      const isMachineFormat = [name, spec.name].some((each) => each !== 'table' && getOwn(BUILT_IN, each))
      return spec.file === file && (file !== undefined || isMachineFormat || spec.name === name)
    })
    if (!other) continue
    throw new UsageError(
      'BAD_REPORTER',
      `The reporters ${name} and ${other.name} would both write to ${file ? path.basename(file) : 'stdout'}. ` +
        `Give each its own file: --reporter ${other.name}=<file>`,
    )
  }
}

async function importReporter(name: string, file: string): Promise<Reporter> {
  if (!isFile(file)) {
    const advice = /[./\\]/.test(name) ? 'There is no such file.' : suggest(name, Object.keys(BUILT_IN))
    throw new UsageError('BAD_REPORTER', `Unknown reporter "${name}". ${advice}`)
  }
  const exported = await importModule(file, `The reporter ${name}`)
  const reporter = (
    typeof exported === 'function' && 'prototype' in exported ? Reflect.construct(exported, []) : exported
  ) as Reporter | undefined
  if (typeof (reporter?.onFinish ?? reporter?.onEvent) === 'function') return reporter as Reporter
  throw new UsageError(
    'BAD_REPORTER',
    `The default export of ${name} must be an object or class with onFinish or onEvent.`,
  )
}
