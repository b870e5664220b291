import path from 'node:path'
import { mergeShards, toReport, UsageError, type Report, type RunFacts } from '@evals/core'
import { readStored } from '@evals/core/formats'
import { locateBaseline } from '../baseline/location'
import { sampleIsNoBaseline, useBaseline, type BaselineUse } from '../baseline/use'
import type { RunSettings } from '../config/config'
import { findProject, type LocatedProject } from '../config/project'
import { expandPattern } from '../discovery/find-files'
import { exitCodeOf } from '../exit'
import { withLabels } from '../labels/with-labels'
import { chooseReporters } from '../output/choose-reporters'
import { projectInputs } from '../output/inputs'
import { Outputs } from '../output/outputs'
import { analyseIn } from '../run/analyse'
import { openSession, readConfig } from '../run/session'
import type { Flags } from './flags'
import { settingsOf } from './read-flags'

export async function mergeCommand(patterns: string[], flags: Flags): Promise<number> {
  const files = patterns.flatMap((pattern) => expandPattern(pattern))
  const project = findProject(flags)
  const { root } = project
  const settings = settingsOf(flags)
  const config = await readConfig(project, settings)
  const record = flags.updateBaseline ? 'update' : undefined

  const shards = files.map(readShard)
  // The merge judges as the shards did, since their re-runs answer that baseline's questions and no other's.
  const gate = shards.find(({ report }) => report.gate)?.report.gate
  const wasCompared = shards.some(({ report }) =>
    report.evaluations.some(({ baseline }) => baseline === 'compare'),
  )
  const baseline = settings.baseline ?? gate?.baseline ?? (record || wasCompared ? config.baseline : false)

  const inputs = projectInputs(project, { ...config, baseline: baseline || config.baseline })
  for (const file of files) inputs.files.push([path.resolve(file), 'an input of the merge'])
  const replaceable = record ? undefined : locateBaseline(project, { baseline }, settings)?.file
  const reporters = await chooseReporters(config, { root, cwd: process.cwd(), flags: settings })
  const outputs = new Outputs(reporters, root, { ...inputs, replaceable })
  try {
    const facts = mergeShards(shards)
    if (record && facts.sample) throw sampleIsNoBaseline()
    const use = await useBaseline({
      project,
      config: { ...config, baseline, gate: settings.gate ?? gate?.mode },
      flags: settings,
      record,
      filtered: facts.filtered,
    })
    const compared = use.comparer?.baseline
    if (gate && compared && compared.hash !== gate.baselineHash) {
      throw new UsageError(
        'BAD_SHARDS',
        `The shards ran against another baseline than ${compared.label}. Merge on their commit.`,
      )
    }
    use.comparer?.requireCoverage(facts.evaluations)

    const merged = verdictOn(await withAnalyses(facts, project, settings, outputs), use)
    const report = await withLabels(merged, root)
    outputs.start()
    const note = await use.writer?.write(report, 'Run those shards again, then merge again.')
    const reported = await outputs.finish(report, compared?.report)
    outputs.note(note)
    return exitCodeOf(report.status, reported)
  } finally {
    outputs.close()
  }
}

function readShard(file: string): { file: string; report: Report } {
  const { report } = readStored(path.resolve(file), file, 'Run that shard again.')
  if (report) return { file, report }
  throw new UsageError('BAD_SHARDS', `${file} is a baseline. Pass the shards' JSON reports.`)
}

/** Report evaluators need all the cases, and are the only code that a merge runs. */
async function withAnalyses(
  facts: RunFacts,
  project: LocatedProject,
  settings: RunSettings,
  outputs: Outputs,
): Promise<RunFacts> {
  const evaluations = facts.evaluations.map((each) => ({ ...each }))
  const wanted = evaluations.filter(({ hasReportEvaluators, notRun }) => hasReportEvaluators && notRun === 0)
  if (wanted.length === 0) return facts
  const cwd = process.cwd()
  process.chdir(project.root)
  const { pool, config } = await openSession(project, settings)
  pool.sources.subscribe(({ file, hash }) => hash !== null && outputs.protect(file))
  await pool.deal([...new Set(wanted.map(({ file }) => file))], config, async (file, slot) => {
    for (const evaluation of wanted.filter((each) => each.file === file)) {
      const { analyses, errors } = await analyseIn(slot, evaluation, evaluation.cases)
      Object.assign(evaluation, { analyses, errors: [...evaluation.errors, ...errors] })
    }
  })
  pool.close()
  process.chdir(cwd)
  return { ...facts, evaluations }
}

function verdictOn(facts: RunFacts, { comparer, record }: BaselineUse): Report {
  if (comparer) return comparer.verdictOn(facts)
  return toReport({
    ...facts,
    evaluations: facts.evaluations.map((evaluation) => ({ ...evaluation, baseline: record })),
  })
}
