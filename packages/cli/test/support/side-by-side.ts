import { createProject } from './project'

/** An evaluation's table begins a section, as does its verdict. The totals come last. */
const SECTION = /^(?= *Evaluation Summary: |[A-Z]+ \S+ › |Evaluations )/m

/** One run of many eval files, of one evaluation each. Gives, by key, its report and what was printed about it. */
export async function runSideBySide(
  sources: Record<string, string>,
  options?: Parameters<typeof createProject>[1],
) {
  const keys = Object.keys(sources)
  const nameOf = (key: string) => `e${keys.indexOf(key)}`
  const files = keys.map((key) => [
    `${nameOf(key)}.eval.ts`,
    sources[key].replace(/evaluate\('\w+'/, `evaluate('${nameOf(key)}'`),
  ])
  await using project = await createProject(Object.fromEntries(files), options)
  const { report, stdout } = await project.run()
  return (key: string) => ({
    evaluation: report.evaluations.find(({ name }) => name === nameOf(key)),
    printed: stdout
      .split(SECTION)
      .filter((section) => new RegExp(`^.*[:›] ${nameOf(key)}\\s`).test(section))
      .join(''),
  })
}
