import { isDeepStrictEqual } from 'node:util'
import { parseIfJson } from '../../base/values/json'
import { withoutEmpty } from '../../base/values/records'
import type { Message, TimedToolCall, WireCall, WireToolCall } from './types'

/** Some SDKs get structured output by offering a tool that they never run. */
const STRUCTURED_OUTPUT = /^(?:json|final_result(?:_\w+)?|extract(?:-\d+)?)$/

interface Asked {
  call: WireToolCall
  by: WireCall
  isAnswered: boolean
}

interface Answer {
  result: Message
  /** The call as the same messages tell it, if they do. */
  call?: WireToolCall
  /** The model has said nothing since. */
  isNew: boolean
}

/** Each result with the call that it answers: by id, or else the first of its name in the turn before. */
function answersIn(messages: readonly Message[]): Answer[] {
  const lastTurn = messages.findLastIndex(({ role }) => role === 'assistant')
  let open: WireToolCall[] = []
  return messages.flatMap((result, index) => {
    const { role, toolCalls = [], toolCallId, toolName } = result
    if (role === 'assistant') open = [...(messages[index - 1]?.role === role ? open : []), ...toolCalls]
    if (role !== 'tool') return []
    const call = open.find(({ id, name }) =>
      id && toolCallId ? id === toolCallId : name === (toolName ?? name),
    )
    open = open.filter((each) => each !== call)
    return { result, call, isNew: index > lastTurn }
  })
}

type Match = (asked: WireToolCall, answer: Answer) => boolean

const isNamesake: Match = ({ id, name }, { call, result }) =>
  !(id && result.toolCallId) && name === (call?.name ?? result.toolName)

/** From the surest to the least sure. */
const MATCHES: readonly Match[] = [
  ({ id, name }, { call, result }) => !!id && id === result.toolCallId && name === (call?.name ?? name),
  (asked, answer) =>
    isNamesake(asked, answer) &&
    isDeepStrictEqual(asked.inputParameters ?? {}, answer.call?.inputParameters ?? {}),
  // A client may fill in default arguments before it sends the call back.
  (asked, answer) => isNamesake(asked, answer) && answer.isNew,
]

function settle(waiting: readonly Asked[], messages: readonly Message[]): void {
  const answers = answersIn(messages)
  for (const matches of MATCHES) {
    // From the end, since history may hold an earlier call that looks the same.
    for (const asked of waiting.filter(({ isAnswered }) => !isAnswered).reverse()) {
      const index = answers.findLastIndex((answer) => matches(asked.call, answer))
      const result = index < 0 ? undefined : answers.splice(index, 1)[0]?.result
      if (!result) continue
      asked.call = {
        ...asked.call,
        ...withoutEmpty({ output: parseIfJson(result.text), failed: result.failed }),
      }
      asked.isAnswered = true
    }
  }
}

function isReal({ call, by, isAnswered }: Asked): boolean {
  // A reply that broke off is asked for again.
  return isAnswered || (by.isWhole && call.name !== by.forcedTool && !STRUCTURED_OUTPUT.test(call.name))
}

/** What the replies asked for, in order, each with the result that a later request holds. */
export function toolCallsOfCalls(calls: readonly WireCall[]): TimedToolCall[] {
  const all: Asked[] = []
  const waiting = (): Asked[] => all.filter(({ isAnswered }) => !isAnswered)
  for (const by of calls) {
    // A request that is sent again holds no answer to what its first reply asked.
    settle(
      waiting().filter((asked) => !isDeepStrictEqual(asked.by.messages, by.messages)),
      by.messages,
    )
    for (const call of by.reply.flatMap(({ toolCalls = [] }) => toolCalls))
      all.push({ call, by, isAnswered: 'output' in call || !!call.failed })
    // A tool that the provider runs has its result in a reply.
    settle(waiting(), by.reply)
  }
  return all.filter(isReal).map(({ call, by }) => withoutEmpty({ ...call, atMs: by.atMs }))
}
