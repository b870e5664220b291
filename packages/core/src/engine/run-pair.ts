import { decodeValue } from '../base/values/decode'
import { canonicalText } from '../base/values/identity'
import type { Json } from '../base/values/json'
import { toErrorRecord } from '../model/records/error-record'
import { maskResult } from '../model/records/mask-records'
import type { JudgedPair, Outcome, PairVerdict } from '../model/records/pairwise'
import type { CaseInfo } from '../model/records/report'
import { emptyResult, type Result, type TrialResult } from '../model/records/trial-result'
import { totalUsage } from '../model/records/usage'
import { Interrupted, type Supervisor } from '../observe/step'
import { withSignal } from '../observe/with-signal'
import type { SharedContext } from '../score/evaluator-context'
import type { LoadedEvaluation } from './plan'
import { TrialSteps } from './trial-steps'

// A pair is scheduled, sent and answered as a trial is, and so has the same limits, retries, cache and cost.

/** Two stored outputs for one case, and who is to compare them. */
export interface Pair extends Pick<CaseInfo, 'name' | 'input' | 'expected'> {
  /** The name of one of the evaluation's comparisons. */
  comparison: string
  /** The first variant's, and then the other's. */
  outputs: [Json, Json]
}

/** By order, what each of the judge's answers means for the variant that is compared with the first. */
const MEANINGS: Record<string, Record<string, Outcome>> = {
  given: { first: 'loss', second: 'win', tie: 'tie' },
  swapped: { first: 'win', second: 'loss', tie: 'tie' },
}

/** Asks in both orders, and gives each answer as a label. Gives `undefined` if it was interrupted. */
export async function runPair(
  loaded: LoadedEvaluation,
  { caseId, trial, pair }: { caseId: string; trial: number; pair: Pair },
  supervisor: Supervisor,
): Promise<TrialResult | undefined> {
  const result = emptyResult(trial)
  const { comparison, outputs } = pair
  if (canonicalText(outputs[0]) === canonicalText(outputs[1])) return result
  const steps = new TrialSteps(loaded, result, supervisor, undefined)
  try {
    const judge = loaded.comparisons.get(comparison)
    if (!judge) throw new Error(`The comparison "${comparison}" was gone when its file was loaded again.`)
    for (const order of Object.keys(MEANINGS)) {
      const shown = (order === 'given' ? outputs : outputs.toReversed()).map(decodeValue)
      const context = { ...contextOf(pair), golden: loaded.cases.get(caseId)?.golden, output: shown }
      const answer = await steps.evaluator(comparison, (step) =>
        judge.choose(withSignal({ ...context }, step)),
      )
      result.labels[order] = answer as Result<string>
    }
  } catch (error) {
    if (error instanceof Interrupted) return undefined
    result.errors.push({ ...toErrorRecord(error, 'evaluator', loaded.context), evaluator: comparison })
  }
  steps.account()
  return maskResult(result, loaded.context.secrets)
}

function contextOf({ name, input, expected }: Pair): Omit<SharedContext, 'output'> {
  const unused = {
    metadata: undefined,
    fixture: undefined,
    metrics: {},
    attributes: {},
    spans: [],
    toolCalls: [],
  }
  return { name, input: decodeValue(input), expected: decodeValue(expected), durationMs: 0, ...unused }
}

/** Reads what `runPair` gave, or the error that came in its place. */
export function toJudgedPair(comparison: string, { trial, labels, errors, usage }: TrialResult): JudgedPair {
  const pair = { comparison, trial, usage: totalUsage([usage?.task, usage?.judges]) }
  if (errors[0]) return { ...pair, error: errors[0] }
  const [given, swapped] = Object.entries(MEANINGS).map(([order, meanings]): PairVerdict | undefined => {
    const answer = labels[order]
    return answer && { outcome: meanings[answer.value] as Outcome, reason: answer.reason ?? '' }
  })
  if (!given || !swapped) return { ...pair, outcome: 'tie' }
  const outcome = given.outcome === swapped.outcome ? given.outcome : 'tie'
  return { ...pair, outcome, verdicts: [given, swapped] }
}
