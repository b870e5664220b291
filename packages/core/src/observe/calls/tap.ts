import { hasStreamEnded } from '../wire'

/**
 * A copy of the response that hands on each chunk as it arrives, and calls `onEnd` just before its
 * reader sees the end: with the bytes so far, and whether the stream came to its end.
 * `chunks` fills as they arrive.
 */
export function tap(
  response: Response,
  onEnd: (bytes: Buffer, hasEnded: boolean) => void,
  chunks: Uint8Array[],
): Response {
  const source = response.body?.getReader() as ReadableStreamDefaultReader<Uint8Array> | undefined
  if (!source) {
    onEnd(Buffer.alloc(0), true)
    return response
  }
  let isOver = false
  function end(hasEnded: boolean): void {
    if (!isOver) onEnd(Buffer.concat(chunks), hasEnded)
    isOver = true
  }
  /** An SDK may hang up as soon as it has seen the last event. */
  const endEarly = (): void =>
    end(hasStreamEnded(Buffer.concat(chunks), response.headers.get('content-type') ?? ''))

  async function pump(controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> {
    try {
      for (let next = await source?.read(); next && !next.done && !isOver; next = await source?.read()) {
        chunks.push(Uint8Array.from(next.value))
        controller.enqueue(next.value)
      }
      if (isOver) return
      end(true)
      controller.close()
    } catch (error) {
      if ((error as Error | undefined)?.name === 'AbortError') endEarly()
      end(false)
      controller.error(error)
    }
  }
  const body = new ReadableStream<Uint8Array>({
    start: (controller) => void pump(controller),
    cancel(reason) {
      endEarly()
      return source.cancel(reason)
    },
  })
  return new Response(body, response)
}
