import { createRequire } from 'node:module'
import path from 'node:path'
import { readText } from '@evals/core'
import type * as Dotenv from 'dotenv'
import { isFile } from './project'

/** Node's own parser differs between versions, and on 20 drops the key after a line of spaces. */
export function parseEnv(text: string): Record<string, string> {
  return (createRequire(import.meta.url)('dotenv') as typeof Dotenv).parse(text)
}

/** The environment for the user's code: the project's `.env`, overridden by the real one. */
export function projectEnvironment(root: string): NodeJS.ProcessEnv {
  const file = path.join(root, '.env')
  return { ...(isFile(file) ? parseEnv(readText(file, '.env')) : {}), ...process.env }
}
