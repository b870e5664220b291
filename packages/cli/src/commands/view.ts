import { once } from 'node:events'
import { checkValue, rule } from '@evals/core'
import { LIVE_RUN } from '@evals/reporters'
import { findProject } from '../config/project'
import { EXIT_CODES } from '../exit'
import { findRun, runIds } from '../store/runs'
import { keepHeapSmall } from '../store/small-heap'
import { serveRuns } from '../view/server'
import { viewOf } from '../view/viewed'
import type { Flags } from './flags'

const PORT = rule('a number from 0 to 65535', (text) => /^\d+$/.test(String(text)) && Number(text) <= 65_535)

export async function viewCommand(
  run: string | undefined,
  flags: Flags & { port?: string; by?: string; live?: string | true },
): Promise<number> {
  if (flags.port !== undefined) checkValue('--port', flags.port, PORT)
  const { root } = findProject(flags)
  const viewed = viewOf(root, flags.by, flags.live === true ? undefined : flags.live)
  const opensLive = flags.live ?? (runIds(root).length === 0 && viewed.live.stamp())
  const named = run === undefined ? (opensLive ? LIVE_RUN : undefined) : findRun(root, run)
  const link = named ? `#run=${encodeURIComponent(named)}` : ''
  keepHeapSmall()
  const url = await serveRuns(viewed, flags.port === undefined ? undefined : Number(flags.port))
  console.log(`The results are at ${url}${link}\nPress Ctrl-C to stop.`)
  // The reading starts while the browser does. If it fails, the page asks again and shows why.
  viewed.open.show({ run: named ?? runIds(root).at(-1) }).catch(() => {})
  await Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')])
  return EXIT_CODES.passed
}
