import { existsSync } from 'node:fs'
import { types } from 'node:util'
import type { Secrets } from '../../base/secrets/secrets'
import { cleanPaths, codeFrame, userFrames } from '../../base/stack'
import { isUsageError } from '../../base/usage-error'
import { preview } from '../../base/values/preview'
import { maskError } from './mask-records'

export const PHASES = [
  'config',
  'load',
  'beforeAll',
  'setup',
  'task',
  'prepareContext',
  'evaluator',
  'teardown',
  'afterAll',
  'unhandled',
  'runner',
  'simulator',
  'reportEvaluator',
] as const
export type Phase = (typeof PHASES)[number]

export interface ErrorRecord {
  phase: Phase
  message: string
  /** The error's class, such as `TypeError`. */
  name?: string
  /** Source-mapped, with paths relative to the project root. */
  stack?: string
  /** The source lines around where it was thrown. */
  frame?: string
  /** The eval file, for an error outside any case. */
  file?: string
  /** Which evaluator, in that phase. */
  evaluator?: string
}

const MAX_CAUSES = 5
/** How esbuild words a syntax error. */
const COMPILE_ERROR = /^(?<file>.+):(?<line>\d+):(?<column>\d+): ERROR: (?<problem>.*)$/m

/** What is kept out of every record: the project's folder, and secrets. */
export interface Masking {
  root: string
  secrets: Secrets
}

/** Whatever was thrown, as plain data with credentials masked. */
export function toErrorRecord(thrown: unknown, phase: Phase, { root, secrets }: Masking): ErrorRecord {
  return maskError(describeThrown(thrown, phase, root), secrets)
}

function describeThrown(thrown: unknown, phase: Phase, root: string): ErrorRecord {
  if (!isError(thrown) || typeof thrown.message !== 'string')
    return { phase, message: typeof thrown === 'string' ? thrown : `Threw ${preview(thrown, 1000)}` }
  const syntax = COMPILE_ERROR.exec(thrown.message)?.groups
  const name = syntax ? 'SyntaxError' : isUsageError(thrown) ? undefined : String(thrown.name)
  const message = cleanPaths(syntax?.problem ?? describeWithCauses(thrown), root) + adviceFor(thrown)
  const frames = userFrames(
    syntax
      ? `    at ${compiledFile(syntax.file ?? '')}:${syntax.line}:${Number(syntax.column) + 1}`
      : typeof thrown.stack === 'string'
        ? thrown.stack
        : '',
  )
  const stack = [
    name ? `${name}: ${message}` : message,
    ...frames.map(({ text }) => cleanPaths(text, root)),
  ].join('\n')
  return { phase, name, message, stack, frame: codeFrame(frames) }
}

/** tsx tells esbuild that `a.mts` is `a.ts`. */
function compiledFile(named: string): string {
  return existsSync(named) ? named : named.replace(/\.([jt]s)$/, '.m$1')
}

function isError(value: unknown): value is Error {
  return value instanceof Error || types.isNativeError(value)
}

/** `fetch failed` says nothing without its cause. */
function describeWithCauses(error: Error): string {
  const lines = [error.message]
  let cause = error.cause
  for (let depth = 0; cause !== undefined && depth < MAX_CAUSES; depth++) {
    const { code } = Object(cause) as { code?: string }
    lines.push(`Caused by: ${isError(cause) ? cause.message || (code ?? cause.name) : preview(cause, 1000)}`)
    cause = isError(cause) ? cause.cause : undefined
  }
  return lines.join('\n')
}

function adviceFor(error: NodeJS.ErrnoException): string {
  if (error.message.includes('does not provide an export named'))
    return '\nIf that is a type, use "import type" or "export type".'
  if (/_API_KEY\W* environment variable/.test(error.message))
    return "\nYou can also set it in .env, in the project's root."
  const needsProcess =
    error.code === 'ERR_WORKER_UNSUPPORTED_OPERATION' || /did not self-register/.test(error.message)
  return needsProcess ? '\nThis needs a process of its own: run with --pool forks.' : ''
}
