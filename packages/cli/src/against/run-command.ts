import { spawn, spawnSync, type ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { maskText, UsageError } from '@evals/core'
import { hostMasking } from '../output/host-masking'

const OUTPUT_LINES = 15
/** A shell's exit code for a program that it cannot find. */
const NOT_FOUND = 127
/** How long a command has to clean up, once it is asked to stop. */
const GRACE_MS = 2000
const HAS_GROUPS = process.platform !== 'win32'

/** Runs an install or a build of the old code. If the run stops first, so does all that the command started. */
export async function runCommand(
  command: string,
  cwd: string,
  env: NodeJS.ProcessEnv,
  signal: AbortSignal,
): Promise<void> {
  signal.throwIfAborted()
  // In a process group of its own, since a signal to the shell alone does not reach its children.
  const child = spawn(command, {
    cwd,
    env,
    shell: true,
    detached: HAS_GROUPS,
    stdio: ['ignore', 'pipe', 'pipe'],
  })
  let output = ''
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding('utf8').on('data', (text: string) => (output += text))
  const code = await endOf(child, signal)
  if (code === 0) return
  const tail = maskText(output, hostMasking.secrets).trimEnd().split('\n').slice(-OUTPUT_LINES).join('\n')
  const fix =
    code === NOT_FOUND
      ? 'A program that it needs is not on the PATH. Install that, or drop --against.'
      : 'Make it work on that commit, name another, or drop --against.'
  throw new UsageError('OLD_CODE', `--against: "${command}" failed for the old code. ${fix}\n${tail}`)
}

async function endOf(child: ChildProcess, signal: AbortSignal): Promise<number | null> {
  const kill = (): void => signalAll(child, 'SIGKILL')
  // Outside our group, it would miss the hang-up of a terminal that closes.
  const hangUp = (): void => (kill(), void process.kill(process.pid, 'SIGHUP'))
  // First, so that nothing still writes to the old tree as that is removed.
  process.prependListener('exit', kill).once('SIGHUP', hangUp)
  try {
    return ((await once(child, 'close', { signal })) as [number | null])[0]
  } catch (error) {
    signalAll(child, 'SIGTERM')
    await once(child, 'close', { signal: AbortSignal.timeout(GRACE_MS) }).catch(() => {})
    kill()
    throw error
  } finally {
    process.off('exit', kill).off('SIGHUP', hangUp)
  }
}

function signalAll({ pid }: ChildProcess, signal: NodeJS.Signals): void {
  if (pid === undefined) return
  try {
    if (HAS_GROUPS) process.kill(-pid, signal)
    else spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'])
  } catch {
    // They have all ended.
  }
}
