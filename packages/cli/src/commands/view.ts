import { once } from 'node:events'
import { checkValue, rule } from '@evals/core'
import { findProject } from '../config/project'
import { EXIT_CODES } from '../exit'
import { findRun } from '../store/runs'
import { serveRuns } from '../view/server'
import type { Flags } from './flags'

const PORT = rule('a number from 0 to 65535', (text) => /^\d+$/.test(String(text)) && Number(text) <= 65_535)

export async function viewCommand(
  run: string | undefined,
  flags: Flags & { port?: string },
): Promise<number> {
  if (flags.port !== undefined) checkValue('--port', flags.port, PORT)
  const { root } = findProject(flags)
  const link = run === undefined ? '' : `#run=${encodeURIComponent(findRun(root, run))}`
  const url = await serveRuns(root, flags.port === undefined ? undefined : Number(flags.port))
  console.log(`The results are at ${url}${link}\nPress Ctrl-C to stop.`)
  await Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')])
  return EXIT_CODES.passed
}
