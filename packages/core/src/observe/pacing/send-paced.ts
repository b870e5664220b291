import { elapsedMs } from '../../base/clock'
import { maskText } from '../../base/secrets/mask'
import type { RunContext } from '../context'
import { Interrupted, type Step } from '../step'
import type { Exchange } from '../transports'
import type { Ask, Outcome } from './messages'
import { GIVE_UP_MS } from './pacer'
import type { PacerClient } from './pacer-client'
import { allowanceOf, isWorthWaiting, mayBePushBack, waitAskedBy } from './push-back'

const TRIAL_PHASES = new Set<unknown>([
  'setup',
  'task',
  'simulator',
  'prepareContext',
  'evaluator',
  'teardown',
])
/** A call that is refused this often, for longer than the pacer would wait for any, has a fault of its own. */
const MAX_REFUSALS = 20
const MAX_QUOTE = 300

/** The one way by which a live model call goes out: when the pacer lets it, and again if the provider says "not now". */
export async function sendPaced(
  request: Exchange,
  step: Step | undefined,
  context: RunContext,
): Promise<Response> {
  const { pacer, retries, secrets } = context
  if (!pacer) return request.send()
  const ask = { ...askOf(request, step), isOverdue: step && pacer.overdue.delete(step.options.supervisor) }
  let firstRefusedAt: number | undefined
  const call = { wasHeld: false }
  try {
    for (let refusals = 1; ; refusals++) {
      const settle = await turnOf(request, ask, step, pacer, () => (call.wasHeld = true))
      const sentAt = elapsedMs()
      const { response, body } = await attempt(request).catch((error: unknown) => {
        settle({ kind: request.signal.aborted ? 'abandoned' : 'failed' })
        throw error
      })
      const allowance = allowanceOf(response.headers, ask.tokens)
      if (body === undefined || !isWorthWaiting(body)) {
        settle(response.ok ? { kind: 'accepted', allowance } : { kind: 'failed' })
        if (step) step.leastMs = Math.max(step.leastMs, elapsedMs() - sentAt)
        return response
      }
      const askedWaitMs = waitAskedBy(response.headers, body)
      const message = maskText(body, secrets).replace(/\s+/g, ' ').trim().slice(0, MAX_QUOTE)
      settle({ kind: 'refused', askedWaitMs, allowance, message })
      firstRefusedAt ??= sentAt
      if (retries === 0) return response
      if (refusals >= MAX_REFUSALS && sentAt - firstRefusedAt > 1.5 * GIVE_UP_MS) return response
      step?.hold(sentAt)()
      call.wasHeld = true
      Object.assign(ask, { delayMs: askedWaitMs, isOverdue: false })
    }
  } catch (error) {
    if (step && call.wasHeld && request.signal.aborted) {
      step.lostCallToWaiting = true
      pacer.overdue.add(step.options.supervisor)
    }
    throw error
  }
}

function askOf({ url, body }: Exchange, step: Step | undefined): Ask {
  const text = body.toString('latin1')
  return {
    host: url.host,
    // Google, Bedrock and Azure name the model in the path.
    model: /"model"\s*:\s*"([^"\\]{1,200})"/.exec(text)?.[1] ?? url.pathname,
    // An image is a long string with no space, and has far fewer tokens than letters.
    tokens: Math.ceil(text.replace(/;base64,[^"]*|"data"\s*:\s*"[^" ]*"/g, '').length / 4),
    inTrial: TRIAL_PHASES.has(step?.options.phase),
  }
}

/** `body` is there if the reply may mean "not now". */
async function attempt(request: Exchange): Promise<{ response: Response; body?: string }> {
  const response = await request.send()
  if (!mayBePushBack(response)) return { response }
  return { response, body: await response.clone().text() }
}

/** Waits until the call may go, and gives the function that tells the pacer what became of it. */
function turnOf(
  request: Exchange,
  ask: Ask,
  step: Step | undefined,
  pacer: PacerClient,
  onHeld: () => void,
): Promise<(outcome: Outcome) => void> {
  return new Promise((resolve, reject) => {
    let release: (() => void) | undefined
    const end = (): void => {
      request.signal.removeEventListener('abort', giveUp)
      if (release) step?.signal.removeEventListener('abort', giveUp)
      release?.()
    }
    let isOver = false
    const giveUp = (): void => {
      if (isOver) return
      isOver = true
      end()
      settle({ kind: 'failed' })
      reject((request.signal.aborted ? request.signal : step?.signal)?.reason as Error)
    }
    const settle = pacer.ask(request, ask, (message) =>
      // A pacer in this thread answers before `ask` has returned.
      queueMicrotask(() => {
        if (isOver) return
        if (message.type === 'held') {
          onHeld()
          release = step?.hold()
          return step?.signal.aborted ? giveUp() : step?.signal.addEventListener('abort', giveUp)
        }
        isOver = true
        end()
        if (message.type === 'stop') reject(stopStep(step, message.reason))
        else resolve(settle)
      }),
    )
    if (request.signal.aborted) giveUp()
    else request.signal.addEventListener('abort', giveUp)
  })
}

/** The step ends at once, since its code might catch the error and pass for a result. */
function stopStep(step: Step | undefined, reason: string): Error {
  const phase = step?.options.phase
  // A file that did not load must not look like one with nothing in it.
  const error = !phase || phase === 'load' || phase === 'config' ? new Error(reason) : new Interrupted(reason)
  error.stack = undefined
  step?.fail(error)
  return error
}
