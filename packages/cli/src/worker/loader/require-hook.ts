import Module from 'node:module'
import path from 'node:path'
import { noteFile } from '../track-files'
import { aliasTargets } from './aliases'
import { isProjectFile } from './project-url'

type Load = (
  specifier: string,
  parent: { filename?: string | null } | undefined,
  ...rest: unknown[]
) => unknown
type Internals = { _load: Load; _resolveFilename: Load }

/** Does for `require` what the hooks do for `import`. Node 20 offers no public way. */
export function hookRequire(ownPackage: object): void {
  const internals = Module as unknown as Internals
  const { _load: load, _resolveFilename: resolve } = internals

  internals._load = (specifier, ...rest) =>
    specifier === 'evals-runner' ? ownPackage : load.call(Module, specifier, ...rest)

  internals._resolveFilename = (...args) => {
    const file = resolveWithAliases(...args)
    if (typeof file === 'string' && path.isAbsolute(file)) noteFile(file, 'read')
    return file
  }

  const resolveWithAliases: Load = (specifier, parent, ...rest) => {
    const importer = parent?.filename
    for (const target of importer && isProjectFile(importer) ? aliasTargets(specifier, importer) : []) {
      try {
        return resolve.call(Module, target, parent, ...rest)
      } catch {
        // As in TypeScript, an alias with no file behind it falls through.
      }
    }
    return resolve.call(Module, specifier, parent, ...rest)
  }
}
