import { UsageError } from '../base/usage-error'
import { cloneValue } from '../base/values/clone'
import { withoutEmpty } from '../base/values/records'
import type { Case } from '../model/dataset'
import type { GoldenRecord } from '../model/golden'
import { valueOf } from '../model/golden-values'
import type { Observation } from '../observe/observation'

// An evaluation with no task judges what its goldens or traces hold.

export function checkStoredOutput({ golden, trace }: Case, subject: string): void {
  if (trace) return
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

export function observationOfGolden(stored: GoldenRecord): Observation {
  const golden = cloneValue(stored)
  const { turns, inputTokenCount, outputTokenCount, tokenCost } = golden
  const metrics = withoutEmpty({
    input_tokens: inputTokenCount,
    output_tokens: outputTokenCount,
    cost: tokenCost,
  })
  const chunks = turns?.flatMap((turn) => turn.retrievalContext ?? [])
  const toolCalls = golden.toolsCalled ?? turns?.flatMap((turn) => turn.toolsCalled ?? [])
  return {
    output: turns ?? valueOf(golden, 'actualOutput'),
    durationMs: 0,
    metrics,
    attributes: {},
    toolCalls,
    retrieval: chunks?.length ? chunks : undefined,
    chunks: golden.retrievalContext?.map((text) => ({ text })),
  }
}
