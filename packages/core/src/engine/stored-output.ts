import type { GoldenRecord } from '../goldens/types'
import type { Case } from '../model/dataset'
import { UsageError } from '../usage-error'
import { cloneValue } from '../values/clone'
import { withoutEmpty } from '../values/records'
import type { Observation } from './observation'

// An evaluation with no task judges what its goldens hold.

export function checkStoredOutput({ golden }: Case, subject: string): void {
  if (typeof golden?.actualOutput === 'string' || golden?.turns?.some(({ role }) => role === 'assistant'))
    return
  const lack = !golden
    ? 'is not a golden'
    : golden.scenario
      ? 'has no assistant turn'
      : 'has no "actualOutput"'
  throw new UsageError(
    'NO_OUTPUT',
    `${subject} ${lack}, so there is nothing to judge. Add a task${golden ? ', or store an output' : ''}.`,
  )
}

export function storedOutput(stored: GoldenRecord): { output: unknown; observation: Observation } {
  const golden = cloneValue(stored)
  const { actualOutput, turns, inputTokenCount, outputTokenCount, tokenCost } = golden
  const metrics = withoutEmpty({
    input_tokens: inputTokenCount,
    output_tokens: outputTokenCount,
    cost: tokenCost,
  })
  const chunks = turns?.flatMap((turn) => turn.retrievalContext ?? [])
  const toolCalls = golden.toolsCalled ?? turns?.flatMap((turn) => turn.toolsCalled ?? [])
  return {
    output: turns ?? actualOutput,
    observation: {
      durationMs: 0,
      metrics,
      attributes: {},
      toolCalls,
      retrieval: chunks?.length ? chunks : undefined,
    },
  }
}
