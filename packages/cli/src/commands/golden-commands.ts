import { MODEL_RULES, rules } from '@evals/core'
import { Option, type Command } from 'commander'
import { withColumnFlag } from './dataset-commands'
import { many, setting, withProjectFlags } from './flags'
import type { GenerateFlags } from './generate'
import type { GoldensAction, GoldensFlags } from './goldens'
import type { Act } from './program'

export function addGoldensCommands(program: Command, act: Act): void {
  const group = program.command('goldens').description('manage curated, versioned cases')
  const command = (usage: string, description: string): Command => {
    const name = usage.split(' ')[0] as GoldensAction
    return withProjectFlags(group.command(usage))
      .description(description)
      .option('--dir <folder>', 'the local store (default: datasets)')
      .option('--json', 'print JSON')
      .action(
        act(async (...args: unknown[]) => {
          const { processedArgs } = args.at(-1) as Command
          return (await import('./goldens')).goldensCommand(
            name,
            processedArgs as string[],
            args.at(-2) as GoldensFlags,
          )
        }),
      )
  }
  const inEitherStore = (usage: string, description: string): Command =>
    command(usage, description).addOption(
      new Option('--platform <name>', 'which store').choices(['local', 'confident']),
    )
  const withVersion = (each: Command): Command =>
    each.option('--version <version>', 'such as 00.00.01 (default: the latest)')
  const withFilters = (each: Command): Command =>
    withVersion(each)
      .option('--tag <tag>', 'only goldens with this tag (repeatable)', many)
      .option('--finalized', 'only finalized goldens')
      .option('--no-finalized', 'only those that await review')
  const withFields = (each: Command): Command =>
    each
      .option('--input <text>', "a single-turn golden's input")
      .option('--scenario <text>', "a multi-turn golden's scenario")
      .option('--expected <text>', 'the expected output or outcome')
      .option('--name <text>', "the case's name")
      .option('--tag <tag>', 'a tag (repeatable)', many)
      .option('--finalized', 'ready to be evaluated')
      .option('--no-finalized', 'awaiting review')
      .option('--data <json>', 'any fields as JSON, or - to read that from stdin')
  const withDryRun = (each: Command): Command =>
    withVersion(each).option('--dry-run', 'only say what would change')
  const withRemote = (each: Command): Command =>
    withDryRun(each).option('--remote <alias>', 'its alias or id on Confident AI, if that differs')

  inEitherStore('create <dataset>', 'create an empty dataset').option('--multi-turn', 'for conversations')
  withFilters(inEitherStore('list [dataset]', "show the datasets, or one's goldens"))
  inEitherStore('get <dataset> <golden>', 'show one golden')
  withVersion(withFields(inEitherStore('add <dataset>', 'add a golden'))).option(
    '--from-run [run]',
    "add a stored run's failing cases, for review",
  )
  withFields(inEitherStore('update <dataset> <golden>', 'change the fields that you name'))
  inEitherStore('generate <dataset>', 'have a model write goldens, for review')
    .addOption(setting('--count <n>', 'how many', rules.positiveCount).makeOptionMandatory())
    .option('--from <glob...>', 'the documents to write them from')
    .option('--about <text>', 'what the app does, and for whom')
    .addOption(
      setting('--model <provider:model>', "which model (default: the config's judge)", MODEL_RULES.judge),
    )
    .addOption(setting('--max-cost <dollars>', 'stop once this much has been spent'))
    .option('--tag <tag>', 'a tag for each (repeatable)', many)
    .action(
      act(async (dataset: string, flags: GenerateFlags) =>
        (await import('./generate')).generateCommand(dataset, flags),
      ),
    )
  for (const [decision, verb] of [
    ['approve', 'finalize'],
    ['reject', 'delete'],
  ])
    inEitherStore(`${decision} <dataset> [goldens...]`, `${verb} goldens that await review`).option(
      '--all',
      'all that await review',
    )
  inEitherStore('delete <dataset> [golden]', 'delete a golden, or the dataset').option(
    '--force',
    'needed to delete a dataset',
  )
  withColumnFlag(withDryRun(inEitherStore('import <dataset> <file>', "add a file's cases, or OTLP traces")))
    .option('--force', 'replace goldens whose ids the file has')
    .option('--no-finalized', 'of traces: add them for review')
    .option('--span <name>', 'of traces: make a golden of each span with this name')
  withFilters(inEitherStore('export <dataset> <file>', 'write a DeepEval file'))
    .option('--allow-loss', 'even if it cannot hold everything')
    .option('--force', 'replace a file that is not an earlier export')
  inEitherStore('version <dataset>', 'start a new version').option('--list', 'show the versions instead')
  withRemote(command('pull <dataset>', 'copy it from Confident AI')).option(
    '--force',
    'overwrite local differences',
  )
  withRemote(command('push <dataset>', 'add and update goldens on Confident AI'))
}
