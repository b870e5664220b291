export interface WireToolCall {
  id?: string
  name: string
  inputParameters?: Record<string, unknown>
  output?: unknown
  failed?: boolean
}

export interface Message {
  role: 'system' | 'user' | 'assistant' | 'tool'
  /** Media is a placeholder, such as `[image]`. */
  text?: string
  toolCalls?: WireToolCall[]
  toolCallId?: string
  toolName?: string
  failed?: boolean
}

/** Where a message is: an index into a trial's calls, and one into all the messages of that call's request. */
export interface Place {
  call: number
  from: number
}

export interface StoredMessage extends Message {
  /** Before `text` come the first `length` UTF-16 units of that message's text. */
  continues?: Place & { length: number }
}

/** Cached tokens are part of the input, and reasoning of the output. What is unknown is left out. */
export interface WireUsage {
  inputTokens?: number
  outputTokens?: number
  cacheReadTokens?: number
  cacheWriteTokens?: number
  reasoningTokens?: number
  /** In US dollars. */
  cost?: number
}

/** One request of a task to a model. Times are milliseconds, and `startMs` counts from 1970. */
export interface ModelCallRecord extends WireUsage {
  url: string
  model?: string
  startMs: number
  durationMs: number
  /** Absent if no reply came. */
  status?: number
  replayed?: true
  /** The request's. What it repeats of an earlier one is a reference to that: see `unpackCalls`. */
  messages: (StoredMessage | (Place & { count: number }))[]
  reply: Message[]
}
