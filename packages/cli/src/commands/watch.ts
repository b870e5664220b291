import path from 'node:path'
import { isUsageError, UsageError } from '@evals/core'
import { findProject } from '../config/project'
import { EXIT_CODES, interruption } from '../exit'
import { printNotice } from '../output/terminal'
import { HELP, Keyboard } from '../watch/keys'
import { WatchLoop } from '../watch/watch-loop'
import type { Flags } from './flags'
import { parsePattern, requestOf } from './read-flags'

export async function watchCommand(filters: string[], flags: Flags): Promise<number> {
  const request = requestOf(filters, flags)
  if (request.record || request.shard || flags.resume || flags.failed) {
    throw new UsageError(
      'BAD_FLAGS',
      'Watch mode takes no -u, --sync-baseline, --shard, --resume or --failed. Press u or f once it runs.',
    )
  }
  const project = findProject(flags)
  const loop = new WatchLoop({ ...project, config: flags.config && path.resolve(flags.config) }, request)
  process.chdir(project.root)

  let quit: (code: number) => void = () => {}
  const ended = new Promise<number>((resolve) => (quit = resolve))
  const signal = interruption()
  signal.addEventListener('abort', () => quit(signal.reason as number))

  async function filter(
    question: string,
    apply: (text: string) => Partial<WatchLoop['selection']>,
  ): Promise<void> {
    const text = await keyboard.ask(question)
    if (text === undefined) return
    try {
      loop.selection = { ...loop.selection, ...apply(text) }
      loop.run({ reason: 'new filter' })
    } catch (error) {
      if (!isUsageError(error)) throw error
      printNotice(error.message)
    }
  }

  const actions: Record<string, () => unknown> = {
    a() {
      loop.selection = { files: [], cwd: loop.selection.cwd }
      loop.run({ reason: 'everything, live', live: true })
    },
    r: () => loop.run({ reason: 'live', live: true }),
    async f() {
      // Cancelling a save's run would leave that file with its old results.
      await loop.settled()
      const failures = loop.results.failures()
      if (failures) loop.run({ reason: 'failed cases, live', live: true, ...failures })
      else printNotice('Nothing has failed.')
    },
    p: () => filter('File name (empty for all):', (text) => ({ files: text ? [text] : [] })),
    t: () =>
      filter('Name pattern (empty for all):', (text) => ({
        namePattern: text ? parsePattern(text) : undefined,
      })),
    u: () => loop.run({ reason: 'recording the baseline', live: true, record: 'update' }),
    h: () => process.stdout.write(HELP),
    q: () => quit(EXIT_CODES[loop.status()]),
  }
  const keyboard = new Keyboard((key) => void actions[key]?.())

  await loop.start()
  const exitCode = await ended
  keyboard.close()
  await loop.close()
  return exitCode
}
