import path from 'node:path'
import { parseEnv } from 'node:util'
import { readText } from '@evals/core'
import { isFile } from './project'

/** The environment for the user's code: the project's `.env`, overridden by the real one. */
export function projectEnvironment(root: string): NodeJS.ProcessEnv {
  const file = path.join(root, '.env')
  return { ...(isFile(file) ? parseEnv(readText(file, '.env')) : {}), ...process.env }
}
