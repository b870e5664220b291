import { coverageOf, JUDGES, LEAST_COVERAGE, RATES, type Setting } from './corrected-rate'

const DRAWS = 10_000
const [labels = 50, unlabelled = 1000] = process.argv.slice(2).map(Number)

console.log(
  `Coverage and mean width of the 95% interval, with ${labels} labels and ${unlabelled} other outputs\n`,
)
console.log(`| Judge | ${RATES.join(' | ')} |\n|---|${'---|'.repeat(RATES.length)}`)
let seed = 0
for (const judge of Object.keys(JUDGES) as Setting['judge'][]) {
  const cells = RATES.map((rate) => {
    const { coverage, width } = coverageOf({ rate, judge, labels, unlabelled }, DRAWS, ++seed)
    if (coverage < LEAST_COVERAGE) process.exitCode = 1
    return `${(coverage * 100).toFixed(1)}%, ${width.toFixed(2)}`
  })
  console.log(`| ${judge} | ${cells.join(' | ')} |`)
}
