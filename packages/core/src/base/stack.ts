import { readFileSync } from 'node:fs'
import path from 'node:path'
import { fileURLToPath } from 'node:url'
import { codeFrames, isOwnFile } from './source-files'

interface StackFrame {
  /** The line of the stack. */
  text: string
  file: string
  line: number
  column: number
}

const FRAME = /^\s+at (?:.*? \()?(?:async )?(?<file>.+?):(?<line>\d+):(?<column>\d+)\)?$/
export const COMPILER_FILE = /[\\/]node_modules[\\/](?:tsx|esbuild)[\\/]/
const MAX_LINE_LENGTH = 200
const CALLER_FRAMES = 30

/** Drops the loader's queries and the project's folder, so that a report is the same on every machine. */
export function cleanPaths(text: string, root = process.cwd()): string {
  return root === path.parse(root).root
    ? withoutUrls(text)
    : withoutUrls(text).replaceAll(root + path.sep, '')
}

export function withoutUrls(text: string, windows?: boolean): string {
  return text.replace(/file:\/\/\/[^\s'"]+?(?=(?::\d+:\d+)?\)?(?:[\s'"]|$))/g, (url) => {
    try {
      return fileURLToPath(url, { windows })
    } catch {
      // Any text can be in an error: a bad escape, or on Windows a URL with no drive.
      return url
    }
  })
}

/** The frames that are neither Node's nor the runner's. */
export function userFrames(stack: string): StackFrame[] {
  return stack.split('\n').flatMap((raw) => {
    const { file, line, column } = FRAME.exec(withoutUrls(raw))?.groups ?? {}
    if (!file || !path.isAbsolute(file) || isOwnFile(file) || COMPILER_FILE.test(file)) return []
    return [{ text: raw, file, line: Number(line), column: Number(column) }]
  })
}

/** The user's frames that led here, out to the top level of the module that is being loaded, if one is. */
export function callers(): StackFrame[] {
  // An app may have turned stacks off.
  const { stackTraceLimit } = Error
  Error.stackTraceLimit = CALLER_FRAMES
  const { stack = '' } = new Error()
  Error.stackTraceLimit = stackTraceLimit
  const [own = ''] = stack.split(/^.*\bnode:internal\/modules\/.*$/m)
  return userFrames(own)
}

/** The calls that led to `callee`, nearest first. Far cheaper than a stack, as no source map is read. */
export function callSites(callee: (...args: never[]) => unknown, count: number): NodeJS.CallSite[] {
  // eslint-disable-next-line @typescript-eslint/unbound-method
  const { prepareStackTrace, stackTraceLimit } = Error
  const holder = { stack: [] as NodeJS.CallSite[] }
  Object.assign(Error, { stackTraceLimit: count, prepareStackTrace: (_: Error, sites: unknown) => sites })
  Error.captureStackTrace(holder, callee)
  const sites = holder.stack
  Object.assign(Error, { prepareStackTrace, stackTraceLimit })
  return sites
}

/** The source around the first frame in the user's own code. */
export function codeFrame(frames: readonly StackFrame[]): string | undefined {
  const frame = frames.find(({ file }) => !file.includes(`${path.sep}node_modules${path.sep}`))
  const library = frame && codeFrames()
  if (!frame || !library) return undefined
  let source: string
  try {
    source = readFileSync(frame.file, 'utf8')
  } catch {
    // A source map may name a file that was never shipped.
    return undefined
  }
  return library
    .codeFrameColumns(source, { start: frame }, { linesAbove: 2, linesBelow: 1 })
    .split('\n')
    .map((line) => (line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH)}…` : line.trimEnd()))
    .join('\n')
}
