import { isRecord } from '../base/values/json'
import { preview } from '../base/values/preview'
import { wasAccepted } from './calls/observed-call'
import { isThenable, type Step } from './step'

/** It has the fields that SDKs' errors have, so that it is retried as theirs are. */
class HttpError extends Error {
  override readonly name = 'HttpError'

  constructor(
    readonly status: number,
    readonly headers: unknown,
    readonly responseBody: string,
  ) {
    super(
      `The task returned a response with status ${status}: ${preview(responseBody, 500)}\n` +
        'To judge such a reply, return its status and body yourself.',
    )
    // Our own frames would say nothing about the cause.
    this.stack = undefined
  }
}

/** A failure that the stream did not throw. */
class StreamError extends Error {
  override readonly name = 'StreamError'

  constructor(message: string) {
    super(`${message}\nTo judge such a stream, read it in the task and return its text.`)
    this.stack = undefined
  }
}

/** How the AI SDK tells a browser of an error, in a response with status 200. */
const ERROR_EVENT = /^data: \{"type":"error","errorText":"(.*)"\}$/m

/**
 * Reads a streamed output to its end, as part of the task: unread, it would do no work and take no time.
 * Text chunks are joined; others become a list. A reply that reports a failure is an error, not an answer.
 */
export function drained(output: unknown, step?: Step): unknown {
  if (isThenable(output)) return output.then((value) => drained(value, step))
  if (typeof output !== 'object' || output === null) return output
  if (Object.prototype.toString.call(output) === '[object Response]')
    return readResponse(output as Response, step)
  return Symbol.asyncIterator in output ? collect(output as AsyncIterable<unknown>, step) : output
}

/** The AI SDK's text streams only log a missing key or a refused call, and end empty. That is no answer. */
function refuseSilence(step: Step | undefined): void {
  const call = step?.modelCalls?.at(-1)
  if (!step || (call && wasAccepted(call))) return
  const why = call
    ? `its last model call ${call.status ? `got status ${call.status}` : 'got no reply'}`
    : 'it called no model'
  throw new StreamError(`The task's stream was empty, and ${why}. Its logs may say why.`)
}

async function readResponse(response: Response, step: Step | undefined): Promise<string> {
  const text = await response.text()
  if (!response.ok) throw new HttpError(response.status, response.headers, text)
  const [, reported] = ERROR_EVENT.exec(text) ?? []
  if (reported !== undefined) throw new StreamError(`The task's stream reported an error: ${reported}`)
  if (text === '' && response.body) refuseSilence(step)
  return text
}

/** A reply of `node:http` is a stream with a status. */
async function collect(
  stream: AsyncIterable<unknown> & { statusCode?: number; headers?: unknown },
  step: Step | undefined,
): Promise<unknown> {
  const chunks: unknown[] = []
  for await (const chunk of stream) {
    // The AI SDK's streams yield their errors, and end as if all went well.
    if (isRecord(chunk) && chunk.type === 'error') {
      if (chunk.error instanceof Error) throw chunk.error
      if (typeof chunk.errorText === 'string')
        throw new StreamError(`The task's stream reported an error: ${chunk.errorText}`)
    }
    chunks.push(chunk)
  }
  const { statusCode = 200, headers } = stream
  if (statusCode >= 300) throw new HttpError(statusCode, headers, chunks.join(''))
  if (chunks.length === 0 && statusCode !== 204) refuseSilence(step)
  return chunks.every((chunk) => typeof chunk === 'string') ? chunks.join('') : chunks
}
