import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { getOwn, recordError, suggest, UsageError } from '@evals/core'
import { jsonReporter, junitReporter, problemsReporter, tableReporter, type Reporter } from '@evals/reporters'
import type { Config } from '../config/config'
import { isFile } from '../config/project'

export interface ChosenReporter {
  name: string
  reporter: Reporter
  /** Absolute. Without it, the reporter writes to stdout. */
  file?: string
}

const BUILT_IN: Record<string, (config: Config) => Reporter> = {
  table: (config) => tableReporter(config.table),
  json: jsonReporter,
  junit: junitReporter,
}

/** Reads `name[=file]` specs, with paths relative to `base`, and adds what a person at the terminal needs. */
export async function chooseReporters(config: Config, base: string): Promise<ChosenReporter[]> {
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
        '--outputFile serves a single reporter. Give each its own: --reporter json=report.json',
      )
    }
    only.file = config.outputFile
  }
  const files = specs.map(({ file }) => file && path.resolve(base, file))
  refuseSharedDestinations(specs.map(({ name }, index) => ({ name, file: files[index] })))

  const chosen: ChosenReporter[] = []
  for (const [index, { name }] of specs.entries()) {
    chosen.push({
      name,
      reporter: getOwn(BUILT_IN, name)?.(config) ?? (await importReporter(name, base)),
      file: files[index],
    })
  }
  const onStdout = chosen.filter(({ file }) => !file)
  if (onStdout.length === 0) chosen.push({ name: 'table', reporter: tableReporter(config.table) })
  else if (!onStdout.some(({ name }) => name === 'table'))
    chosen.push({ name: 'table', reporter: problemsReporter() })
  // Built-in ones go first, so that no other reporter can change what they write.
  return chosen.sort((a, b) => Number(!getOwn(BUILT_IN, a.name)) - Number(!getOwn(BUILT_IN, b.name)))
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

async function importReporter(name: string, base: string): Promise<Reporter> {
  const file = path.resolve(base, name)
  if (!isFile(file)) {
    const advice = /[./\\]/.test(name) ? 'There is no such file.' : suggest(name, Object.keys(BUILT_IN))
    throw new UsageError('BAD_REPORTER', `Unknown reporter "${name}". ${advice}`)
  }
  let reporter: Reporter | undefined
  try {
    const { tsImport } = await import('tsx/esm/api')
    const module = (await tsImport(pathToFileURL(file).href, import.meta.url)) as {
      default?: { default?: unknown }
    }
    // In a CommonJS project the default export arrives wrapped.
    const exported = module.default?.default ?? module.default
    reporter = (typeof exported === 'function' ? Reflect.construct(exported, []) : exported) as
      Reporter | undefined
  } catch (error) {
    throw new UsageError(
      'BAD_REPORTER',
      `The reporter ${name} did not load: ${recordError(error, 'config').stack}`,
    )
  }
  if (typeof (reporter?.onFinish ?? reporter?.onEvent) === 'function') return reporter as Reporter
  throw new UsageError(
    'BAD_REPORTER',
    `The default export of ${name} must be an object or class with onFinish or onEvent.`,
  )
}
