import { readFileSync, realpathSync, statSync, type Stats } from 'node:fs'
import path from 'node:path'
import { fileURLToPath } from 'node:url'
import { isRecord, tryParseJson } from '@evals/core'
import { foldersAbove } from '../config/project'

// Not where an import leads, but everywhere that it could: under any condition, extension or module system.
// The paths that are absent matter as much, since deleting one of them is what let another take over.

const EXTENSIONS = ['.ts', '.tsx', '.mts', '.cts', '.js', '.jsx', '.mjs', '.cjs', '.json', '.node']
const NEVER_IN_NODE = new Set(['types', 'browser', 'react-native', 'deno', 'bun', 'workerd'])

export function statOf(file: string): Stats | undefined {
  try {
    return statSync(file, { throwIfNoEntry: false })
  } catch {
    // Text that was taken for a path may be too long for one, or lead through a file.
    return undefined
  }
}

export function leadsToFile(file: string): boolean {
  return !!statOf(file)?.isFile()
}

export class Resolver {
  readonly #manifests = new Map<string, Record<string, unknown> | undefined>()

  pathsFor(specifier: string, importer: string): string[] {
    if (specifier.startsWith('file:'))
      return URL.canParse(specifier) ? this.#spellings(fileURLToPath(specifier)) : []
    if (/^\.\.?(?:\/|$)/.test(specifier) || path.isAbsolute(specifier))
      return this.#spellings(path.resolve(path.dirname(importer), specifier))

    const folders = foldersAbove(importer)
    const own = folders.find((folder) => this.#manifestIn(folder))
    if (specifier.startsWith('#')) {
      const targets = own ? targetsIn(this.#manifestIn(own)?.imports, specifier) : []
      return targets.flatMap((target) =>
        target.startsWith('#') ? [] : this.pathsFor(target, path.join(own ?? '', 'package.json')),
      )
    }
    const name = packageNameOf(specifier)
    const installed = folders.map((folder) => path.join(folder, 'node_modules', name)).find(statOf)
    const homes = [own && this.#manifestIn(own)?.name === name && own, installed && realpathSync(installed)]
    return homes.flatMap((home) => (home ? this.#inPackage(home, `.${specifier.slice(name.length)}`) : []))
  }

  #inPackage(home: string, subpath: string): string[] {
    const exports = this.#manifestIn(home)?.exports
    const isMap = isRecord(exports) && Object.keys(exports).some((key) => key.startsWith('.'))
    const targets = exports ? targetsIn(isMap ? exports : { '.': exports }, subpath) : [subpath]
    return targets.flatMap((target) => this.#spellings(path.resolve(home, target)))
  }

  #spellings(file: string): string[] {
    const main = this.#manifestIn(file)?.main
    const bases = typeof main === 'string' ? [file, path.resolve(file, main)] : [file]
    return bases.flatMap((base) => {
      const stems = new Set([base, base.replace(/\.[cm]?jsx?$/, ''), path.join(base, 'index')])
      return [base, ...[...stems].flatMap((stem) => EXTENSIONS.map((extension) => stem + extension))]
    })
  }

  #manifestIn(folder: string): Record<string, unknown> | undefined {
    if (!this.#manifests.has(folder)) {
      const file = path.join(folder, 'package.json')
      const json = leadsToFile(file) ? tryParseJson(readFileSync(file, 'utf8').trim()) : undefined
      this.#manifests.set(folder, isRecord(json) ? json : undefined)
    }
    return this.#manifests.get(folder)
  }
}

export function packageNameOf(specifier: string): string {
  return specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/')
}

/** What a package's `exports` or `imports` may give for a key. */
function targetsIn(map: unknown, key: string): string[] {
  return Object.entries(isRecord(map) ? map : {}).flatMap(([pattern, value]) => {
    const [before = '', after] = pattern.split('*')
    if (after === undefined) return pattern === key ? leavesOf(value) : []
    if (!key.startsWith(before) || !key.endsWith(after)) return []
    const middle = key.slice(before.length, key.length - after.length)
    return leavesOf(value).map((target) => target.split('*').join(middle))
  })
}

function leavesOf(value: unknown): string[] {
  if (typeof value === 'string') return [value]
  return Object.entries(value ?? {}).flatMap(([key, inner]) =>
    NEVER_IN_NODE.has(key) ? [] : leavesOf(inner),
  )
}
