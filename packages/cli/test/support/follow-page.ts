import { expect } from 'vitest'
import type { Step } from './page-steps'
import { BIN, type createProject, NODE, start } from './project'

type Project = Awaited<ReturnType<typeof createProject>>

/** The project's packages are linked in beforehand, so an install only checks that it names those. */
const SHELL = `
exec 2>&1
npx() { [ "$1" = evals ] && shift && "$NODE" "$BIN" "$@"; }
node() { command "$NODE" "$@"; }
npm() {
  case "$1" in
    install | ci) shift; for name; do case "$name" in -*) ;; *) ls "node_modules/$name" > /dev/null ;; esac; done ;;
    *) command npm "$@" ;;
  esac
}
`

export function runScript(script: string, cwd: string, env = {}) {
  return start('sh', ['-ec', SHELL + script], { cwd, env: { NODE, BIN, ...env } }).done
}

/** Without times and hashes, or the padding that depends on their width. */
const steady = (output: string) =>
  output
    .replace(/\b\d[\d.,]*(µs|ms|s)\b/g, '<time>')
    .replace(/\([0-9a-f]{7}\)/g, '(<hash>)')
    .replace(/([ ─━])\1+/g, '$1')
    .replace(/^ | $/gm, '')
    .trim()

export function expectOutput(output: string, shown: string) {
  const parts = `${steady(shown)}\n`.split(/^…\n/m).map((part) => part.replace(/[^\w\s]/g, '\\$&'))
  const fits = new RegExp(`^${parts.join('(.*\n)*')}$`).test(`${steady(output)}\n`)
  // Compared as text, so that a failure prints the lines to put on the page.
  if (!fits) expect(output).toBe(shown)
}

export async function follow(step: Step, project: Project, env = {}) {
  if (step.kind === 'file') return project.write({ [step.name]: step.text })
  if (step.kind === 'edit') {
    const parts = project.read(step.name).split(step.before)
    expect(parts, `${step.name} should have this once:\n${step.before}`).toHaveLength(2)
    return project.write({ [step.name]: parts.join(step.after) })
  }
  const { output, exitCode } = await runScript(step.script, project.root, env)
  expect(exitCode, `${step.script}${output}`).toBe(step.exitCode)
  if (step.shown) expectOutput(output, step.shown)
}
