import { randomUUID } from 'node:crypto'
import { UsageError } from '../base/usage-error'
import { cloneValue } from '../base/values/clone'
import { isRecord } from '../base/values/json'
import { preview } from '../base/values/preview'
import { withoutEmpty } from '../base/values/records'
import type { GoldenRecord, Turn } from '../model/golden'
import type { JudgeModel } from '../model/judge-model'
import { drained } from '../observe/drain'
import { mergeObservations, type Observation } from '../observe/observation'
import type { Step } from '../observe/step'
import { usableModel } from '../score/judges/define-judge'
import type { LoadedCase, LoadedEvaluation } from './plan'
import type { TrialSteps } from './trial-steps'

const DEFAULT_MAX_TURNS = 10

interface Opening {
  /** History that the app did not write. */
  seed: Turn[]
  /** User turns that are sent as they are. */
  script: Turn[]
  /** Plays the user once the script has run out. Without one, the conversation ends there. */
  model?: JudgeModel
}

/** Throws if the conversation would need a model that is not set. */
export function openingOf(
  { turns: given }: GoldenRecord,
  { evaluation, context }: LoadedEvaluation,
  name: string,
): Opening {
  const turns = given ?? []
  const { simulator = context.judge } = evaluation.options
  const seedLength = turns.findLastIndex(({ role }) => role === 'assistant') + 1
  const [seed, script] =
    simulator === false
      ? [[], turns.filter(({ role }) => role === 'user')]
      : [turns.slice(0, seedLength), turns.slice(seedLength)]
  if (script.length > 1 || (script.length === 1 && !simulator)) return { seed, script }
  if (simulator === false)
    throw new UsageError('NO_TURNS', `${name} has no user turn to replay. Add one, or drop simulator: false.`)
  return { seed, script, model: usableModel(simulator, `The simulated user of ${name}`) }
}

export interface Conversing {
  steps: TrialSteps
  testCase: LoadedCase
  callTask: (input: unknown, more: { turns: Turn[]; threadId: string }, step: Step) => unknown
  /** Hears of the conversation so far, so that an error does not take it along. */
  onProgress: (observation: Observation) => void
}

/** Talks to the task turn by turn, and gives all the turns as the output. The task is always called at least once. */
export async function converse({ steps, testCase, callTask, onProgress }: Conversing): Promise<Observation> {
  const { input: scenario, expected: outcome, info } = testCase
  const golden = testCase.golden as GoldenRecord
  const { seed, script, model } = openingOf(golden, steps.loaded, info.name)
  const { maxTurns = DEFAULT_MAX_TURNS } = steps.loaded.evaluation.options
  const [turns, threadId] = [cloneValue(seed), randomUUID()]
  const observations: Observation[] = []
  const soFar = (): Observation => ({
    ...mergeObservations(observations, steps.loaded.context.prices),
    output: turns,
    seededTurns: seed.length || undefined,
  })

  async function send(turn: Turn): Promise<void> {
    const index = observations.length
    turns.push(turn)
    const { output, retrieval, toolCalls } = await steps.task(
      async (step) =>
        replyOf(await drained(callTask(turn.content, { turns: cloneValue(turns), threadId }, step), step)),
      (observation) => {
        observations[index] = observation
        onProgress(soFar())
      },
    )
    turns.push({
      role: 'assistant',
      content: output as string,
      ...withoutEmpty({ retrievalContext: retrieval, toolsCalled: toolCalls?.length ? toolCalls : null }),
    })
    onProgress(soFar())
  }

  for (const turn of script) await send(cloneValue(turn))
  if (!model) return soFar()
  const { hasReached, nextUserMessage } = await import('../score/judges/conversation/simulated-user')
  while (observations.length < maxTurns) {
    const asking = (step: Step): Parameters<typeof hasReached>[2] => ({
      model,
      media: info.media,
      signal: step.signal,
    })
    const mayEnd = observations.length > 0 && outcome !== undefined
    if (mayEnd && (await steps.simulator((step) => hasReached(outcome, turns, asking(step))))) break
    const content = await steps.simulator((step) =>
      nextUserMessage(
        scenario,
        golden.persona?.characteristics ?? golden.userDescription ?? undefined,
        turns,
        asking(step),
      ),
    )
    await send({ role: 'user', content })
  }
  return soFar()
}

function replyOf(returned: unknown): string {
  const content = isRecord(returned) ? returned.content : returned
  if (typeof content === 'string') return content
  throw new UsageError(
    'BAD_REPLY',
    `In a conversation the task must return its reply as text or as { content }, but it returned ${preview(returned)}.`,
  )
}
