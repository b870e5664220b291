import { readFileSync, realpathSync } from 'node:fs'
import { isBuiltin } from 'node:module'
import path from 'node:path'
import { relativeTo } from '../config/project'
import { candidatesFor, type Aliases } from '../worker/loader/aliases'
import { assetKindOf, isStubbed, splitQuery } from '../worker/loader/asset-kinds'
import { emptyReach, type Reach } from './reach'
import { leadsToFile, packageNameOf, Resolver } from './resolve'
import { scanModule } from './scan-module'
import { isSelfContained, scanPackageFile } from './scan-package'

/** All that some modules, and those that they import, may depend on. Paths are absolute. */
export interface Dependencies {
  /** Present or not. */
  paths: Set<string>
  /** The project's files that are imported. */
  modules: Set<string>
  endings: Set<string>
  /** Why they may depend on any file at all. */
  doubt?: string
}

interface Module extends Pick<Reach, 'paths' | 'endings' | 'doubt'> {
  /** The files that its imports may lead to. One that is imported as text is a leaf. */
  imports: { file: string; isLeaf: boolean }[]
}

export const SCRIPT = /\.(?:[cm]?[jt]s|[jt]sx)$/
const PACKAGES = `${path.sep}node_modules${path.sep}`

/** Follows imports without running anything. Each file is read once. */
export class ImportGraph {
  readonly #modules = new Map<string, Promise<Module>>()
  readonly #resolver = new Resolver()

  constructor(
    readonly root: string,
    readonly aliases: Aliases,
    /** The compiler falls back on the `paths` of the eval file's tsconfig. */
    readonly evalFiles: readonly string[],
  ) {}

  async dependenciesOf(entries: readonly string[]): Promise<Dependencies> {
    const found: Dependencies = { paths: new Set(entries), modules: new Set(), endings: new Set() }
    const seen = new Set(entries.filter(leadsToFile).map((file) => realpathSync(file)))
    for (const file of seen) {
      const isInstalled = file.includes(PACKAGES)
      // A package can add nothing but doubt.
      if (isInstalled && found.doubt) continue
      if (!isInstalled) found.modules.add(file)
      const { paths, endings, imports, doubt } = await this.#moduleAt(file)
      for (const each of paths) found.paths.add(each)
      for (const each of endings) found.endings.add(each)
      if (doubt) found.doubt ??= `${this.#nameOf(file)} ${doubt}`
      for (const next of imports) {
        if (!next.isLeaf) seen.add(next.file)
        if (next.file.includes(PACKAGES)) continue
        if (next.isLeaf) found.modules.add(next.file)
        // Compiling is done elsewhere, so it can start ahead of need.
        else void this.#moduleAt(next.file)
      }
    }
    for (const file of found.modules) found.paths.add(file)
    return found
  }

  #nameOf(file: string): string {
    const inside = file.split(PACKAGES).slice(1).at(-1)
    return inside
      ? `the package ${packageNameOf(inside.replaceAll(path.sep, '/'))}`
      : relativeTo(this.root, file)
  }

  #moduleAt(file: string): Promise<Module> {
    const module =
      this.#modules.get(file) ??
      this.#read(file).catch((): Module => ({ ...emptyReach('could not be read'), imports: [] }))
    this.#modules.set(file, module)
    return module
  }

  async #read(file: string): Promise<Module> {
    const isInstalled = file.includes(PACKAGES)
    const reach = await reachOf(file, isInstalled)
    const paths = reach.paths.flatMap((text) =>
      [path.dirname(file), this.root].map((from) => path.resolve(from, text)),
    )
    const imports: Module['imports'] = []
    let { doubt } = reach
    for (const written of new Set(reach.specifiers)) {
      const [specifier, query] = splitQuery(written)
      const possible = this.#pathsFor(specifier, file, isInstalled)
      if (!isInstalled) paths.push(...possible)
      if (!isInstalled && isLost(specifier, possible)) doubt ??= `imports "${specifier}", which was not found`
      for (const each of possible.filter(leadsToFile))
        imports.push({ file: realpathSync(each), isLeaf: !!assetKindOf(each, query) })
    }
    for (const specifier of reach.typeSpecifiers) paths.push(...this.#pathsFor(specifier, file, isInstalled))
    return { paths, imports, endings: reach.endings, doubt }
  }

  #pathsFor(specifier: string, importer: string, isInstalled: boolean): string[] {
    const resolve = (candidate: string): string[] => {
      const name = packageNameOf(candidate)
      if (isProvided(candidate)) return []
      const paths = this.#resolver.pathsFor(candidate, importer)
      return isSelfContained(name) ? paths.filter((each) => !each.includes(PACKAGES)) : paths
    }
    if (isInstalled) return resolve(specifier)
    const importers = [importer, ...this.evalFiles]
    const candidates = importers.flatMap((each) => candidatesFor(specifier, each, this.aliases))
    return [...new Set(candidates)].flatMap(resolve)
  }
}

function isProvided(specifier: string): boolean {
  return isBuiltin(specifier) || isStubbed(specifier) || packageNameOf(specifier) === 'evals-runner'
}

/** Node may still find it, through `NODE_PATH` or Yarn's Plug'n'Play. */
function isLost(specifier: string, possible: readonly string[]): boolean {
  if (specifier.startsWith('.') || isProvided(specifier) || isSelfContained(packageNameOf(specifier)))
    return false
  return !possible.some((file) => leadsToFile(file) || leadsToFile(file.replace(/\.ts$/, '.d.ts')))
}

async function reachOf(file: string, isInstalled: boolean): Promise<Reach> {
  if (file.endsWith('.json')) return emptyReach()
  // Node runs a file with no extension as JavaScript.
  if (!SCRIPT.test(file) && path.extname(file)) return emptyReach('has code that is not JavaScript')
  const source = readFileSync(file, 'utf8')
  return isInstalled ? scanPackageFile(source) : scanModule(source, file)
}
