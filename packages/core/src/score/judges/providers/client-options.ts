import type { JudgeRequest } from '../../../model/judge-model'
import { currentStep } from '../../../observe/step'
import type { Endpoint } from '../endpoint'
import { withErrorShown } from './replies'

const HARMLESS = /^(?:accept|content-type|user-agent|anthropic-version)$/
/** The evaluator's own time limit is the one that counts, and its retries are the runner's. */
const LIMITS = { maxRetries: 0, timeout: 3_600_000 }

/** Where Node's `fetch` keeps its dispatcher, which may be a proxy that the user has set. */
const DISPATCHER = Symbol.for(
  `undici.globalDispatcher.${parseInt(process.versions.undici ?? '') >= 8 ? 2 : 1}`,
)
/** By itself, `fetch` gives up on a server that is silent for 300 s, as a local model may well be. */
const PATIENT = {
  dispatch: (options: object, handler: unknown): unknown =>
    (Reflect.get(globalThis, DISPATCHER) as typeof PATIENT).dispatch(
      { ...options, headersTimeout: 0, bodyTimeout: 0 },
      handler,
    ),
}

/** What both official SDKs are made with. `keyHeader` is how that provider takes its key. */
export function clientOptions(
  { baseURL, apiKey, isOwn }: Endpoint,
  { headers: extra }: Pick<JudgeRequest, 'headers'>,
  keyHeader: Record<string, string>,
): { baseURL?: string; apiKey?: string; fetch: typeof fetch } {
  // The SDKs add organization ids and gateway tokens from the environment, with no switch to stop them.
  const send: typeof fetch = async (url, init) => {
    const given = [...new Headers(init?.headers)]
    const headers = new Headers(
      isOwn ? [...given.filter(([name]) => HARMLESS.test(name)), ...Object.entries(keyHeader)] : given,
    )
    for (const [name, value] of Object.entries(extra ?? {})) headers.set(name, value)
    const sent = { ...init, headers, dispatcher: PATIENT } as RequestInit
    const response = await withErrorShown(await fetch(url, sent))
    await tellMonitor(url as string, sent, response)
    return response
  }
  return { baseURL, apiKey, fetch: send, ...LIMITS }
}

async function tellMonitor(url: string, sent: RequestInit, response: Response): Promise<void> {
  const { onJudgeCall } = currentStep()?.options ?? {}
  if (!onJudgeCall || !response.ok) return
  const { status, headers } = response
  onJudgeCall([
    {
      method: 'POST',
      url: new URL(url),
      headers: new Headers(sent.headers),
      body: Buffer.from(sent.body as string),
    },
    { status, headers, bytes: Buffer.from(await response.clone().arrayBuffer()) },
  ])
}
