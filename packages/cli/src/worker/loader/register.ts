import Module, { createRequire } from 'node:module'
import { pathToFileURL } from 'node:url'
import { register as registerRequire } from 'tsx/cjs/api'
import { register as registerImport } from 'tsx/esm/api'
import { load, resolve } from './hooks'
import { isProjectFile, tagged } from './project-url'

type WithSyncHooks = typeof Module & { registerHooks?: (hooks: object) => unknown }

/** Teaches this thread TypeScript through tsx, with our hooks on top. */
export async function registerLoader(tsconfig: string | undefined): Promise<void> {
  // Every eval file imports this, and it loads much faster before the hooks are in place.
  await import('../../public/index')
  if (tsconfig) process.env.TSX_TSCONFIG_PATH = tsconfig
  registerRequire()
  const usedSyncHooks = callsRegisterHooks(() => registerImport({ tsconfig: tsconfig ?? false }))
  delete process.env.TSX_TSCONFIG_PATH

  if (usedSyncHooks) (Module as WithSyncHooks).registerHooks?.({ resolve, load })
  else Module.register(new URL('./loader-hooks.js', import.meta.url))
}

/** Node has two kinds of hooks, and ours chain onto tsx's only if they are of the kind that it chose. */
function callsRegisterHooks(register: () => void): boolean {
  const module = Module as WithSyncHooks
  const original = module.registerHooks
  let called = false
  if (original) {
    module.registerHooks = (hooks) => {
      called = true
      return original(hooks)
    }
  }
  register()
  if (original) module.registerHooks = original
  return called
}

const requireCache = createRequire(import.meta.url).cache
let generation = 0

/** Imports the files in turn with new copies of the project's modules, and gives the last. Packages stay cached. */
export async function importFresh(files: readonly string[]): Promise<Record<string, unknown>> {
  for (const file of Object.keys(requireCache)) {
    // A native addon cannot be loaded twice.
    if (isProjectFile(file) && !file.endsWith('.node')) delete requireCache[file]
  }
  const tag = String(++generation)
  let module: Record<string, unknown> = {}
  for (const file of files) module = (await import(tagged(pathToFileURL(file).href, tag))) as typeof module
  return module
}
