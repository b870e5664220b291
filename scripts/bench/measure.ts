import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'

/** Without root, a user namespace is what allows a network one. */
const OFFLINE = process.getuid?.() === 0 ? ['-n'] : ['-rn']
const ENV = { PATH: process.env.PATH, HOME: process.env.HOME }
/** Loaded into each runner, to say what its process used. */
const PROBE = `if (require('node:worker_threads').isMainThread)
  process.on('exit', () => require('node:fs').writeFileSync('usage', JSON.stringify(process.resourceUsage())))`

export interface Sample {
  seconds: number
  mebibytes: number
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? NaN
}

/** Times a whole process, with no network. `proof` must be in its output, so that a run that did nothing cannot win. */
export function timeProcess(
  cwd: string,
  args: readonly string[],
  proof: RegExp,
  exitCode = 0,
): Sample & { cpuSeconds: number } {
  writeFileSync(path.join(cwd, 'probe.cjs'), PROBE)
  const startedAt = performance.now()
  const command = [...OFFLINE, process.execPath, '--require=./probe.cjs', ...args]
  const { status, stdout, stderr, error } = spawnSync('unshare', command, {
    cwd,
    env: ENV,
    encoding: 'utf8',
    maxBuffer: 1e9,
  })
  const seconds = (performance.now() - startedAt) / 1000
  if (status !== exitCode || !proof.test(stdout + stderr))
    throw new Error(`${args.join(' ')} failed in ${cwd}:\n${error?.message ?? stdout + stderr}`)
  const used = JSON.parse(readFileSync(path.join(cwd, 'usage'), 'utf8')) as NodeJS.ResourceUsage
  return { seconds, mebibytes: used.maxRSS / 1024, cpuSeconds: (used.userCPUTime + used.systemCPUTime) / 1e6 }
}

/** From writing a changed file to the end of the rerun's output. Memory is the watching process's, after each save. */
export async function timeSaves(cwd: string, bin: string, file: string, saves: number): Promise<Sample[]> {
  const child = spawn('unshare', [...OFFLINE, process.execPath, bin, '--watch'], {
    cwd,
    env: ENV,
    stdio: ['ignore', 'pipe', 'ignore'],
  })
  const finished = async (): Promise<void> => {
    for (let text = ''; !text.includes('Waiting for file changes');)
      text += String(await once(child.stdout, 'data'))
  }
  const source = readFileSync(file, 'utf8')
  const samples: Sample[] = []
  await finished()
  while (samples.length < saves) {
    // A person's pause between saves, in which the next worker warms up.
    await sleep(600)
    const startedAt = performance.now()
    writeFileSync(file, `${source}\nexport const save = ${Math.random()}`)
    await finished()
    const seconds = (performance.now() - startedAt) / 1000
    samples.push({
      seconds,
      mebibytes: Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'))?.[1]) / 1024,
    })
  }
  child.kill('SIGINT')
  await once(child, 'exit')
  return samples
}
