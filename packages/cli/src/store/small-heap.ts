import { setFlagsFromString } from 'node:v8'

/** For a command that holds whole runs. Left alone, V8 lets the heap grow to twice what is in use, or more. */
export function keepHeapSmall(): void {
  setFlagsFromString('--heap-growing-percent=20')
  setFlagsFromString('--semi-space-growth-factor=1')
}
