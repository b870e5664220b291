export interface Workload {
  title: string
  files: number
  cases: number
  sleepMs?: number
  concurrency?: number
  outputBytes?: number
  /** The greatest ratio to the peer that meets the target, and the most memory. */
  ratio?: number
  mebibytes?: number
  /** More arguments for `evals run`. */
  flags?: string[]
}

export const WORKLOADS: Workload[] = [
  { title: '3 cases', files: 1, cases: 3, ratio: 0.6 },
  { title: '10,000 cases', files: 1, cases: 10_000, ratio: 0.75 },
  {
    title: '1,000 cases of 50 ms, concurrency 50',
    files: 1,
    cases: 1000,
    sleepMs: 50,
    concurrency: 50,
    ratio: 0.9,
  },
  { title: '50 files of 20 cases', files: 50, cases: 20, ratio: 0.85 },
  { title: '100,000 cases', files: 1, cases: 100_000, ratio: 1, mebibytes: 300 },
  {
    title: '10,000 cases with 50 KB outputs',
    files: 1,
    cases: 10_000,
    outputBytes: 50_000,
    mebibytes: 400,
    flags: ['--reporter=table', '--reporter=json=report.json'],
  },
]

/** The same cases, task and check for every runner. */
function shared({ cases, sleepMs, outputBytes }: Workload): string {
  const wait = sleepMs ? `await new Promise((resolve) => setTimeout(resolve, ${sleepMs})); ` : ''
  return `const cases = Array.from({ length: ${cases} }, (_, index) => ({ input: 'case ' + index, expected: 'case ' + index }))
const task = async (input: string) => { ${wait}return ${outputBytes ? `input.padEnd(${outputBytes}, ' .')` : 'input'} }
const matches = (output: string, expected: string) => output${outputBytes ? '.slice(0, expected.length)' : ''} === expected
`
}

export type Runner = 'tsx' | 'braintrust' | 'evals'

export const SOURCES: Record<Runner, (workload: Workload, index: number) => string> = {
  tsx: (workload) => `${shared(workload)}
const queue = cases.values()
await Promise.all(Array.from({ length: ${workload.concurrency ?? 10} }, async () => {
  for (const { input, expected } of queue) if (!matches(await task(input), expected)) process.exitCode = 1
}))`,
  braintrust: (workload, index) => `import { Eval } from 'braintrust'
${shared(workload)}
Eval('echo ${index}', {
  data: () => cases,
  task,
  scores: [function exact({ output, expected }) { return Number(matches(output, expected)) }],
  ${workload.concurrency ? `maxConcurrency: ${workload.concurrency},` : ''}
})`,
  evals: (workload, index) => `import { dataset, evaluate } from 'evals-runner'
${shared(workload)}
evaluate('echo ${index}', {
  dataset: dataset('echo', { cases }),
  task,
  evaluators: [function exact({ output, expected }) { return matches(output, expected) }],
  ${workload.concurrency ? `concurrency: ${workload.concurrency},` : ''}
})`,
}
