import { randomUUID } from 'node:crypto'
import { rmSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { importFresh, isCommonjs } from './loader/import-fresh'

/** Starts the compiler by giving it something new, so that the next save does not wait for that. */
export async function warmUp(folder: string, evalFile: string): Promise<void> {
  const file = path.join(folder, `${randomUUID()}${isCommonjs(evalFile) ? '.cts' : '.mts'}`)
  try {
    writeFileSync(file, `import 'evals-runner'\nexport const warm: true = true\n`)
    await importFresh([file])
  } finally {
    rmSync(file, { force: true })
  }
}
