import type { TrialResult } from '@evals/core'
import { unpackCalls } from '@evals/core/portable'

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
  /** The most times that one request has had each message. A tool may well give the same answer twice. */
  const mostSent = new Map<StepMessage, number>()
  const named = (message: StepMessage): StepMessage => ({
    ...message,
    toolName: message.toolName ?? toolNames.get(message.toolCallId),
  })
  return unpackCalls(calls).map(({ messages }, index) => {
    const call = calls[index] as Call
    const sent = new Map<StepMessage, number>()
    const fresh = messages.filter((message, at) => {
      const times = (sent.get(message) ?? 0) + 1
      sent.set(message, times)
      // The last is what the reply answers.
      if (at === messages.length - 1) return true
      if (times <= (mostSent.get(message) ?? 0)) return false
      return message.role !== 'assistant' || !replies.has(gistOf(message))
    })
    const step = {
      call,
      request: messages.map(named),
      fresh: fresh.map((message) => named(addedPart(message, call))),
    }
    for (const [message, times] of sent) mostSent.set(message, Math.max(times, mostSent.get(message) ?? 0))
    for (const message of call.reply) {
      replies.add(gistOf(message))
      for (const { id, name } of message.toolCalls ?? []) if (id) toolNames.set(id, name)
    }
    return step
  })
}

function addedPart(message: StepMessage, { messages: stored }: Call): StepMessage {
  const { text = '' } = message
  for (const item of stored)
    if ('continues' in item && item.text && text.slice(item.continues?.length) === item.text)
      return { ...message, text: item.text, isContinued: true }
  return message
}
