import { createRequire } from 'node:module'
import path from 'node:path'
import { fileURLToPath } from 'node:url'
import type * as CodeFrame from '@babel/code-frame'

const OWN_FOLDER = path.dirname(fileURLToPath(import.meta.url)) + path.sep

export const isOwnFile = (file: string): boolean => file.startsWith(OWN_FOLDER)

/** Loaded on the first error: a run without one does not pay for it. */
export function codeFrames(): typeof CodeFrame | undefined {
  return createRequire(import.meta.url)('@babel/code-frame') as typeof CodeFrame
}
