export const STOPPED = 'The viewer has stopped. Start it again with: npx evals view'

/** The server was reached, and said why it has no answer. */
export class Refusal extends Error {}

export async function ask<Answer>(route: string, query: object = {}): Promise<Answer> {
  const given = Object.entries(query).flatMap(([key, value]) =>
    value === undefined ? [] : [[key, String(value)]],
  )
  const response = await fetch(`/api/${route}?${new URLSearchParams(given).toString()}`).catch(
    () => undefined,
  )
  const text = await response?.text().catch(() => undefined)
  if (!response || text === undefined) throw new Error(STOPPED)
  if (!response.ok) throw new Refusal(text)
  return JSON.parse(text) as Answer
}
