#!/usr/bin/env node
import module from 'node:module'

// On Node 22 and later, this spares every later start the cost of compiling the runner.
module.enableCompileCache?.()
await import('../dist/main.js')
