import type { Readable } from 'node:stream'
import { isRecord } from '../../base/values/json'
import type { Tap } from './tap'

export function tapIterator(iterator: object, tap: Tap): void {
  tap.override(iterator, 'next', (next: (...args: unknown[]) => Promise<IteratorResult<unknown>>, ...args) =>
    tap.read(() => next(...args)),
  )
  for (const key of ['return', 'throw']) {
    tap.override(iterator, key, (stop, ...args) => {
      tap.listener.cancel()
      return stop(...args)
    })
  }
}

/** `keys` name the methods that give an iterator. Only the first iteration is followed. */
export function tapIteration(
  iterable: object,
  tap: Tap,
  keys: (string | symbol)[] = [Symbol.asyncIterator],
): void {
  let isFollowed = false
  for (const key of keys) {
    tap.override(iterable, key, (iterate: (...args: unknown[]) => object, ...args) => {
      const iterator = iterate(...args)
      if (!isFollowed) tapIterator(iterator, tap)
      isFollowed = true
      return iterator
    })
  }
}

/** What a stream is destroyed with when a loop over it is left, or its pipeline's other end closes. */
function isFromReader(error: unknown): boolean {
  return isRecord(error) && (error.name === 'AbortError' || error.code === 'ERR_STREAM_PREMATURE_CLOSE')
}

/** However a Node stream is read, it emits what it hands out. A listener of our own would start it flowing. */
export function tapReadable(stream: Readable, tap: Tap): void {
  const { listener } = tap
  tap.isFlowing = () =>
    !!stream.readableFlowing || (stream.listenerCount('readable') > 0 && stream.readableLength === 0)
  tap.override(stream, '_read', (read, ...args) => listener.within(() => read(...args)))
  tap.override(stream, 'emit', (emit, ...args) => {
    const [event, value] = args
    if (event === 'data') listener.chunk(value)
    else if (event === 'end') listener.end()
    else if (event === 'error' && !isFromReader(value)) listener.fail(value)
    else if (event === 'error' || event === 'close') listener.cancel()
    return emit(...args)
  })
}
