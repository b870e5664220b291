import { rules } from '@evals/core'
import type { Command } from 'commander'
import { setting, withProjectFlags } from './flags'
import type { LabelsFlags } from './labels'
import type { Act } from './program'

export function addLabelsCommands(program: Command, act: Act): void {
  const group = program.command('labels').description("check a judge against people's labels")
  const ofRun = (usage: string): Command =>
    withProjectFlags(group.command(usage))
      .option('--run <run>', 'a stored run (default: the latest)')
      .option('--evaluation <name>', 'only this evaluation')

  ofRun('export <file>')
    .description('write the outputs that need a label to a spreadsheet, in random order')
    .addOption(setting('--sample <n>', 'only this many for each evaluation', rules.positiveCount))
    .option('--force', 'replace the file')
    .action(
      act(async (file: string, flags: LabelsFlags) => (await import('./labels')).exportCommand(file, flags)),
    )
  withProjectFlags(group.command('import <file>'))
    .description("store a spreadsheet's labels")
    .option('--by <name>', "who gave them (default: git's user.name)")
    .action(
      act(async (file: string, flags: LabelsFlags) => (await import('./labels')).importCommand(file, flags)),
    )
  ofRun('report')
    .description('show where judges disagree with people, and the pass rate that people would give')
    .option('--json', 'print JSON')
    .action(act(async (flags: LabelsFlags) => (await import('./labels')).reportCommand(flags)))
}
