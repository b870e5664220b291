import { claimName } from '../base/values/names'
import { setOwn } from '../base/values/records'
import type { Evaluator } from '../model/evaluator'
import { toErrorRecord } from '../model/records/error-record'
import type { Result, TrialResult } from '../model/records/trial-result'
import { DEFAULT_TIMEOUT_MS } from '../model/settings'
import type { RunContext } from '../observe/context'
import type { Observation } from '../observe/observation'
import { holdPatches } from '../observe/patches'
import { Interrupted, Step, type Awaitable } from '../observe/step'
import { withSignal } from '../observe/with-signal'
import { evaluatorContexts, type SharedContext, type Subject } from './evaluator-context'
import { refusingMasked } from './masked-fields'
import { readResults, type NamedResult } from './read-results'

interface ScoreOptions {
  subject?: Subject
  /** They run on this subject alone, and their results come first. */
  caseEvaluators?: readonly Evaluator[]
  /** May amend what the evaluators get. */
  prepare?: (shared: SharedContext) => Promise<SharedContext>
  /** Runs one evaluator. It gives an error as a rejected promise. Default: once, with the usual time limit. */
  attempt?: (evaluator: string, code: (step: Step) => unknown) => unknown
  /** Hears which evaluator gave each result. `label` is the same on every case. */
  onResult?: (name: string, evaluator: Evaluator, label: string) => void
  /** The fields of a stored observation that are not as the task gave them. */
  masked?: TrialResult['masked']
}

/** An evaluator that throws is an entry of `errors`, and the others still count. */
export type Scores = Pick<
  TrialResult,
  'assertions' | 'scores' | 'labels' | 'errors' | 'silent' | 'caseEvaluators'
>

const FIELDS = { boolean: 'assertions', number: 'scores', string: 'labels' } as const

/** What one evaluator gave. */
type Outcome = { results: NamedResult[] } | { error: unknown }

interface Attempt {
  evaluator: Evaluator
  name: string
  label: string
  outcome: Awaitable<Outcome>
}

/** Runs the evaluators side by side on an observation, and gives their results in the order of the list. */
export function score(
  observation: Observation,
  evaluators: readonly Evaluator[],
  context: RunContext,
  options: ScoreOptions = {},
): Awaitable<Scores> {
  const newContext = evaluatorContexts(observation, options.subject ?? {})
  if (!options.prepare) return scoreOn(newContext, evaluators, context, options)
  return options
    .prepare(newContext())
    .then((prepared) => scoreOn(() => Object.assign({}, prepared), evaluators, context, options))
}

function scoreOn(
  newContext: () => SharedContext,
  evaluators: readonly Evaluator[],
  context: RunContext,
  { subject, caseEvaluators: own, attempt = attemptOnce(context), onResult, masked }: ScoreOptions,
): Awaitable<Scores> {
  const scores: Scores = { assertions: {}, scores: {}, labels: {}, errors: [] }
  const all = own?.length ? [...own, ...evaluators] : evaluators
  const labels = own?.length ? steadyLabels(own, evaluators) : undefined
  if (labels) scores.caseEvaluators = labels.slice(0, own?.length)

  // Names are given out first, so that one evaluator's error or silence does not rename another's result.
  const taken = new Set<string>()
  const attempts = all.map((evaluator, index): Attempt => {
    const name = claimName(nameOf(evaluator), taken)
    const returned = attempt(name, (step) =>
      evaluator(refusingMasked(withSignal(newContext(), step), masked, step)),
    )
    return {
      evaluator,
      name,
      label: labels?.[index] ?? name,
      outcome: outcomeOf(returned, subject?.name ?? ''),
    }
  })

  function gather(outcomes: readonly Outcome[]): Scores {
    let interruption: Interrupted | undefined
    for (let index = 0; index < attempts.length; index++) {
      const { evaluator, name, label } = attempts[index] as Attempt
      const outcome = outcomes[index] as Outcome
      if ('error' in outcome) {
        if (outcome.error instanceof Interrupted) interruption = outcome.error
        else scores.errors.push({ ...toErrorRecord(outcome.error, 'evaluator', context), evaluator: name })
        continue
      }
      const isSilent = outcome.results.every(({ values }) => values.length === 0)
      if (isSilent) (scores.silent ??= []).push(label)
      for (const result of outcome.results) {
        const isOwnName = result.name === undefined || result.name === name
        const resultName = isOwnName ? name : claimName(result.name ?? name, taken)
        if (!isSilent && result.values.length === 0)
          (scores.silent ??= []).push(isOwnName ? label : resultName)
        store(scores, resultName, result, evaluator)
        onResult?.(resultName, evaluator, label)
      }
    }
    // Part of the results would read as the whole. With an error among them, they cannot.
    if (interruption && scores.errors.length === 0) throw interruption
    return scores
  }

  const outcomes = attempts.map(({ outcome }) => outcome)
  return outcomes.every(isReady)
    ? gather(outcomes)
    : Promise.all(outcomes.map((each) => Promise.resolve(each))).then(gather)
}

const isReady = (outcome: Awaitable<Outcome>): outcome is Outcome => !(outcome instanceof Promise)

function outcomeOf(returned: unknown, caseName: string): Awaitable<Outcome> {
  if (returned instanceof Promise)
    return returned.then(
      (value) => outcomeOf(value, caseName),
      (error: unknown) => ({ error }),
    )
  try {
    return { results: readResults(returned, caseName) }
  } catch (error) {
    return { error }
  }
}

function attemptOnce(context: RunContext): NonNullable<ScoreOptions['attempt']> {
  return (_, code) => {
    const release = holdPatches()
    return new Step({ phase: 'evaluator', timeoutMs: DEFAULT_TIMEOUT_MS, supervisor: {}, context })
      .run(code)
      .finally(release)
  }
}

const nameOf = (evaluator: Evaluator): string => evaluator.name || 'evaluator'

/** Names under which a shared evaluator is the same on every case, whatever evaluators the case adds. */
export function steadyLabels(own: readonly Evaluator[], shared: readonly Evaluator[]): string[] {
  const taken = new Set<string>()
  const ofShared = shared.map((evaluator) => claimName(nameOf(evaluator), taken))
  return [...own.map((evaluator) => claimName(nameOf(evaluator), taken)), ...ofShared]
}

function store(
  scores: Scores,
  name: string,
  { values, reason, returned }: NamedResult,
  evaluator: Evaluator,
): void {
  for (const value of values) {
    const result: Result<typeof value> = { value }
    if (reason !== undefined) result.reason = reason
    if (returned) result.returned = returned
    if (evaluator.version !== undefined) result.version = String(evaluator.version)
    if (evaluator.tolerance !== undefined) result.tolerance = evaluator.tolerance
    // A passed assertion is the good outcome, whichever direction its evaluator's score has.
    if (evaluator.direction === 'lower' && typeof value === 'number') result.direction = 'lower'
    setOwn<Result<typeof value>>(scores[FIELDS[typeof value as keyof typeof FIELDS]], name, result)
  }
}
