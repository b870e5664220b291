// A start of the CLI is dear and an eval file is cheap, so several tests may read one run, each its own file.
import { ASK } from './model-server'

/** Calls `make` for the first test that asks, and gives the others the same result. */
export function shared<T>(make: () => Promise<T>): () => Promise<T> {
  let made: Promise<T> | undefined
  return () => (made ??= make())
}

/** The evaluation of `<name>.eval.*` in a result of `project.run()`. */
export function evaluationIn({ report, output }, name: string) {
  const evaluation = report?.evaluations.find(({ file }) => file.startsWith(`${name}.eval.`))
  if (!evaluation) throw new Error(`The report has no evaluation of ${name}.eval.*\n${output}`)
  return evaluation
}

export const runsIn = (result, name: string) => evaluationIn(result, name).cases.flatMap(({ runs }) => runs)

export const outputsIn = (result, name: string) => runsIn(result, name).map(({ output }) => output)

/** `ASK`, for a file with a server of its own. */
export const askAt = ({ url }: { url: string }) => ASK.replace('process.env.URL', `'${url}'`)

/** Code that holds its thread, as a busy loop does, but leaves the processor to other tests. */
export const blockFor = (ms: number) => `Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ${ms})`
