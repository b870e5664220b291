/** One result of a search. It has an id, text, or both. */
export interface Chunk {
  id?: string
  text?: string
  /** The retriever's own. It does not change the order. */
  score?: number
}

/** Chunks as they are kept, with no text twice. */
export interface Retrieved {
  /** The text of the chunks that the task retrieved, if each has some. */
  retrieval?: string[]
  /** What `retrieval` does not say of them, in the same order. Absent if that is nothing. */
  chunks?: Chunk[]
}

export function toRetrieved(chunks: Chunk[] | undefined): Retrieved {
  if (!chunks) return {}
  const retrieval = chunks.flatMap(({ text }) => text ?? [])
  if (retrieval.length < chunks.length) return { chunks }
  const saysMore = chunks.some(({ id, score }) => (id ?? score) !== undefined)
  return saysMore ? { retrieval, chunks: chunks.map(({ text, ...rest }) => rest) } : { retrieval }
}

export function chunksIn({ retrieval, chunks }: Retrieved): Chunk[] | undefined {
  return retrieval?.map((text, index) => ({ ...chunks?.[index], text })) ?? chunks
}

/** Ids are compared as text, since a database gives 7 where a file gives "7". `undefined` if it is no id. */
export function idOf(value: unknown): string | undefined {
  if (typeof value === 'string') return value.trim() === '' ? undefined : value
  return typeof value === 'bigint' || Number.isFinite(value) ? String(value) : undefined
}
