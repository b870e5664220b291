import { existsSync } from 'node:fs'
import path from 'node:path'
import { compareText } from '@evals/core'
import glob from 'fast-glob'
import type { Config } from '../config/config'
import { relativeTo } from '../config/project'

const DEFAULT_INCLUDE = ['**/*.eval.{ts,tsx,mts,cts,js,mjs,cjs}']
/** Build output holds compiled copies of the eval files, which would be run and paid for twice. */
const DEFAULT_EXCLUDE = ['**/{dist,build,out}/**/*.eval.{js,mjs,cjs}']
const NEVER = ['**/node_modules/**', '**/.git/**']

export function includeGlobs(config: Config): string[] {
  return config.include ?? DEFAULT_INCLUDE
}

/** Every eval file of the project, relative to its root, in path order. */
export function findEvalFiles(root: string, config: Config): string[] {
  const ignore = [...NEVER, ...(config.exclude ?? (config.include ? [] : DEFAULT_EXCLUDE))]
  // Links to files count, but links to folders are not followed: they may form a loop.
  const options = { cwd: root, ignore, followSymbolicLinks: false, onlyFiles: false, markDirectories: true }
  const found = glob.sync(includeGlobs(config), options).filter((file) => !file.endsWith('/'))
  return [...new Set(found.map((file) => relativeTo(root, path.resolve(root, file))))].sort(compareText)
}

/** The files that `forceRerunTriggers` matches, as absolute paths. */
export function findRerunTriggers(root: string, { forceRerunTriggers = [] }: Config): string[] {
  const found = glob.sync(forceRerunTriggers, { cwd: root, dot: true, ignore: ['**/node_modules/**'] })
  return found.map((file) => path.resolve(root, file))
}

/** Does for an argument what a POSIX shell would have, and those of Windows do not. With no match it stays as it is. */
export function expandPattern(argument: string, { sep } = path): string[] {
  const matches = existsSync(argument) ? [] : glob.sync(argument.replaceAll(sep, '/')).sort(compareText)
  return matches.length > 0 ? matches : [argument]
}

/** A filter is part of a path, as in Vitest, or a path from the folder where the command was typed. */
export function matchesFilter(file: string, filter: string, root: string, cwd: string): boolean {
  const asPath = relativeTo(root, path.resolve(cwd, filter))
  if (asPath === '' || file === asPath || file.startsWith(`${asPath}/`)) return true
  return filter !== '.' && file.toLowerCase().includes(filter.replaceAll('\\', '/').toLowerCase())
}

export function matchesFilters(
  file: string,
  { files, cwd }: { files: readonly string[]; cwd: string },
  root: string,
): boolean {
  return files.length === 0 || files.some((filter) => matchesFilter(file, filter, root, cwd))
}
