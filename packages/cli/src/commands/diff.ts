import path from 'node:path'
import { toReport, UsageError, type RunFacts } from '@evals/core'
import { baselineAsReport } from '@evals/core/formats'
import { readBaseline, type Baseline } from '../baseline/baseline-file'
import { Comparer } from '../baseline/comparing'
import { exitCodeOf } from '../exit'
import { chooseReporters } from '../output/choose-reporters'
import { Outputs } from '../output/outputs'
import { settingsOf, type Flags } from './flags'

export async function diffCommand(
  beforeFile: string,
  afterFile: string,
  flags: Flags & { json?: boolean },
): Promise<number> {
  const read = (file: string): Baseline =>
    readBaseline({ file: path.resolve(file), label: file, flags: ['--baseline', file] })
  const [before, after] = [read(beforeFile), read(afterFile)]
  if (after.report?.status === 'interrupted') {
    throw new UsageError(
      'INTERRUPTED',
      `${afterFile} is of an interrupted run, so much may be unchecked. Finish that run first.`,
    )
  }
  const facts: RunFacts = after.report
    ? { ...after.report, interrupted: false }
    : baselineAsReport(after.measurements)
  const judged = new Comparer(before, { mode: flags.gate }).judge(facts)
  if (
    judged.gate?.missing.length === 0 &&
    judged.evaluations.every(({ comparison }) => !comparison?.checks.length && !comparison?.findings.length)
  ) {
    throw new UsageError(
      'NOTHING_SHARED',
      `${beforeFile} and ${afterFile} have no case and check in common, so there is nothing to compare.`,
    )
  }
  // Neither file is this project's baseline, so there is no command that accepts the change.
  const report = toReport({
    ...judged,
    interrupted: false,
    gate: judged.gate && { ...judged.gate, acceptWith: undefined },
  })

  const settings = settingsOf(flags)
  const named = [...(settings.reporters ?? []), ...(flags.json ? ['diff'] : [])]
  // The JSON of a diff is the diff.
  const reporters = named.length > 0 ? named.map((spec) => spec.replace(/^json(?==|$)/, 'diff')) : undefined
  const config = {
    ...settings,
    reporters,
    table: { all: flags.all, includeDurations: false, includeFailures: !!after.report },
  }
  const cwd = process.cwd()
  const outputs = new Outputs(await chooseReporters(config, { root: cwd, cwd, flags: config }), cwd)
  return exitCodeOf(report.status, await outputs.finish(report, before.report))
}
