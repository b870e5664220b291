import { ask, Refusal, STOPPED } from '../served/ask'

/** Asks the server to store something. The token is fetched each time, since a restart changes it. */
export async function send<Reply>(route: string, body: object): Promise<Reply> {
  const headers = { 'content-type': 'application/json', 'x-evals-token': await ask<string>('token') }
  const response = await fetch(`/api/${route}`, {
    method: 'POST',
    headers,
    body: JSON.stringify(body),
  }).catch(() => undefined)
  if (!response) throw new Error(STOPPED)
  if (!response.ok) throw new Refusal(await response.text())
  return (await response.json()) as Reply
}
