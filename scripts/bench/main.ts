// npm run bench [-- part of a workload's title]. It needs Linux, for `unshare`, and Chromium.
import { execFileSync } from 'node:child_process'
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { availableParallelism, cpus, tmpdir } from 'node:os'
import path from 'node:path'
import { measureLive } from './live'
import { median, timeProcess, timeSaves, type Sample } from './measure'
import { measureRateLimits } from './rate-limits'
import { measureScaling } from './scaling'
import { measureStoredRuns } from './stored-runs'
import { SOURCES, WORKLOADS, type Runner, type Workload } from './workloads'

const PEER = 'braintrust@3.35.0'
const ROUNDS = Number(process.env.ROUNDS ?? 9)
const SAVES = Number(process.env.SAVES ?? 200)
const SCRATCH = path.join(tmpdir(), 'evals-bench')
const installed = (file: string): string => path.join(SCRATCH, 'node_modules', file)
const BIN = installed('evals-runner/bin/evals.js')

const COMMANDS: Record<Runner, (workload: Workload) => [args: string[], proof: RegExp]> = {
  tsx: () => [[installed('tsx/dist/cli.mjs'), 'all.ts'], /^$/],
  braintrust: () => [[installed('.bin/braintrust'), 'eval', '--no-send-logs', '.'], /100\.00%/],
  evals: ({ flags = [] }) => [[BIN, 'run', ...flags], /Result +PASS/],
}

/** Our own package is packed and installed like the peer's, so that it is measured as users get it. */
function install(): void {
  const npm = (cwd: string, ...args: string[]): string =>
    execFileSync('npm', [...args, '--silent'], { cwd, encoding: 'utf8' })
  mkdirSync(SCRATCH, { recursive: true })
  writeFileSync(path.join(SCRATCH, 'package.json'), '{}')
  rmSync(installed('evals-runner'), { recursive: true, force: true })
  const tarball = npm('.', 'pack', '--pack-destination', SCRATCH).trim().split('\n').at(-1)
  npm(SCRATCH, 'install', '--no-package-lock', '--prefer-offline', `./${tarball}`, PEER, 'zod')
}

function createProject(runner: Runner, workload: Workload): string {
  const folder = path.join(SCRATCH, runner)
  rmSync(folder, { recursive: true, force: true })
  mkdirSync(folder)
  const names = Array.from({ length: workload.files }, (_, index) => `echo-${index}.eval.ts`)
  names.forEach((name, index) => writeFileSync(path.join(folder, name), SOURCES[runner](workload, index)))
  writeFileSync(path.join(folder, 'package.json'), '{ "type": "module" }')
  if (runner === 'tsx')
    writeFileSync(path.join(folder, 'all.ts'), names.map((name) => `import './${name}'\n`).join(''))
  return folder
}

function row(...cells: string[]): void {
  console.log(`| ${cells.join(' | ')} |`)
}

function measure(workload: Workload): void {
  const runners: Runner[] = workload.ratio ? ['tsx', 'braintrust', 'evals'] : ['tsx', 'evals']
  const projects = runners.map((runner) => ({
    runner,
    folder: createProject(runner, workload),
    samples: [] as Sample[],
  }))
  // In alternation, so that a slow spell of the machine hits all alike. The first round only warms caches.
  for (let round = 0; round <= ROUNDS; round++) {
    for (const { runner, folder, samples } of projects) {
      const sample = timeProcess(folder, ...COMMANDS[runner](workload))
      if (round > 0) samples.push(sample)
      rmSync(path.join(folder, '.evals'), { recursive: true, force: true })
    }
  }
  const of = (runner: Runner, field: keyof Sample): number =>
    median(projects.find((each) => each.runner === runner)?.samples.map((sample) => sample[field]) ?? [])
  const show = (value: number, decimals = 2): string => (Number.isNaN(value) ? '-' : value.toFixed(decimals))
  const ratio = of('evals', 'seconds') / of('braintrust', 'seconds')
  const targets = [
    workload.ratio && `≤ ${workload.ratio}×`,
    workload.mebibytes && `≤ ${workload.mebibytes} MiB`,
  ]
    .filter(Boolean)
    .join(', ')
  const isMet =
    !(ratio > (workload.ratio ?? Infinity)) && of('evals', 'mebibytes') <= (workload.mebibytes ?? Infinity)
  row(
    workload.title,
    ...(['tsx', 'braintrust', 'evals'] as const).map((runner) => show(of(runner, 'seconds'))),
    show(ratio),
    `${show(of('braintrust', 'mebibytes'), 0)}, ${show(of('evals', 'mebibytes'), 0)}`,
    `${targets}: ${isMet ? 'met' : 'missed'}`,
  )
}

async function measureWatch(): Promise<void> {
  const folder = createProject('evals', WORKLOADS[0] as Workload)
  const samples = await timeSaves(folder, BIN, path.join(folder, 'echo-0.eval.ts'), SAVES)
  const memoryOf = (some: Sample[]): string => median(some.map(({ mebibytes }) => mebibytes)).toFixed(0)
  const milliseconds = median(samples.map(({ seconds }) => seconds)) * 1000
  console.log(
    `\nWatch, save to result: ${milliseconds.toFixed(0)} ms (target 40), the median of ${SAVES} saves.`,
  )
  console.log(
    `Memory: ${memoryOf(samples.slice(0, 20))} MiB over the first 20, ${memoryOf(samples.slice(-20))} MiB over the last 20.`,
  )
}

const [wanted = ''] = process.argv.slice(2)
install()
const { version } = JSON.parse(readFileSync(installed('tsx/package.json'), 'utf8')) as { version: string }
console.log(
  `Node ${process.version}, ${availableParallelism()} × ${cpus()[0]?.model}, tsx ${version}, ${PEER}; medians of ${ROUNDS}\n`,
)
row('Workload', 'tsx (s)', 'braintrust (s)', 'evals (s)', 'Ratio', 'MiB: braintrust, evals', 'Target')
row(...Array<string>(7).fill('---'))
for (const workload of WORKLOADS) if (workload.title.includes(wanted)) measure(workload)
if ('watch'.includes(wanted)) await measureWatch()
if ('stored runs'.includes(wanted)) {
  const workload = { title: '', files: 1, cases: 100_000 }
  const folder = createProject('evals', workload)
  await measureStoredRuns({ folder, bin: BIN, cases: workload.cases, rounds: ROUNDS }, row)
}
if ('scaling'.includes(wanted))
  measureScaling(
    { folder: createProject('evals', WORKLOADS[0] as Workload), bin: BIN, rounds: Math.min(ROUNDS, 3) },
    row,
  )
await measureRateLimits(SCRATCH, BIN, wanted, row)
measureLive(SCRATCH, wanted)
