import { readdirSync } from 'node:fs'
import { parse } from 'csv-parse/sync'
import { stringify } from 'csv-stringify/sync'
import { PRELUDE } from './project'

// Tests label by a rule, not by a person: an output is good unless it says "bad".

/** One output in four is bad, and the judge misses a third of those. */
export const answersEval = (count: number, options = '') => `${PRELUDE}
const judge = ({ input, output }) => ({ value: !output.includes('bad') || input % 3 === 0, reason: 'The judge has spoken' })
evaluate('answers', {
  dataset: dataset('questions', { cases: Array.from({ length: ${count} }, (_, n) => ({ name: 'n' + n, input: n })) }),
  task: (n) => (n % 4 ? 'good ' : 'bad ') + n,
  evaluators: [judge],
  threshold: 0.5,
  ...{ ${options} },
})`

export const labelFor = (output: string) => (output.includes('bad') ? 'fail' : 'pass')

/** Fills in an exported spreadsheet, and gives its rows. */
export function fillIn(project, file: string, answer = (row): object => ({ label: labelFor(row.output) })) {
  const rows = parse<Record<string, string>>(project.read(file), { bom: true, columns: true }).map((row) => ({
    ...row,
    ...answer(row),
  }))
  project.write({ [file]: stringify(rows, { header: true, bom: true, record_delimiter: '\r\n' }) })
  return rows as Record<string, string>[]
}

/** Every label file's content. */
export function storedLabels(project) {
  const names = project.exists('evals.labels')
    ? readdirSync(project.at('evals.labels'), { recursive: true, encoding: 'utf8' })
    : []
  return names
    .filter((name) => name.endsWith('.json'))
    .map((name) => JSON.parse(project.read(`evals.labels/${name}`)))
}
