import { spawn } from 'node:child_process'
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { vi } from 'vitest'

export const REPOSITORY = path.resolve(import.meta.dirname, '../../../..')
export const BIN = path.join(REPOSITORY, 'bin/evals.js')
/** Set it to try the suite on another Node. */
export const NODE = process.env.EVALS_TEST_NODE ?? process.execPath

export type Files = Record<string, string | Uint8Array>
interface CliOptions {
  env?: Record<string, string>
  cwd?: string
}

export const until = (condition) => vi.waitUntil(condition, { timeout: 60_000, interval: 20 })

/** Starts a program with none of this machine's keys, colours or CI variables. */
export function start(command: string, args: string[], { cwd, env }: CliOptions) {
  const { PATH, HOME, TMPDIR } = process.env
  const child = spawn(command, args, { cwd, env: { PATH, HOME, TMPDIR, ...env } })
  const seen = { stdout: '', stderr: '', output: '' }
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      seen[stream] += text
      seen.output += text
    })
  }
  const done = new Promise<typeof seen & { exitCode: number | null }>((resolve) =>
    child.on('close', (exitCode) => resolve({ ...seen, exitCode })),
  )
  return { child, seen, done }
}

/** A temporary project with this package installed, and any of our dev dependencies that it names. */
export async function createProject(files: Files = {}, { packages = [] as string[] } = {}) {
  const root = realpathSync(mkdtempSync(path.join(tmpdir(), 'evals test ')))
  const at = (name: string) => path.join(root, name)
  const running: ReturnType<typeof start>[] = []

  function write(more: Files) {
    for (const [name, content] of Object.entries(more)) {
      mkdirSync(path.dirname(at(name)), { recursive: true })
      writeFileSync(at(name), content)
    }
  }

  write({ 'package.json': '{ "type": "module" }', ...files })
  for (const name of ['evals-runner', ...packages]) {
    mkdirSync(path.dirname(at(`node_modules/${name}`)), { recursive: true })
    const target =
      name === 'evals-runner' ? REPOSITORY : realpathSync(path.join(REPOSITORY, 'node_modules', name))
    symlinkSync(target, at(`node_modules/${name}`), 'junction')
  }

  const project = {
    root,
    at,
    write,
    read: (name: string) => readFileSync(at(name), 'utf8'),
    exists: (name: string) => existsSync(at(name)),
    remove: (name: string) => rmSync(at(name), { recursive: true }),
    /** The lines that `note()` has written. */
    notes: () => (existsSync(at('notes.log')) ? project.read('notes.log').trim().split('\n') : []),
    journals: () =>
      existsSync(at('.evals/runs'))
        ? readdirSync(at('.evals/runs'))
            .sort()
            .map((name) => `.evals/runs/${name}`)
        : [],
    node(args: string[], { env, cwd = '.' }: CliOptions = {}) {
      running.push(start(NODE, args, { env, cwd: at(cwd) }))
      return running.at(-1)!
    },
    start: (args: string[], options?: CliOptions) => project.node([BIN, ...args], options),
    cli: (args: string[], options?: CliOptions) => project.start(args, options).done,
    /** Runs with the table on stdout and the JSON report in a file. */
    async run(args: string[] = [], options?: CliOptions) {
      const result = await project.cli(['run', ...args, `--reporter=json=${at('report.json')}`], options)
      const text = project.exists('report.json') ? project.read('report.json') : ''
      const report = text ? JSON.parse(text) : undefined
      const evaluation = report?.evaluations[0]
      return { ...result, report, evaluation, runs: evaluation?.cases.flatMap(({ runs }) => runs) }
    },
    async [Symbol.asyncDispose]() {
      for (const { child } of running) child.kill('SIGKILL')
      await Promise.all(running.map(({ done }) => done))
      rmSync(root, { recursive: true, force: true })
    },
  }
  return project
}

/** The top of an eval file: the whole API, and helpers that tests share. */
export const PRELUDE = `
import * as evals from 'evals-runner'
import { appendFileSync } from 'node:fs'
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms))
const note = (line) => appendFileSync('notes.log', line + '\\n')
const numbers = (count) => dataset('numbers', {
  cases: Array.from({ length: count }, (_, index) => ({ name: 'n' + (index + 1), input: index + 1, expected: index + 1 })),
})
`

/** One evaluation of the cases n1, n2, …, whose task passes by giving its input back. `options` overrides that. */
export function numbersEval(count: number, options = '', before = '') {
  return `${PRELUDE}${before}
evaluate('numbers', { ...{ dataset: numbers(${count}), task: (n) => n, evaluators: [evals.equalsExpected()] }, ${options} })`
}

/** As `numbersEval`, on these cases. */
export const rows = (cases: object[]) =>
  numbersEval(0, `dataset: dataset('d', { cases: ${JSON.stringify(cases)} })`)
