import { isUtf8 } from 'node:buffer'
import type { Readable } from 'node:stream'
import { types } from 'node:util'
import { UsageError } from '../base/usage-error'
import { isRecord } from '../base/values/json'
import { drained } from '../observe/drain'
import { tapIteration, tapIterator, tapReadable } from './taps/iterables'
import type { Listener, Tap } from './taps/tap'
import { tapWebStream } from './taps/web-stream'

/** A result that the caller reads bit by bit. */
export interface Stream {
  /** Absent if there is nothing to read. */
  listen?: (tap: Tap) => void
  /** What is needed of a chunk. It tells the listener of a chunk that ends the stream badly. */
  keep?: (chunk: unknown, listener: Listener) => unknown[]
  /** Some streams end as if all went well when they are aborted. */
  wasAborted?: () => boolean
  /** Its output, as a task's would be in an eval. It may throw or reject. */
  outputOf: (kept: unknown[]) => unknown
}

const isWebStream = (value: unknown): value is ReadableStream<unknown> =>
  isRecord(value) && typeof value.getReader === 'function' && typeof value.pipeTo === 'function'

export function streamOf(result: unknown): Stream | undefined {
  if (typeof result !== 'object' || result === null) return undefined
  if (Object.prototype.toString.call(result) === '[object Response]') return ofResponse(result as Response)
  // Whichever way a result of the AI SDK is read, it comes from here. Its public promises would start the reading.
  const { baseStream } = result as { baseStream?: unknown }
  if ('fullStream' in result && isWebStream(baseStream)) return ofAiSdk(baseStream, 'object' in result)
  if (!(Symbol.asyncIterator in result)) return undefined
  const { statusCode, controller } = result as { statusCode?: number; controller?: Partial<AbortController> }
  return {
    listen: (tap) => listen(result, tap),
    wasAborted: () => !!controller?.signal?.aborted,
    outputOf: (kept) => replay(asText(kept), statusCode),
  }
}

function listen(source: object, tap: Tap): void {
  if (isWebStream(source)) tapWebStream(source, tap)
  else if ('readableFlowing' in source) tapReadable(source as Readable, tap)
  else if ('next' in source) tapIterator(source, tap)
  else tapIteration(source, tap)
}

function replay(chunks: unknown[], statusCode: number | undefined): unknown {
  if ((statusCode ?? 200) === 200) refuseEmpty(chunks)
  return drained({ statusCode, [Symbol.asyncIterator]: () => chunks.values() })
}

/** The AI SDK's text streams end empty when the model fails, and no judge finds fault with nothing. */
function refuseEmpty(content: string | unknown[]): void {
  if (content.length === 0) throw new UsageError('EMPTY', "The stream was empty. The app's logs may say why.")
}

/** A check for a word would find nothing in a list of bytes. */
function asText(kept: unknown[]): unknown[] {
  if (kept.length === 0 || !kept.every(types.isUint8Array)) return kept
  const bytes = Buffer.concat(kept)
  return [isUtf8(bytes) ? bytes.toString() : bytes]
}

function ofResponse({ body, status, ok }: Response): Stream {
  return {
    listen: body ? (tap) => listen(body, tap) : undefined,
    outputOf(kept): unknown {
      const text = Buffer.concat(kept.map((chunk) => Buffer.from(chunk as Uint8Array))).toString()
      if (body && ok) refuseEmpty(text)
      return drained({ [Symbol.toStringTag]: 'Response', status, ok, text: () => text })
    },
  }
}

function ofAiSdk(parts: ReadableStream<unknown>, givesObject: boolean): Stream {
  return {
    listen: (tap) => tapWebStream(parts, tap),
    keep(chunk, listener): unknown[] {
      const { part = chunk } = chunk as { part?: unknown }
      const { type, text, textDelta, error } = part as Record<string, unknown>
      if (type === 'error') listener.fail(error)
      if (type === 'abort') listener.cancel()
      return type === 'text-delta' ? [text ?? textDelta] : []
    },
    outputOf: (kept): unknown => (givesObject ? JSON.parse(kept.join('')) : kept.join('')),
  }
}
