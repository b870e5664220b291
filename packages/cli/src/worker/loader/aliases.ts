import { createRequire, isBuiltin } from 'node:module'
import path from 'node:path'
import type * as GetTsconfig from 'get-tsconfig'

type Matcher = (specifier: string) => string[]

const matchers = new Map<string, Matcher[]>()
const fileCache = new Map<string, string>()

/**
 * Where the `paths` of the importer's own tsconfig, or of one that it references, send a specifier.
 * tsx knows one tsconfig per thread, and would give a workspace package's `@/x` to the app that imports it.
 */
export function aliasTargets(specifier: string, importer: string): string[] {
  if (/^(?:\.|node:|file:|data:)/.test(specifier) || path.isAbsolute(specifier) || isBuiltin(specifier))
    return []
  const folder = path.dirname(importer)
  if (!matchers.has(folder)) matchers.set(folder, matchersFor(folder))
  return matchers.get(folder)?.flatMap((match) => match(specifier)) ?? []
}

function matchersFor(folder: string): Matcher[] {
  const { createPathsMatcher, getTsconfig, parseTsconfig } = createRequire(import.meta.url)(
    'get-tsconfig',
  ) as typeof GetTsconfig
  try {
    const nearest = getTsconfig(folder, 'tsconfig.json', fileCache)
    if (!nearest) return []
    const referenced = (nearest.config.references ?? [])
      .map((reference) => path.resolve(path.dirname(nearest.path), reference.path))
      .filter((file) => path.dirname(file) === path.dirname(nearest.path) && file.endsWith('.json'))
      .map((file) => ({ path: file, config: parseTsconfig(file, fileCache) }))
    return [nearest, ...referenced].flatMap((tsconfig) => createPathsMatcher(tsconfig) ?? [])
  } catch {
    // A linked package's tsconfig may extend one that is not installed, which its compiled code does not need.
    return []
  }
}
