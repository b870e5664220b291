import { addTo } from '../../base/values/records'
import type { CheckKind } from '../../model/records/comparison'
import type { EvaluationRef } from '../../model/records/report'
import { isOnThisMachine } from '../../observe/servers'
import {
  byEvaluation,
  CHECKED,
  evaluationKey,
  rerunsOf,
  type MeasuredCase,
  type MeasuredEvaluation,
  type Measurements,
  type Series,
} from './measurements'
import { pairCases } from './pairing'

/** What `--against` found at the other commit. Its cases have no values: the gate asks for those. */
export class OldCode {
  readonly #evaluations: Map<string, MeasuredEvaluation>
  readonly #counterparts = new WeakMap<MeasuredEvaluation, Map<MeasuredCase, MeasuredCase>>()

  constructor(
    /** Under today's names, as `followRenames` gives it. */
    readonly suite: Measurements,
    /** The servers that are known to run none of the project's code. */
    readonly services: readonly string[] = [],
  ) {
    this.#evaluations = byEvaluation(suite.evaluations)
  }

  find(evaluation: EvaluationRef): MeasuredEvaluation | undefined {
    return this.#evaluations.get(evaluationKey(evaluation))
  }

  /** For each of the run's cases that the old code has too, that case. */
  counterparts(evaluation: MeasuredEvaluation): ReadonlyMap<MeasuredCase, MeasuredCase> {
    let found = this.#counterparts.get(evaluation)
    if (!found) {
      const { pairs } = pairCases(this.find(evaluation)?.cases ?? [], evaluation.cases)
      found = new Map(pairs.flatMap(({ before, after }) => (before ? [[after, before] as const] : [])))
      this.#counterparts.set(evaluation, found)
    }
    return found
  }

  /** The servers that both sides called on one case. If the app is on one, both ran the same code. */
  sharedServers({ cases, callsModel }: MeasuredEvaluation): string[] {
    const shared = new Set<string>()
    for (const { servers, oldServers = [] } of cases)
      for (const server of oldServers) if (servers?.has(server)) shared.add(server)
    // An agent's tools are its tools on a case that needs no model, too.
    const mayRunApp = (server: string): boolean => !callsModel || isOnThisMachine(server)
    return [...shared].filter((server) => mayRunApp(server) && !this.services.includes(server)).sort()
  }

  /** The old code's trials of the whole evaluation, in the form of a baseline. A case on which all errored is left out. */
  recordOf(evaluation: MeasuredEvaluation): MeasuredCase[] {
    return Array.from(this.counterparts(evaluation)).flatMap(([testCase, { fingerprint, formerId }]) => {
      const trials = rerunsOf(testCase, 'old').filter((each) => !!each)
      if (trials.length === 0) return []
      const byKey = new Map<string, number[]>()
      for (const trial of trials) for (const [key, value] of trial) addTo(byKey, key, value)
      const unchecked = byKey.get(CHECKED)?.filter((value) => value === 0).length
      byKey.delete(CHECKED)
      const checks = new Map<string, Series>()
      for (const [key, values] of byKey)
        checks.set(key, { ...(testCase.checks.get(key) ?? traitsOf(key)), values })
      return { id: testCase.id, fingerprint, formerId, runs: trials.length, unchecked, checks }
    })
  }
}

/** The cases on which each of its trials did. */
export function erroredInOld({ cases }: MeasuredEvaluation): MeasuredCase[] {
  return cases.filter((each) => rerunsOf(each, 'old').length > 0 && !rerunsOf(each, 'old').some(Boolean))
}

function traitsOf(key: string): Pick<Series, 'kind' | 'name'> {
  const colon = key.indexOf(':')
  return { kind: key.slice(0, colon) as CheckKind, name: key.slice(colon + 1) }
}
