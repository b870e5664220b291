import { realPath } from '@evals/core'
import { findProject } from '../config/project'
import { exitCodeOf } from '../exit'
import { chooseReporters } from '../output/choose-reporters'
import { projectInputs } from '../output/inputs'
import { Outputs } from '../output/outputs'
import { compareRuns } from '../store/compare-runs'
import { keepHeapSmall } from '../store/small-heap'
import { openSides } from '../store/sides'
import type { Flags } from './flags'
import { settingsOf } from './read-flags'

export async function diffCommand(
  beforeName: string,
  afterName: string,
  flags: Flags & { json?: boolean },
): Promise<number> {
  keepHeapSmall()
  const project = findProject(flags)
  const [before, after] = await openSides(project.root, beforeName, afterName)
  const settings = settingsOf(flags)
  const named = [...(settings.reporters ?? []), ...(flags.json ? ['diff'] : [])]
  // The JSON of a diff is the diff, except where it takes the place of the first report and must serve as one.
  const replacesBefore = (spec: string): boolean => {
    const file = spec === 'json' ? settings.outputFile : spec.slice('json='.length)
    return !!file && realPath(file) === realPath(before.file)
  }
  const reporters = named.map((spec) =>
    /^json(?:=|$)/.test(spec) && !replacesBefore(spec) ? spec.replace('json', 'diff') : spec,
  )
  const config = {
    ...settings,
    reporters: reporters.length > 0 ? reporters : undefined,
    table: { all: flags.all, includeDurations: false, includeFailures: !!after.report },
  }
  const cwd = process.cwd()
  const inputs = projectInputs(project, {})
  inputs.files.push([before.file, 'an input of the diff'], [after.file, 'an input of the diff'])
  const chosen = await chooseReporters(config, { root: cwd, cwd, flags: config })
  const outputs = new Outputs(chosen, cwd, { ...inputs, replaceable: before.file })
  try {
    outputs.start()
    const report = compareRuns(before, after, flags.gate)
    return exitCodeOf(report.status, await outputs.finish(report, before.report))
  } finally {
    outputs.close()
  }
}
