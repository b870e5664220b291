import { realpathSync, statSync } from 'node:fs'
import path from 'node:path'
import { UsageError } from '@evals/core'

export interface Project {
  root: string
  configFile: string | undefined
}

/** How the user reached the project, for the commands that we suggest. */
export interface LocatedProject extends Project {
  cwd: string
  flags: string[]
}

interface ProjectFlags {
  root?: string
  config?: string
}

export const CONFIG_NAMES = ['ts', 'mts', 'js', 'mjs'].map((extension) => `evals.config.${extension}`)

export function isFile(file: string): boolean {
  return statSync(file, { throwIfNoEntry: false })?.isFile() ?? false
}

/** The nearest first. */
export function foldersAbove(file: string): string[] {
  const folder = path.dirname(file)
  return folder === file ? [] : [folder, ...foldersAbove(folder)]
}

/** The first of these files in `folder` or the nearest folder above it. */
export function findUp(folder: string, names: readonly string[]): string | undefined {
  const found = names.map((name) => path.join(folder, name)).find(isFile)
  return found ?? (path.dirname(folder) === folder ? undefined : findUp(path.dirname(folder), names))
}

export function findProject(flags: ProjectFlags): LocatedProject {
  const cwd = process.cwd()
  const typed = (['root', 'config'] as const).flatMap((key) =>
    flags[key] === undefined ? [] : [`--${key}`, relativeTo(cwd, flags[key]) || '.'],
  )
  return { ...locate(flags), cwd, flags: typed }
}

function locate(flags: ProjectFlags): Project {
  if (flags.root !== undefined && !statSync(flags.root, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UsageError('NO_ROOT', `--root: there is no folder ${flags.root}.`)
  }
  if (flags.config !== undefined && !isFile(flags.config)) {
    throw new UsageError('NO_CONFIG', `--config: there is no file ${flags.config}.`)
  }
  const named = flags.config && realpathSync(flags.config)
  if (flags.root !== undefined) {
    const root = realpathSync(flags.root)
    return { root, configFile: named ?? CONFIG_NAMES.map((name) => path.join(root, name)).find(isFile) }
  }
  const cwd = process.cwd()
  const nearest = findUp(cwd, CONFIG_NAMES)
  const marker = nearest ?? findUp(cwd, ['package.json'])
  return { root: marker ? path.dirname(marker) : cwd, configFile: named ?? nearest }
}

/** With forward slashes, so that reports and baselines are the same on every system. */
export function relativeTo(root: string, file: string): string {
  return path.relative(root, file).replaceAll(path.sep, '/')
}
