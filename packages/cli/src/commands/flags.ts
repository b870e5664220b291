import { checkValue, rules, type Rule } from '@evals/core'
import { Option, type Command } from 'commander'
import { RUN_RULES, type RunSettings } from '../config/config'

/** The flags as commander hands them over. */
export interface Flags extends Omit<RunSettings, 'reporters'> {
  root?: string
  config?: string
  testNamePattern?: string
  tag?: string[]
  reporter?: string[]
  all?: boolean
  updateBaseline?: boolean
  syncBaseline?: boolean
  shard?: string
  against?: string
  watch?: boolean
  resume?: string | true
  failed?: boolean
  changed?: string | true
  sample?: number
  seed?: number
}

export const many = (value: string, previous: string[] = []): string[] => [...previous, value]

/** A flag that is checked by a rule: by default, that of its config key. */
export function setting(flags: string, description: string, own?: Rule): Option {
  const option = new Option(flags, description)
  const rule: Rule = own ?? RUN_RULES[option.attributeName() as keyof typeof RUN_RULES]
  return option.argParser((text) => {
    const value = text.trim() === '' || Number.isNaN(Number(text)) ? text : Number(text)
    checkValue(option.long ?? flags, value, rule)
    return value
  })
}

export function withProjectFlags(command: Command): Command {
  return command
    .option('-r, --root <folder>', 'the project root')
    .option('-c, --config <file>', 'the config file (default: evals.config.ts)')
}

export function withCaseFlags(command: Command): Command {
  return command
    .option('-t, --test-name-pattern <pattern>', 'only evaluations and cases whose name matches')
    .option('--tag <tag>', 'only cases with this tag (repeatable)', many)
}

export function withSelectionFlags(command: Command): Command {
  return (
    withCaseFlags(withProjectFlags(command))
      .argument('[filters...]', 'only files whose path contains one of these')
      .option('--changed [ref]', 'only what uncommitted changes, and those since this git ref, can affect')
      .addOption(setting('--sample <count>', 'only this many cases of each evaluation', rules.positiveCount))
      .addOption(setting('--seed <number>', 'draws another sample (default: 0)', rules.count))
      .option('--pass-with-no-tests', 'exit 0 if there is nothing to run')
      .option('--isolate', 'give each file a worker of its own')
      .option('--allow-only', 'allow "only" in CI')
      // To overrule the config.
      .addOption(new Option('--no-pass-with-no-tests').hideHelp())
      .addOption(new Option('--no-isolate').hideHelp())
      .addOption(new Option('--no-allow-only').hideHelp())
      .addOption(setting('--pool <kind>', 'threads (default) or forks'))
      .addOption(
        setting(
          '--max-workers <count>',
          'spread the files, and the cases of a large one, over this many workers',
        ),
      )
      .addOption(setting('--repeat <count>', 'runs per case (default: 1)'))
  )
}

export function withReporterFlags(command: Command): Command {
  return command
    .option(
      '--reporter <name[=file]>',
      'table, json, junit, csv, diff, markdown, html or a module path (repeatable)',
      many,
    )
    .option('--output-file <file>', 'where the one named reporter writes')
    .option('--all', 'show every case and failure, however many')
}

export const gateFlag = (): Option =>
  setting('--gate <mode>', 'cases (default), or average to let single cases get worse')

export function withBaselineFlags(command: Command): Command {
  return (
    command
      .option('-u, --update-baseline', 'record the results as the baseline')
      // Vitest's name for it.
      .addOption(new Option('--update').hideHelp().implies({ updateBaseline: true }))
      .option('--baseline <file>', 'compare with this baseline or JSON report')
      .option('--no-baseline', 'ignore the baseline')
      .addOption(gateFlag())
  )
}

export function withRunFlags(command: Command): Command {
  return withExecutionFlags(withSelectionFlags(command))
    .addOption(
      new Option('--sync-baseline', 'record only new and edited cases, and drop removed ones').conflicts(
        'updateBaseline',
      ),
    )
    .option(
      '--against <ref>',
      'run that commit beside the new code, and fail only on what the change made worse',
    )
    .option('--shard <i/n>', 'run one part of the cases; join the parts with "evals merge"')
    .option('-w, --watch', 'rerun what a saved file affects')
    .option('--resume [run]', 'finish a stored run: only what is missing or errored')
    .addOption(new Option('--failed', "rerun the last run's failures").conflicts('resume'))
    .addOption(setting('--bail [count]', 'stop after this many failures').preset('1'))
}

/** How evaluators run, whether the outputs are new or stored. */
export function withExecutionFlags(command: Command): Command {
  return withCallFlags(withBaselineFlags(withReporterFlags(command))).addOption(
    setting('--threshold <rate>', 'the least pass rate, from 0 to 1'),
  )
}

export function withCallFlags(command: Command): Command {
  return command
    .option('--cache', 'replay recorded model calls, and record the rest')
    .option('--no-cache', 'make every model call live')
    .addOption(
      new Option('--replay', 'replay every model call; one with no recording is an error').conflicts('cache'),
    )
    .option('--cache-dir <folder>', 'where recordings are kept (default: .evals/cache)')
    .addOption(setting('--max-cost <dollars>', 'stop once this much has been spent on model calls'))
    .addOption(setting('--concurrency <count>', 'runs in flight at once, or auto (default: 10)'))
    .addOption(setting('--timeout <time>', 'for each task and evaluator (default: 60s)'))
    .addOption(setting('--hook-timeout <time>', 'for each hook, and for loading a file'))
    .addOption(setting('--retries <count>', 'further attempts after an error'))
}
