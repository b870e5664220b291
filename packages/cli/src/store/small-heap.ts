import { setFlagsFromString } from 'node:v8'

const SMALL_NURSERY = '--semi-space-growth-factor=1'

/** For a command that holds whole runs. Left alone, V8 lets the heap grow to twice what is in use, or more. */
export function keepHeapSmall(): void {
  setFlagsFromString(SMALL_NURSERY)
  setFlagsFromString('--heap-growing-percent=20')
}

/** A large dataset makes V8 expect that new objects will last. A case's do not, and the guess costs over 100 MiB. */
export function expectShortLives(): void {
  setFlagsFromString(SMALL_NURSERY)
  setFlagsFromString('--no-allocation-site-pretenuring')
}
