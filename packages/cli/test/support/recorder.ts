import { createProject, type Files } from './project'
import { shared } from './shared-run'

const BASELINE = 'evals.baseline.json'

/**
 * Records the baselines of many projects in one run, with a folder for each.
 * Call `willRecord` outside the tests. In a test, its result gives the files with their baseline.
 */
export function createRecorder() {
  const all: Files = {}
  let count = 0
  const record = shared(async () => {
    await using project = await createProject({
      ...all,
      'evals.config.js': 'export default { maxWorkers: 1 }',
    })
    const { exitCode, output } = await project.cli(['run', '-u'])
    if (exitCode !== 0) throw new Error(output)
    return JSON.parse(project.read(BASELINE))
  })

  return function willRecord(files: Files) {
    const folder = `project-${++count}/`
    for (const [name, content] of Object.entries(files)) all[folder + name] = content
    return async (): Promise<Files> => {
      const baseline = await record()
      const evaluations = baseline.evaluations
        .filter(({ file }) => file.startsWith(folder))
        .map((evaluation) => ({ ...evaluation, file: evaluation.file.slice(folder.length) }))
      if (evaluations.length === 0) throw new Error('willRecord() was called after the recording.')
      return { ...files, [BASELINE]: JSON.stringify({ ...baseline, evaluations }) }
    }
  }
}
