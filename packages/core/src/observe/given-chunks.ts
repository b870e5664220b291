import { UsageError } from '../base/usage-error'
import { isRecord } from '../base/values/json'
import { preview } from '../base/values/preview'
import { withoutEmpty } from '../base/values/records'
import { checkValue, rule } from '../model/option-rules'
import { idOf, type Chunk } from '../model/records/chunk'

/** Text, or an object with an id or text. Its other fields are left out. */
export type GivenChunk =
  | string
  | {
      id?: string | number | bigint | null | undefined
      text?: string | null | undefined
      score?: number | null | undefined
    }

const LIST = rule('an array of strings, or of { id, text, score }', Array.isArray)

export function readChunks(given: readonly GivenChunk[]): Chunk[] {
  checkValue('The chunks of recordRetrieval()', given, LIST)
  return Array.from(given, (each: unknown, index) => {
    const chunk = chunkOf(each)
    if (chunk) return chunk
    throw new UsageError(
      'BAD_OPTION',
      `Chunk ${index + 1} of recordRetrieval() is ${preview(each)}. Give a string, or an object with an "id" (a string or a number), "text" or both, and perhaps a finite "score".`,
    )
  })
}

function chunkOf(given: unknown): Chunk | undefined {
  if (typeof given === 'string') return { text: given }
  if (!isRecord(given)) return undefined
  const { id, text, score } = given
  const fits =
    (id ?? text) != null &&
    (id == null || idOf(id) !== undefined) &&
    (text == null || typeof text === 'string') &&
    (score == null || Number.isFinite(score))
  return fits ? (withoutEmpty({ id: idOf(id), text, score }) as Chunk) : undefined
}
