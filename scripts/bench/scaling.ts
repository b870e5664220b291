// How the cost grows: with the evaluations in a file, and when a large run is gated.
import { writeFileSync } from 'node:fs'
import path from 'node:path'
import { median, timeProcess } from './measure'
import { SOURCES } from './workloads'

const [FEW, MANY] = [500, 5000]
const TARGET_TIMES = 10
const GATED_CASES = 100_000
const TARGET_MEBIBYTES = 400

/** `folder` is a project whose one eval file is `echo-0.eval.ts`. */
export function measureScaling(
  { folder, bin, rounds }: { folder: string; bin: string; rounds: number },
  row: (...cells: string[]) => void,
): void {
  const write = (source: string): void => writeFileSync(path.join(folder, 'echo-0.eval.ts'), source)
  const medianOf = (field: 'cpuSeconds' | 'mebibytes', proof: RegExp, exitCode = 0): number =>
    median(Array.from({ length: rounds }, () => timeProcess(folder, [bin, 'run'], proof, exitCode)[field]))
  const judged = (isMet: boolean): string => (isMet ? 'met' : 'missed')
  console.log()
  row('Workload', 'Result', 'Target')
  row('---', '---', '---')

  const [few = NaN, many = NaN] = [FEW, MANY].map((count) => {
    const source = SOURCES.evals({ title: '', files: 1, cases: 2 }, 0)
    write(source.replace("evaluate('echo 0'", `for (let n = 0; n < ${count}; n++) evaluate('echo ' + n`))
    return medianOf('cpuSeconds', new RegExp(`Evaluations +${count.toLocaleString('en')} passed`))
  })
  row(
    `${MANY.toLocaleString('en')} evaluations in one file, against ${FEW}`,
    `${(many / few).toFixed(1)} times the CPU (${many.toFixed(2)} s, ${few.toFixed(2)} s)`,
    `≤ ${TARGET_TIMES} times: ${judged(many / few <= TARGET_TIMES)}`,
  )

  const source = SOURCES.evals({ title: '', files: 1, cases: GATED_CASES }, 0)
  write(source)
  timeProcess(folder, [bin, 'run', '-u'], /Wrote evals.baseline.json/)
  write(source.replace('return input', "return input.endsWith('0') ? '' : input"))
  const peak = medianOf('mebibytes', /Baseline .* regressed/, 1)
  row(
    `A gated run of ${GATED_CASES.toLocaleString('en')} cases, of which a tenth regressed`,
    `${peak.toFixed(0)} MiB`,
    `≤ ${TARGET_MEBIBYTES} MiB: ${judged(peak <= TARGET_MEBIBYTES)}`,
  )
}
