import { tapIteration } from './iterables'
import type { Tap } from './tap'

type Reader = ReadableStreamDefaultReader<unknown>

export function tapWebStream(stream: ReadableStream<unknown>, tap: Tap): void {
  const cancelling = (cancel: (...args: unknown[]) => unknown, ...args: unknown[]): unknown => {
    tap.listener.cancel()
    return cancel(...args)
  }
  // A locked stream refuses, and its reader reads on.
  tap.override(stream, 'cancel', (cancel, ...args) =>
    stream.locked ? cancel(...args) : cancelling(cancel, ...args),
  )
  tap.override(stream, 'getReader', (getReader: (...args: unknown[]) => Reader, ...args) => {
    const reader = getReader(...args)
    tap.override(reader, 'read', (read: (...args: unknown[]) => ReturnType<Reader['read']>, ...given) =>
      tap.read(() => read(...given)),
    )
    tap.override(reader, 'cancel', cancelling)
    return reader
  })
  // A library's own iterator goes through `getReader`, and would be heard twice.
  const isNative = (key: string | symbol): boolean =>
    Reflect.get(stream, key) === Reflect.get(ReadableStream.prototype, key)
  tapIteration(stream, tap, [Symbol.asyncIterator, 'values'].filter(isNative))

  // These read through Node's internals, so they are given a relay that reads through `getReader`.
  tap.override(stream, 'tee', (tee) => (stream.locked ? tee() : relay(stream, givesBytes(stream)).tee()))
  for (const key of ['pipeTo', 'pipeThrough'] as const) {
    tap.override<[unknown, { preventCancel?: boolean }?], unknown>(stream, key, (pipe, to, options) =>
      // The relay would keep a stream that is meant to be read on, or that the pipe refuses.
      stream.locked || options?.preventCancel || !isFree(to)
        ? pipe(to, options)
        : relay(stream, false)[key](to as never, options),
    )
  }
}

function isFree(destination: unknown): boolean {
  const { writable = destination } = Object(destination) as { writable?: unknown }
  return writable instanceof WritableStream && !writable.locked
}

function givesBytes(stream: ReadableStream<unknown>): boolean {
  try {
    new ReadableStreamBYOBReader(stream).releaseLock()
    return true
  } catch {
    return false
  }
}

/** It has no buffer, so the source is read no sooner than it would have been. */
function relay(source: ReadableStream<unknown>, isBytes: boolean): ReadableStream<unknown> {
  const reader = source.getReader()
  let isCancelled = false
  type Controller = ReadableStreamDefaultController<unknown> & Partial<ReadableByteStreamController>
  const relayed = {
    type: isBytes ? 'bytes' : undefined,
    start(controller: Controller): void {
      reader.closed.catch((error: unknown) => controller.error(error))
    },
    async pull(controller: Controller): Promise<void> {
      const { done, value } = await reader.read()
      if (isCancelled) return
      if (!done) return controller.enqueue(value)
      controller.close()
      controller.byobRequest?.respond(0)
      reader.releaseLock()
    },
    cancel(reason: unknown): Promise<void> {
      isCancelled = true
      return reader.cancel(reason).finally(() => reader.releaseLock())
    },
  }
  return new ReadableStream(relayed as never, { highWaterMark: 0 })
}
