import Module from 'node:module'
import { register as registerRequire } from 'tsx/cjs/api'
import { register as registerImport } from 'tsx/esm/api'
import { initialize, load, resolve } from './hooks'
import { importsPort } from './imports'
import { hookRequire } from './require-hook'

type WithSyncHooks = typeof Module & { registerHooks?: (hooks: object) => unknown }

/** Teaches this thread TypeScript through tsx, with our hooks on top. */
export async function registerLoader(tsconfig: string | undefined): Promise<void> {
  // Every eval file imports this, and it loads much faster before the hooks are in place.
  const ownPackage = await import('../../public/index')
  if (tsconfig) process.env.TSX_TSCONFIG_PATH = tsconfig
  registerRequire()
  hookRequire(ownPackage)
  const usedSyncHooks = callsRegisterHooks(() => registerImport({ tsconfig: tsconfig ?? false }))
  delete process.env.TSX_TSCONFIG_PATH

  if (usedSyncHooks) {
    initialize(importsPort)
    ;(Module as WithSyncHooks).registerHooks?.({ resolve, load })
  } else {
    Module.register(new URL('./loader-hooks.js', import.meta.url), {
      data: importsPort,
      transferList: [importsPort],
    })
  }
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
