import type { TrialResult } from '@evals/core'

type Call = NonNullable<TrialResult['modelCalls']>[number]

export type StepMessage = Call['reply'][number] & {
  /** Its text is only what was added to that of an earlier request. */
  isContinued?: boolean
}

export interface Step {
  call: Call
  request: StepMessage[]
  /** The part of the request that a reader of the steps before has not seen. */
  fresh: StepMessage[]
}

/** A reply comes back in the next request, not always with the same fields. */
function gistOf({ text = '', toolCalls = [] }: StepMessage): string {
  return JSON.stringify([text, toolCalls.map(({ name, inputParameters }) => [name, inputParameters])])
}

export function stepsOf(calls: readonly Call[]): Step[] {
  const replies = new Set<string>()
  const toolNames = new Map<string | undefined, string>()
  let request: StepMessage[] = []
  return calls.map((call) => {
    const named = call.messages.map((message) => ({
      ...message,
      toolName: message.toolName ?? toolNames.get(message.toolCallId),
    }))
    request = [...request.slice(0, call.repeatedMessages ?? 0), ...named]
    const fresh = named.filter((message) => message.role !== 'assistant' || !replies.has(gistOf(message)))
    for (const message of call.reply) {
      replies.add(gistOf(message))
      for (const { id, name } of message.toolCalls ?? []) if (id) toolNames.set(id, name)
    }
    return { call, request, fresh }
  })
}
