import { createRequire } from 'node:module'
import path from 'node:path'
import { fileURLToPath } from 'node:url'
import type * as CodeFrame from '@babel/code-frame'

let ownFolder: string | undefined

/** Worked out late: a server that bundles its evaluators as CommonJS has no `import.meta`, and never asks. */
export function isOwnFile(file: string): boolean {
  return file.startsWith((ownFolder ??= path.dirname(fileURLToPath(import.meta.url)) + path.sep))
}

/** Loaded on the first error: a run without one does not pay for it. */
export function codeFrames(): typeof CodeFrame | undefined {
  return createRequire(import.meta.url)('@babel/code-frame') as typeof CodeFrame
}
