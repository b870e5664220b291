import type { Transform } from 'node:stream'
import { messageHeaders, type HeaderPair } from './headers'

/** A reply as it comes from the network. */
interface RawReply {
  status: number
  statusText?: string
  headers: HeaderPair[]
  chunks: AsyncIterable<Buffer>
  cancel(): void
}

/** The client's end of a request that was taken over. */
export interface ReplySink {
  start(status: number, statusText: string, headers: HeaderPair[]): void
  /** Settles when the client wants more. */
  write(chunk: Buffer): Promise<unknown> | undefined
  end(): void
  fail(error: Error): void
}

type CreateDecoder = (firstChunk: Buffer) => Transform

const WITHOUT_BODY = [204, 205, 304]

export function toResponse(reply: RawReply): Response {
  const { status, statusText } = reply
  const headers = messageHeaders(reply.headers)
  const codings = (headers.get('content-encoding') ?? '').toLowerCase().match(/[^\s,]+/g) ?? []
  const decoders = codings.filter((coding) => coding !== 'identity').map(decoderFor)
  let { chunks } = reply
  headers.delete('content-length')
  if (decoders.every((decoder) => decoder !== undefined)) {
    headers.delete('content-encoding')
    chunks = decoders.reduceRight(decode, chunks)
  }

  const iterator = chunks[Symbol.asyncIterator]()
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const next = await iterator.next()
      if (next.done) controller.close()
      else controller.enqueue(next.value)
    },
    cancel: () => reply.cancel(),
  })
  try {
    // An unused stream still pulls once, which reads an empty body to its end and frees the connection.
    return new Response(WITHOUT_BODY.includes(status) ? null : body, { status, statusText, headers })
  } catch (error) {
    reply.cancel()
    throw error
  }
}

function decoderFor(coding: string): CreateDecoder | undefined {
  const zlib = process.getBuiltinModule('node:zlib')
  if (coding === 'gzip' || coding === 'x-gzip') return () => zlib.createGunzip()
  if (coding === 'br') return () => zlib.createBrotliDecompress()
  // Some servers leave out the zlib header, whose low four bits are 8.
  if (coding === 'deflate')
    return (first) => ((first[0] ?? 0) % 16 === 8 ? zlib.createInflate() : zlib.createInflateRaw())
  const { createZstdDecompress } = zlib as { createZstdDecompress?: () => Transform }
  return coding === 'zstd' && createZstdDecompress ? () => createZstdDecompress() : undefined
}

async function* decode(source: AsyncIterable<Buffer>, createDecoder: CreateDecoder): AsyncIterable<Buffer> {
  const iterator = source[Symbol.asyncIterator]()
  const first = await iterator.next()
  if (first.done) return
  const decoder = createDecoder(first.value)
  decoder.write(first.value)
  process
    .getBuiltinModule('node:stream')
    .pipeline({ [Symbol.asyncIterator]: () => iterator }, decoder, () => {})
  yield* decoder
}

/** Streams the answer to the client at the client's pace, and cancels it if the client gives up. Never rejects. */
export async function deliver(
  answer: Promise<Response>,
  sink: ReplySink,
  signal: AbortSignal,
): Promise<void> {
  let reader: ReadableStreamDefaultReader<Uint8Array> | undefined
  const cancel = (): void => void reader?.cancel(signal.reason).catch(() => {})
  signal.addEventListener('abort', cancel)
  try {
    const response = await answer
    reader = response.body?.getReader()
    signal.throwIfAborted()
    sink.start(response.status, response.statusText, [...messageHeaders(response.headers)])
    while (reader) {
      const { done, value } = await reader.read()
      if (done || signal.aborted) break
      if (value.length) await sink.write(Buffer.from(value.buffer, value.byteOffset, value.byteLength))
    }
    if (!signal.aborted) sink.end()
  } catch (error) {
    cancel()
    if (!signal.aborted) sink.fail(error instanceof Error ? error : new Error(String(error)))
  } finally {
    signal.removeEventListener('abort', cancel)
  }
}

/** Calls `cancel` if the client gives up, until the returned function is called. */
export function onAbort(signal: AbortSignal, cancel: () => void): () => void {
  signal.addEventListener('abort', cancel)
  return () => signal.removeEventListener('abort', cancel)
}

export async function readAll(chunks: AsyncIterable<unknown> | Iterable<unknown>): Promise<Buffer> {
  const parts: Buffer[] = []
  for await (const chunk of chunks) parts.push(toBuffer(chunk))
  return Buffer.concat(parts)
}

export function toBuffer(chunk: unknown): Buffer {
  if (ArrayBuffer.isView(chunk)) return Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength)
  return typeof chunk === 'string' ? Buffer.from(chunk) : Buffer.from(chunk as ArrayBuffer)
}
