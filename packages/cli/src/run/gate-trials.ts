import {
  addTo,
  isOfOldCode,
  lacksRecording,
  measureReruns,
  settlerFor,
  type Ask,
  type CaseReport,
  type EvaluationFacts,
  type MeasuredCase,
  type MeasuredEvaluation,
  type Measurements,
  type OldCode,
  type Purpose,
  type RunEvent,
  type Scheduler,
  type Trial,
  type TrialRequest,
  type TrialResult,
} from '@evals/core'
import type { OldSide } from '../against/old-side'
import { BASELINE_TRIALS } from '../baseline/use'
import type { Job } from './collect'
import type { Dispatcher } from './dispatcher'

/** More than a suspect's re-runs, and than an evaluation's looks. */
const [MAX_RERUNS, MAX_LOOKS] = [200, 10]

export interface Runner {
  jobs: readonly Job[]
  scheduler: Scheduler
  dispatcher: Pick<Dispatcher, 'runBatch'>
  old: { side: OldSide; code: OldCode } | undefined
  calls: { cache: boolean; replay: boolean }
  onAsk(event: Extract<RunEvent, { type: 'asking' }>): void
  onResult(event: Extract<RunEvent, { type: 'rerun' }>): void
}

interface Done {
  evaluation: number
  testCase: MeasuredCase
  result: TrialResult
}

/**
 * A trial's number is part of its recordings' keys. Each purpose has numbers of its own, past those of
 * a baseline, so that no recording answers twice. The old code has the new code's, so that equal calls are shared.
 */
function trialNumber(purpose: Purpose, index: number, runs: number): number {
  const first = Math.max(runs, BASELINE_TRIALS)
  if (purpose === 'confirm') return first + index
  if (purpose === 'look') return first + MAX_RERUNS + index
  if (purpose === 'old') return index < runs ? index : trialNumber('look', index - runs, runs)
  return first + MAX_RERUNS + MAX_LOOKS * runs + index
}

/** Runs the trials that the gate asks for. `current` is what was measured of `facts`. */
export class GateTrials {
  readonly #places = new Map<MeasuredCase, { evaluation: number; position: number }>()
  readonly #settlers = new Map<number, (result: TrialResult) => TrialResult>()
  readonly #next = new Map<MeasuredCase, Partial<Record<Purpose, number>>>()

  constructor(
    readonly current: Measurements,
    readonly facts: readonly EvaluationFacts[],
    readonly runner: Runner,
  ) {}

  readonly ask: Ask = async (requests, why) => {
    const { calls } = this.runner
    this.runner.onAsk({ type: 'asking', why, trials: requests.length })
    // A replay that lacks a look goes without, so a look's results count only once all are in.
    const mayLack = calls.replay && requests.every(({ purpose }) => purpose === 'look')
    const done: Done[] = []
    this.#findPlaces(requests)
    const run = (ofOld: boolean): Promise<unknown> =>
      this.#run(
        requests.filter((each) => isOfOldCode(each) === ofOld),
        (each) => (done.push(each), mayLack || this.#tell(each)),
      )
    // One after the other, the two sides cannot both record the same call.
    await (calls.cache ? run(false).then(() => run(true)) : Promise.all([run(false), run(true)]))
    if (done.length < requests.length) return false
    if (mayLack && done.some(({ result }) => result.errors.some(lacksRecording))) return false
    if (mayLack) for (const each of done) this.#tell(each)

    const byEvaluation = new Map<number, Done[]>()
    for (const each of done.sort((a, b) => a.result.trial - b.result.trial))
      addTo(byEvaluation, each.evaluation, each)
    for (const [index, own] of byEvaluation) {
      const { cases, booleanChecks } = this.facts[index] as EvaluationFacts
      const settle = this.#settlers.get(index) ?? settlerFor(cases, booleanChecks)
      this.#settlers.set(index, settle)
      measureReruns(
        this.current.evaluations[index] as MeasuredEvaluation,
        own.map(({ testCase, result }) => ({
          testCase,
          result: isOfOldCode(result) ? result : settle(result),
        })),
      )
    }
    return true
  }

  #tell({ evaluation, testCase, result }: Done): void {
    this.runner.onResult({ type: 'rerun', evaluation, caseId: testCase.id, run: result })
  }

  #run(requests: readonly TrialRequest[], onDone: (done: Done) => void): Promise<unknown> {
    const { scheduler, old } = this.runner
    const byEvaluation = new Map<number, TrialRequest[]>()
    for (const request of requests) addTo(byEvaluation, this.#placeOf(request.testCase).evaluation, request)
    const pending = Array.from(byEvaluation, ([evaluation, own]) => {
      const owner = this.runner.jobs[evaluation] as Job
      const measured = this.current.evaluations[evaluation] as MeasuredEvaluation
      const side = own.some(isOfOldCode) ? old : undefined
      const job = side?.side.jobOf(side.code.find(measured)?.formerly ?? measured) ?? owner
      const asked = new Map(
        own.map((request): [Trial, TrialRequest] => {
          const { id, formerId = id } =
            side?.code.counterparts(measured).get(request.testCase) ?? request.testCase
          return [{ caseId: formerId, trial: this.#numberFor(request) }, request]
        }),
      )
      const dispatcher = side?.side.dispatcher ?? this.runner.dispatcher
      return scheduler.run({
        owner,
        trials: [...asked.keys()],
        runBatch: (batch) =>
          dispatcher.runBatch(job, batch, (trial, result) => {
            const { testCase, purpose } = asked.get(trial) as TrialRequest
            if (purpose !== 'confirm') result.purpose = purpose
            onDone({ evaluation, testCase, result })
          }),
      })
    })
    return Promise.all(pending)
  }

  /** The lowest that is free. A resumed run has used some. */
  #numberFor({ testCase, purpose }: TrialRequest): number {
    const { evaluation, position } = this.#placeOf(testCase)
    const { reruns = [], oldRuns = [] } = this.facts[evaluation]?.cases[position] as CaseReport
    const used = [...reruns, ...oldRuns].filter((each) => (each.purpose ?? 'confirm') === purpose)
    const next = this.#next.get(testCase) ?? {}
    this.#next.set(testCase, next)
    for (let index = next[purpose] ?? 0; ; index++) {
      const number = trialNumber(purpose, index, testCase.runs)
      next[purpose] = index + 1
      if (!used.some(({ trial }) => trial === number)) return number
    }
  }

  /** Only of the cases that are asked for, which in a large run are few. */
  #findPlaces(requests: readonly TrialRequest[]): void {
    const wanted = new Set(requests.map(({ testCase }) => testCase).filter((each) => !this.#places.has(each)))
    if (wanted.size === 0) return
    this.current.evaluations.forEach(({ cases }, evaluation) =>
      cases.forEach((each, position) => wanted.has(each) && this.#places.set(each, { evaluation, position })),
    )
  }

  #placeOf(testCase: MeasuredCase): { evaluation: number; position: number } {
    return this.#places.get(testCase) as { evaluation: number; position: number }
  }
}
