import type { Command } from 'commander'
import type { DatasetFlags } from './dataset'
import { many } from './flags'
import type { Act } from './program'

export function withColumnFlag(command: Command): Command {
  return command.option(
    '--column <field=name>',
    'which column holds a field, as in input=request.messages; a number if there is no header (repeatable)',
    many,
  )
}

export function addDatasetCommands(program: Command, act: Act): void {
  const group = program.command('dataset').description('check and convert dataset files')
  const command = (usage: string): Command =>
    group
      .command(usage)
      .option('--import <module>', 'a module that registers your evaluators (repeatable)', many)

  withColumnFlag(command('check <files...>'))
    .description('list every problem, with its line')
    .action(
      act(async (files: string[], flags: DatasetFlags) =>
        (await import('./dataset')).checkCommand(files, flags),
      ),
    )
  withColumnFlag(command('convert <from> <to>'))
    .description('change the format, unless that would lose something')
    .option('--layout <name>', 'pydantic, records or deepeval')
    .option('--allow-loss', 'write it anyway')
    .action(
      act(async (from: string, to: string, flags: DatasetFlags) =>
        (await import('./dataset')).convertCommand(from, to, flags),
      ),
    )
  command('schema')
    .description('print the JSON Schema of a Pydantic Evals file')
    .action(act(async (flags: DatasetFlags) => (await import('./dataset')).schemaCommand(flags)))
}
