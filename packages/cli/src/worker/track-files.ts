import fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import path from 'node:path'
import { fileURLToPath } from 'node:url'
import { currentStep } from '@evals/core'
import type { FileUse } from '../pool/protocol'
import type { Send } from './guards'
import { isProjectFile } from './loader/project-url'
import { activityOf } from './monitor'

const READERS = ['readFile', 'readFileSync', 'createReadStream', 'readdir', 'readdirSync']
const WRITERS = ['writeFile', 'writeFileSync', 'appendFile', 'appendFileSync', 'createWriteStream']
const FOLDER_MAKERS = ['mkdir', 'mkdirSync']
const OPENERS = ['open', 'openSync']
const COPIERS = ['copyFile', 'copyFileSync']
const MOVERS = ['rename', 'renameSync', ...COPIERS]
/** The compiler's cache and ours, what is not a file at all, and manifests, which the loader reads on some versions of Node. */
const NEVER_A_SOURCE =
  /[\\/](?:tsx-[\w-]+|\.evals|\.git)(?:[\\/]|$)|^\/(?:proc|sys|dev)\/|[\\/]package\.json$/

let report: Send | undefined
let isPaused = false
const reported = new Set<string>()

/** Tells the host that an eval file's results depend on this file, or that its code writes it. `''` is the config. */
export function noteFile(file: string, use: FileUse, owner = ownerNow()): void {
  if (owner === undefined || isPaused || !isProjectFile(file) || NEVER_A_SOURCE.test(file)) return
  const key = `${use} ${owner} ${file}`
  if (reported.has(key)) return
  reported.add(key)
  report?.({ type: 'file', owner, file, use })
}

export function ownerNow(): string | undefined {
  return activityOf(currentStep())?.origin.file
}

/** For the runner's own reading and writing. */
export function untracked<T>(action: () => T): T {
  isPaused = true
  try {
    return action()
  } finally {
    isPaused = false
  }
}

/** Watches `node:fs`, so that a prompt read from disk counts as much as an import. */
export function trackFiles(send: Send): void {
  report = send
  const { existsSync } = fs
  for (const api of [fs, fs.promises]) {
    for (const name of READERS) spy(api, name, ([file]) => note(file, 'read'))
    for (const name of WRITERS) spy(api, name, ([file]) => note(file, 'write'))
    for (const name of FOLDER_MAKERS)
      spy(api, name, ([folder]) => existsSync(folder as string) || note(folder, 'write'))
    for (const name of MOVERS) spy(api, name, ([, destination]) => note(destination, 'write'))
    for (const name of COPIERS) spy(api, name, ([source]) => note(source, 'read'))
    for (const name of OPENERS)
      spy(api, name, ([file, flags]) => note(file, opensForWriting(flags) ? 'write' : 'read'))
  }
  // Only its absence is a dependency: code that finds a file goes on to read it.
  spy(fs, 'existsSync', ([file]) => existsSync(file as string) || note(file, 'read'))
  syncBuiltinESMExports()
}

function opensForWriting(flags: unknown): boolean {
  const { O_WRONLY, O_RDWR } = fs.constants
  return typeof flags === 'number'
    ? (flags & (O_WRONLY | O_RDWR)) !== 0
    : typeof flags === 'string' && /[wa+]/.test(flags)
}

function note(file: unknown, use: FileUse): void {
  if (typeof file === 'string' || Buffer.isBuffer(file)) noteFile(path.resolve(file.toString()), use)
  else if (file instanceof URL && file.protocol === 'file:') noteFile(fileURLToPath(file), use)
}

function spy(api: object, name: string, observe: (args: unknown[]) => void): void {
  const functions = api as Record<string, ((...args: unknown[]) => unknown) | undefined>
  const original = functions[name]
  if (!original) return
  functions[name] = new Proxy(original, {
    apply(target, self, args: unknown[]) {
      observe(args)
      return Reflect.apply(target, self, args)
    },
  })
}
