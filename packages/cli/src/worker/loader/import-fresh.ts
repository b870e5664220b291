import { createRequire } from 'node:module'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { readText } from '@evals/core'
import { findUp } from '../../config/project'
import { untracked } from '../track-files'
import { newTag } from './imports'
import { isProjectFile, tagged } from './project-url'

type Exports = Record<string, unknown>

const require = createRequire(import.meta.url)
const NEEDS_ESM =
  /Top-level await|ERR_REQUIRE_(?:ESM|ASYNC_MODULE)|ERR_PACKAGE_PATH_NOT_EXPORTED|^SyntaxError/

/**
 * Loads the files in turn with new copies of the project's modules, and gives the last one's exports.
 * A CommonJS project loads as it does in production, unless something in it can only be ESM.
 * `start` is called before each attempt.
 */
export async function importFresh(files: readonly string[], start?: () => void): Promise<Exports> {
  if (isCommonjs(files.at(-1) ?? '')) {
    try {
      forgetProjectModules(start)
      const exports = files.map((file) => require(file) as Exports).at(-1)
      return exports?.__esModule ? exports : { default: exports }
    } catch (error) {
      if (!NEEDS_ESM.test(`${String(error)} ${(error as NodeJS.ErrnoException | undefined)?.code}`))
        throw error
    }
  }
  forgetProjectModules(start)
  const tag = newTag()
  let exports: Exports = {}
  for (const file of files) exports = (await import(tagged(pathToFileURL(file).href, tag))) as Exports
  return exports
}

function forgetProjectModules(start: (() => void) | undefined): void {
  start?.()
  for (const file of Object.keys(require.cache)) {
    // A native addon cannot be loaded twice.
    if (isProjectFile(file) && !file.endsWith('.node')) delete require.cache[file]
  }
}

export function isCommonjs(file: string): boolean {
  const extension = path.extname(file)
  if (/^\.[cm]/.test(extension)) return extension.startsWith('.c')
  const manifest = findUp(path.dirname(file), ['package.json'])
  return !manifest || (JSON.parse(untracked(() => readText(manifest))) as { type?: string }).type !== 'module'
}
