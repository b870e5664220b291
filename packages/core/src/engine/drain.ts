import { isThenable } from './step'

/**
 * Reads a streamed output to its end, as part of the task: unread, it would do no work and take no time.
 * Text chunks are joined; others become a list.
 */
export function drained(output: unknown): unknown {
  if (isThenable(output)) return output.then(drained)
  if (typeof output !== 'object' || output === null) return output
  if (Object.prototype.toString.call(output) === '[object Response]') return (output as Response).text()
  return Symbol.asyncIterator in output ? collect(output as AsyncIterable<unknown>) : output
}

async function collect(stream: AsyncIterable<unknown>): Promise<unknown> {
  const chunks: unknown[] = []
  for await (const chunk of stream) chunks.push(chunk)
  return chunks.every((chunk) => typeof chunk === 'string') ? chunks.join('') : chunks
}
