import { createRequire } from 'node:module'
import { isUsageError } from '@evals/core'
import { Command, CommanderError } from 'commander'
import {
  gateFlag,
  withBaselineFlags,
  withProjectFlags,
  withReporterFlags,
  withRunFlags,
  withSelectionFlags,
  type Flags,
} from './commands/flags'
import { exit, EXIT_CODES } from './exit'
import { printNotice } from './output/terminal'

const { version } = createRequire(import.meta.url)('../package.json') as { version: string }

/** Each command is imported when it is chosen, so that none pays for another's libraries. */
function createProgram(done: (code: number) => void): Command {
  const program = new Command('evals')
    .description('Runs *.eval.ts files: tests for code whose output no == can pin down.')
    .version(version, '-v, --version')
    .exitOverride()

  withRunFlags(program.command('run', { isDefault: true }))
    .description('run the evaluations once (the default command)')
    .action(async (filters: string[], flags: Flags) =>
      done(await (await import('./commands/run')).runCommand(filters, flags)),
    )

  withSelectionFlags(program.command('list'))
    .description('show what would run, without running it')
    .option('--json', 'print JSON')
    .action(async (filters: string[], flags: Flags) =>
      done(await (await import('./commands/list')).listCommand(filters, flags)),
    )

  withReporterFlags(program.command('diff'))
    .description('compare two JSON reports or baselines')
    .argument('<before>')
    .argument('<after>')
    .addOption(gateFlag())
    .option('--json', 'print the diff as JSON')
    .action(async (before: string, after: string, flags: Flags) =>
      done(await (await import('./commands/diff')).diffCommand(before, after, flags)),
    )

  withBaselineFlags(withReporterFlags(withProjectFlags(program.command('merge'))))
    .description("join the shards' JSON reports, and give the verdict")
    .argument('<reports...>')
    .action(async (files: string[], flags: Flags) =>
      done(await (await import('./commands/merge')).mergeCommand(files, flags)),
    )

  program
    .command('init')
    .description('create a first eval file')
    .option('-r, --root <folder>', 'the project root')
    .action(async (flags: Flags) => done((await import('./commands/init')).initCommand(flags)))

  return program
}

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
// A reader such as `head` may close the pipe early. The verdict still stands.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') process.exit(EXIT_CODES.error)
  })
}

let exitCode: number = EXIT_CODES.error
createProgram((code) => (exitCode = code))
  .parseAsync()
  .then(() => exitCode, explain)
  .then(exit, explain)
