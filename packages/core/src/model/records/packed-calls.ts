import type { Message, ModelCallRecord, Place, StoredMessage } from './model-call'

// An agent sends its whole history with every request. A trial stores each part of it once.

type WholeCall = Omit<ModelCallRecord, 'messages'> & { messages: Message[] }

/** A shorter start is not worth a reference. */
const LEAST_CONTINUED = 500
/** How many of the latest long texts a new one is compared with. */
const MAX_CANDIDATES = 8
/** A continued text begins on a line of its own, if that costs no more than this. */
const MAX_OVERLAP = 200

/** Replaces what a request repeats of any earlier one: runs of messages, and the start of a prompt that grows. */
export function packCalls(calls: readonly WholeCall[]): ModelCallRecord[] {
  const keys = calls.map(({ messages }) => messages.map((message) => JSON.stringify(message)))
  const lastSeen = new Map<string, Place>()
  const longTexts: (Place & { text: string })[] = []
  return calls.map((record, call) => {
    const own = keys[call] as string[]
    const messages: ModelCallRecord['messages'] = []
    record.messages.forEach((message, from) => {
      const key = own[from] as string
      const [last, seen] = [messages.at(-1), lastSeen.get(key)]
      if (last && 'count' in last && keys[last.call]?.[last.from + last.count] === key) last.count++
      else if (seen) messages.push({ ...seen, count: 1 })
      else {
        const { text = '' } = message
        const earlier = longTexts.filter((each) => each.call < call).slice(-MAX_CANDIDATES)
        messages.push(withoutStart(message, earlier))
        if (text.length >= LEAST_CONTINUED) longTexts.push({ call, from, text })
      }
    })
    // Of equal messages the first, since a run that starts there is the longest.
    for (let from = own.length - 1; from >= 0; from--) lastSeen.set(own[from] as string, { call, from })
    return { ...record, messages }
  })
}

function withoutStart(message: Message, earlier: readonly (Place & { text: string })[]): StoredMessage {
  const { text = '' } = message
  let continues: StoredMessage['continues']
  for (const { text: other, ...place } of earlier) {
    const length = sharedStart(text, other)
    if (length >= (continues?.length ?? LEAST_CONTINUED)) continues = { ...place, length }
  }
  return continues ? { ...message, text: text.slice(continues.length), continues } : message
}

function sharedStart(text: string, other: string): number {
  if (text.startsWith(other)) return other.length
  let length = 0
  while (text[length] === other[length]) length++
  const line = text.slice(0, length).lastIndexOf('\n') + 1
  if (length - line <= MAX_OVERLAP) return line
  return /\p{Surrogate}$/u.test(text.slice(length - 2, length)) ? length - 1 : length
}

/** Each request with all its messages. A repeated message is the same object each time. */
export function unpackCalls(calls: readonly ModelCallRecord[]): WholeCall[] {
  const whole: WholeCall[] = []
  for (const record of calls) {
    const messages = record.messages.flatMap((item): Message | Message[] => {
      if ('count' in item) return whole[item.call]?.messages.slice(item.from, item.from + item.count) ?? []
      const { continues, ...message } = item
      if (!continues) return item
      const start = whole[continues.call]?.messages[continues.from]?.text?.slice(0, continues.length) ?? ''
      return { ...message, text: start + (message.text ?? '') }
    })
    whole.push({ ...record, messages })
  }
  return whole
}
