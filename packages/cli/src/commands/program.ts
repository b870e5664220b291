import type { Command } from 'commander'
import type { CompareFlags } from './compare'
import { addDatasetCommands } from './dataset-commands'
import {
  gateFlag,
  withBaselineFlags,
  withCallFlags,
  withCaseFlags,
  withExecutionFlags,
  withProjectFlags,
  withReporterFlags,
  withRunFlags,
  withSelectionFlags,
  type Flags,
} from './flags'
import { addGoldensCommands } from './golden-commands'
import { addLabelsCommands } from './label-commands'
import { EitherSpellingCommand } from './spellings'

/** Wraps a command that gives an exit code as an action for commander. */
export type Act = <Args extends unknown[]>(
  command: (...args: Args) => Promise<number>,
) => (...args: Args) => Promise<void>

/** Each command is imported when it is chosen, so that none pays for another's libraries. */
export function createProgram(version: string, done: (exitCode: number) => void): Command {
  const act: Act =
    (command) =>
    async (...args) =>
      done(await command(...args))
  const program = new EitherSpellingCommand('evals')
    .description('Runs *.eval.ts files: tests for code whose output no == can pin down.')
    .version(version, '-v, --version')
    .enablePositionalOptions()
    .exitOverride()

  withRunFlags(program.command('run', { isDefault: true }))
    .description('run the evaluations once (the default command)')
    .action(
      act(async (filters: string[], flags: Flags) => (await import('./run')).runCommand(filters, flags)),
    )

  withRunFlags(program.command('watch'))
    .description('rerun what a saved file affects')
    .action(
      act(async (filters: string[], flags: Flags) =>
        (await import('./watch')).watchCommand(filters, { ...flags, watch: true }),
      ),
    )

  withSelectionFlags(program.command('list'))
    .description('show what would run and what it may cost, without running it')
    .option('--json', 'print JSON')
    .action(
      act(async (filters: string[], flags: Flags) => (await import('./list')).listCommand(filters, flags)),
    )

  withProjectFlags(program.command('init'))
    .description('create a first eval file')
    .action(act(async (flags: Flags) => (await import('./init')).initCommand(flags)))

  withReporterFlags(withProjectFlags(program.command('diff <before> <after>')))
    .description('compare two stored runs, JSON reports or baselines')
    .addOption(gateFlag())
    .option('--json', 'print the diff as JSON')
    .action(
      act(async (before: string, after: string, flags: Flags) =>
        (await import('./diff')).diffCommand(before, after, flags),
      ),
    )

  const compare = program
    .command('compare [before] [after]')
    .description("ask a judge which of two runs' outputs are better (default: previous, latest)")
    .option('--rubric <text>', "what makes an output better (default: the eval files' comparisons)")
    .option('--judge <model>', "such as openai:MODEL (default: the evaluation's judge)")
  withCallFlags(withReporterFlags(withCaseFlags(withProjectFlags(compare)))).action(
    act(async (before: string | undefined, after: string | undefined, flags: CompareFlags) =>
      (await import('./compare')).compareCommand(before, after, flags),
    ),
  )

  withBaselineFlags(withReporterFlags(withProjectFlags(program.command('merge <reports...>'))))
    .description("join the shards' JSON reports, and give the verdict")
    .action(
      act(async (files: string[], flags: Flags) => (await import('./merge')).mergeCommand(files, flags)),
    )

  withExecutionFlags(withProjectFlags(program.command('rescore [run]')))
    .description("apply today's evaluators to a stored run's outputs")
    .action(
      act(async (run: string | undefined, flags: Flags) =>
        (await import('./stored-run')).rescoreCommand(run, flags),
      ),
    )

  withProjectFlags(program.command('view [run]'))
    .description('browse the stored runs in a browser, and label their outputs')
    .option('--by <name>', "who gives the labels (default: git's user.name)")
    .option('--live [folder]', 'open the calls that a fileSink() stored (default: .evals/live)')
    .option('--port <port>', 'default: the one that the project last had, or 7357')
    .action(
      act(async (run: string | undefined, flags: Flags) => (await import('./view')).viewCommand(run, flags)),
    )

  const runs = program.command('runs').description('list and prune stored runs')
  withProjectFlags(runs.command('list', { isDefault: true }))
    .description('show the stored runs, newest first')
    .option('--all', 'not only the latest')
    .option('--json', 'print JSON')
    .action(act(async (flags: Flags) => (await import('./runs')).runsCommand(flags)))
  withProjectFlags(runs.command('prune'))
    .description('delete stored runs')
    .option('--keep <count>', 'spare this many of the latest')
    .option('--older-than <time>', 'only runs older than this, such as 30d')
    .action(act(async (flags: Flags) => (await import('./runs')).pruneCommand(flags)))

  addDatasetCommands(program, act)
  addGoldensCommands(program, act)
  addLabelsCommands(program, act)
  return program
}
