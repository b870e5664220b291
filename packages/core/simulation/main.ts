import { ROWS, SENSITIVITY_ROWS, type Row } from './scenarios'
import { simulate } from './simulate'

/** Only the rows whose name matches, and how many runs to make of each. */
const [pattern = '', runs = '2000'] = process.argv.slice(2)
const [wanted, RUNS] = [new RegExp(pattern), Number(runs)]
const POWER = 0.8
/** How far the stated drop may be from the true one. */
const LEEWAY = 0.2

const percent = (share: number): string => `${(share * 100).toFixed(1)}%`

function print(
  { name, cases, evaluations = 1, firstCases = cases }: Row,
  cells: string[],
  isMet: boolean,
): void {
  const size = cases * (evaluations - 1) + firstCases
  console.log(`| ${[name, size, ...cells].join(' | ')} |${isMet ? '' : ' MISSED'}`)
  if (!isMet) process.exitCode = 1
}

console.log('| Change | Cases | Red | Drift listed | Trials a case | Required |\n|---|---|---|---|---|---|')
for (const [index, row] of ROWS.entries()) {
  if (!wanted.test(row.name)) continue
  // A row with no re-runs is cheap, so it can be measured more exactly.
  const { red, drift, trialsPerCase } = await simulate(row, row.noReruns ? RUNS * 5 : RUNS, index + 1)
  const { atMost = 1, atLeast = 0, maxTrials = Infinity } = row
  const required = [
    atMost < 1 && `≤ ${percent(atMost)}`,
    atLeast > 0 && `≥ ${percent(atLeast)}`,
    maxTrials < Infinity && `≤ ${maxTrials} trials`,
  ]
  print(
    row,
    [percent(red), percent(drift), trialsPerCase.toFixed(2), required.filter(Boolean).join('; ')],
    red <= atMost && red >= atLeast && trialsPerCase <= maxTrials + 1e-9,
  )
}

// The true drop is within a fifth of the stated one if a fifth less is caught too seldom, and a fifth more often enough.
console.log(
  '\n| Suite | Cases | Stated drop | Caught at a sixth less | At the drop | At a fifth more |\n|---|---|---|---|---|---|',
)
for (const [index, row] of SENSITIVITY_ROWS.entries()) {
  if (!wanted.test(`Stated drop, ${row.name}`)) continue
  const { stated } = await simulate(row, RUNS / 10, index + 1)
  const caught: number[] = []
  for (const scale of [1 / (1 + LEEWAY), 1, 1 + LEEWAY])
    caught.push((await simulate({ ...row, change: row.times(1 - stated * scale) }, RUNS / 4, index + 1)).red)
  const [less = 1, , more = 0] = caught
  print(row, [stated, ...caught].map(percent), less <= POWER && more >= POWER)
}
