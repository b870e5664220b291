import module from 'node:module'

// On Node 22 and later, this spares every later worker the cost of compiling the runner and the app's packages.
;(module as { enableCompileCache?: () => unknown }).enableCompileCache?.()

export const { serve } = await import('./runtime')
