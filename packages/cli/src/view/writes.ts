import { randomBytes, timingSafeEqual } from 'node:crypto'
import type { IncomingMessage } from 'node:http'
import { tryParseJson, UsageError } from '@evals/core'
import type * as z from 'zod'

const MAX_BYTES = 1024 * 1024

/** Another site's page can send a request here but cannot read an answer, so it cannot learn this. */
export const WRITE_TOKEN = randomBytes(24).toString('hex')

/** Whether a request that would change something comes from this server's own page. */
export function isFromOwnPage({ headers }: IncomingMessage): boolean {
  const [given, wanted] = [Buffer.from(String(headers['x-evals-token'])), Buffer.from(WRITE_TOKEN)]
  return (
    headers.origin === `http://${headers.host}` &&
    given.length === wanted.length &&
    timingSafeEqual(given, wanted)
  )
}

export async function readBody<Body>(request: IncomingMessage, schema: z.ZodType<Body>): Promise<Body> {
  const chunks: Buffer[] = []
  let size = 0
  // The rest is read and dropped, since a browser shows no answer to a request that it could not finish.
  for await (const chunk of request as AsyncIterable<Buffer>)
    if ((size += chunk.length) <= MAX_BYTES) chunks.push(chunk)
  if (size > MAX_BYTES)
    throw new UsageError('TOO_LARGE', 'This is over 1 MiB, and was not saved. Shorten it.')
  const { data, error } = schema.safeParse(tryParseJson(Buffer.concat(chunks).toString()))
  if (!error) return data
  const [issue] = error.issues
  throw new UsageError(
    'BAD_REQUEST',
    `The request is wrong at "${issue?.path.join('.')}": ${issue?.message}.`,
  )
}
