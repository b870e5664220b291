import {
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
  existsSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { commitAll, git } from './git'
import { createProject, type Files } from './project'

/** Ten cases, whose answers come from `app.ts`. Each trial is noted in the file that `LOG` names. */
export const EVAL = `
import { dataset, equalsExpected, evaluate } from 'evals-runner'
import { appendFileSync } from 'node:fs'
import { answer } from './app'
const cases = Array.from({ length: 10 }, (_, index) => ({ name: 'n' + (index + 1), input: index + 1, expected: index + 1 }))
evaluate('numbers', {
  dataset: dataset('numbers', { cases }),
  task: (n, { trial }) => { appendFileSync(process.env.LOG, process.cwd() + ' ' + n + '\\n'); return answer(n, trial) },
  evaluators: [equalsExpected()],
})`

/** The "model" gets wrong the numbers that `WRONG` lists, whatever the code. */
export const app = (body = 'return n', before = '') => `${before}
export const answer = async (n, trial) => { if (process.env.WRONG?.split(',').includes(String(n))) return 0; ${body} }`

/** A project with one commit, and a temporary folder of its own for the old code. */
export async function createRepository(files: Files = {}, options?: Parameters<typeof createProject>[1]) {
  const ignored = 'node_modules\n.evals\nreport.json\n.env\ndist\ndata\n'
  const project = await createProject(
    { '.gitignore': ignored, 'a.eval.ts': EVAL, 'app.ts': app(), ...files },
    options,
  )
  const temporary = realpathSync(mkdtempSync(path.join(tmpdir(), 'evals tmp ')))
  const log = path.join(temporary, 'trials.log')
  const envWith = (env = {}) => ({ TMPDIR: temporary, LOG: log, ...env })
  commitAll(project.root)
  return {
    ...project,
    envWith,
    git: (...args: string[]) => git(project.root, ...args),
    commit: () => commitAll(project.root),
    run(args: string[], env = {}) {
      writeFileSync(log, '')
      return project.run(args, { env: envWith(env) })
    },
    /** The inputs of the last run's trials, by side. */
    trials() {
      const lines = existsSync(log) ? readFileSync(log, 'utf8').split('\n').filter(Boolean) : []
      const of = (isOld: boolean) =>
        lines
          .filter((line) => line.startsWith(temporary) === isOld)
          .map((line) => Number(line.split(' ').at(-1)))
      return { old: of(true), new: of(false) }
    },
    oldTrees: () => readdirSync(temporary).filter((name) => name.startsWith('evals-against')),
    async [Symbol.asyncDispose]() {
      await project[Symbol.asyncDispose]()
      rmSync(temporary, { recursive: true, force: true })
    },
  }
}
