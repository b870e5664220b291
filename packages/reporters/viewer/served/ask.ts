export const STOPPED = 'The viewer has stopped. Start it again with: npx evals view'

/** The server was reached, and said why it has no answer. */
export class Refusal extends Error {}

export function ask<Answer>(route: string, query: object = {}): Promise<Answer> {
  const given = Object.entries(query).flatMap(([key, value]) =>
    value === undefined ? [] : [[key, String(value)]],
  )
  return request(`${route}?${new URLSearchParams(given).toString()}`)
}

/** Asks the server to store something. The token is fetched each time, since a restart changes it. */
export async function send<Reply>(route: string, body: object): Promise<Reply> {
  const headers = { 'content-type': 'application/json', 'x-evals-token': await ask<string>('token') }
  return request(route, { method: 'POST', headers, body: JSON.stringify(body) })
}

async function request<Answer>(path: string, init?: RequestInit): Promise<Answer> {
  const response = await fetch(`/api/${path}`, init).catch(() => undefined)
  const text = await response?.text().catch(() => undefined)
  if (!response || text === undefined) throw new Error(STOPPED)
  if (!response.ok) throw new Refusal(text)
  return JSON.parse(text) as Answer
}
