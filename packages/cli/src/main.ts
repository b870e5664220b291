import { createRequire } from 'node:module'
import { isUsageError } from '@evals/core'
import { CommanderError } from 'commander'
import { createProgram } from './commands/program'
import { exit, EXIT_CODES } from './exit'
import { printNotice } from './output/terminal'
import { checkWritesToStdout } from './output/whole-stdout'

function explain(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT_CODES.passed : EXIT_CODES.error
  printNotice(
    isUsageError(error) ? `Error: ${error.message}` : String((error as Error | undefined)?.stack ?? error),
  )
  return EXIT_CODES.error
}

// Whatever ends the process before a verdict must not look like a pass.
process.exitCode = EXIT_CODES.error
process.on('uncaughtException', (error) => void exit(explain(error)))
checkWritesToStdout()
// A reader such as `head` may close the pipe early. The verdict still stands.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') process.exit(EXIT_CODES.error)
  })
}

const { version } = createRequire(import.meta.url)('../package.json') as { version: string }
let exitCode: number = EXIT_CODES.error
createProgram(version, (code) => (exitCode = code))
  .parseAsync()
  .then(() => exitCode, explain)
  .then(exit, explain)
