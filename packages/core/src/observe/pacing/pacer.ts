import { clearTimeout, setTimeout } from 'node:timers'
import { elapsedMs } from '../../base/clock'
import { getOwn } from '../../base/values/records'
import { describeDuration } from '../../model/duration'
import type { Waiting } from '../../model/records/pacing'
import type { TrialResult } from '../../model/records/trial-result'
import type { RateLimits } from '../../model/settings'
import type { CallUse } from '../context'
import { Budget, describeCutOff } from './budget'
import { LearnedLimit, type Sending } from './learned-limit'
import type { Ask, FromPacer, Outcome, ToPacer } from './messages'
import { SetLimit } from './set-limit'

/** Twice the minute by which providers count. */
export const GIVE_UP_MS = 120_000
const MAX_ASKED_WAIT_MS = 300_000
/** A task may leave a stream unread until its next call is answered, and that call must not wait for ever. */
const BUDGET_PATIENCE_MS = 15_000

export interface Clock {
  now(): number
  /** Gives the function that cancels it. */
  after(ms: number, action: () => void): () => void
}

const REAL_CLOCK: Clock = {
  now: elapsedMs,
  after(ms, action) {
    const timer = setTimeout(action, Math.min(Math.ceil(ms), MAX_ASKED_WAIT_MS))
    return () => clearTimeout(timer)
  },
}

interface Lane {
  learned: LearnedLimit
  set: SetLimit | undefined
  queue: Call[]
}

interface Call extends Ask {
  lane: Lane
  notBefore: number
  answer(type: 'go' | 'held'): void
  stop(reason: string): void
  state: 'waiting' | 'sent' | 'replied'
  sending?: Sending
}

export interface PacerLink {
  send(message: ToPacer): void
  /** The other end is gone, and its calls with it. */
  close(): void
}

/** Decides when each live model call of a run may go: within each provider's limits, and within the budget. */
export class Pacer {
  readonly budget = new Budget()
  rateLimits: RateLimits = {}
  /** It has turned a call away, so some work is undone. */
  hasCutOff = false
  onStop: (() => void) | undefined
  /** Hears which host's limit calls are waiting for, and `undefined` when they no longer are. */
  onWaiting: ((host: string | undefined) => void) | undefined
  readonly #lanes = new Map<string, Lane>()
  readonly #setLimits = new Map<string, SetLimit>()
  readonly #waited = { ms: 0, refusals: 0, hosts: new Set<string>() }
  #wait: { host: string; since: number } | undefined
  #gaveUp: string | undefined
  #lastSentAt = 0
  #cancelTimer: (() => void) | undefined

  constructor(readonly clock = REAL_CLOCK) {}

  /** Why the run must stop, once it must. */
  get whyStopped(): string | undefined {
    return this.#gaveUp ?? this.budget.whyExhausted
  }

  get isHoldingBack(): boolean {
    return [...this.#lanes.values()].some(({ queue }) => queue.length > 0)
  }

  get waiting(): Waiting | undefined {
    const { ms, refusals, hosts } = this.#waited
    return hosts.size > 0 ? { durationMs: Math.round(ms), refusals, hosts: [...hosts].sort() } : undefined
  }

  addResult(result: TrialResult): void {
    this.budget.addResult(result)
    if (this.budget.whyExhausted) this.#advance()
  }

  connect(reply: (message: FromPacer) => void): PacerLink {
    const calls = new Map<number, Call>()
    const send = (message: ToPacer): void => {
      const { id = -1 } = message
      if (message.type === 'ask') {
        const call = this.#enqueue(message.ask, {
          answer: (type) => reply({ type, id }),
          stop(reason) {
            calls.delete(id)
            reply({ type: 'stop', id, reason })
          },
        })
        calls.set(id, call)
        this.#advance()
        if (calls.has(id) && call.state === 'waiting') call.answer('held')
        return
      }
      const call = calls.get(id)
      if (message.type === 'used' || message.outcome.kind !== 'accepted') calls.delete(id)
      if (message.type === 'outcome') {
        if (call) this.#settle(call, message.outcome)
      } else if (call) this.#charge(call, message.use)
      else if (message.id === undefined) this.budget.add(message.use, true)
      this.#advance()
    }
    const close = (): void => {
      for (const call of calls.values()) this.#settle(call, { kind: 'abandoned' })
      calls.clear()
      this.#advance()
    }
    return { send, close }
  }

  #enqueue(ask: Ask, replies: Pick<Call, 'answer' | 'stop'>): Call {
    const key = `${ask.host} ${ask.model}`
    const lane = this.#lanes.get(key) ?? { learned: new LearnedLimit(), set: undefined, queue: [] }
    this.#lanes.set(key, lane)
    lane.set ??= this.#setLimitOf(ask.host)
    const call: Call = {
      ...ask,
      ...replies,
      lane,
      notBefore: this.clock.now() + (ask.delayMs ?? 0),
      state: 'waiting',
    }
    lane.queue[ask.isOverdue ? 'unshift' : 'push'](call)
    return call
  }

  #setLimitOf(host: string): SetLimit | undefined {
    const name = getOwn(this.rateLimits, host) ? host : host.replace(/:\d+$/, '')
    const limit = getOwn(this.rateLimits, name)
    if (limit && !this.#setLimits.has(name)) this.#setLimits.set(name, new SetLimit(limit))
    return this.#setLimits.get(name)
  }

  #settle(call: Call, outcome: Outcome): void {
    const { lane, model, sending } = call
    if (!sending) return void lane.queue.splice(lane.queue.indexOf(call), 1)
    if (call.state === 'sent') lane.learned.settle(sending, outcome, this.clock.now())
    call.state = 'replied'
    if (outcome.kind === 'accepted') return
    if (outcome.kind === 'abandoned')
      return this.#charge(call, { cost: undefined, model: describeCutOff(model), tokens: undefined })
    this.budget.close(model)
    lane.set?.addTokens(-call.tokens)
    if (outcome.kind === 'refused') this.#onRefused(call, outcome)
  }

  #charge(call: Call, use: CallUse): void {
    if (call.state === 'sent')
      call.lane.learned.settle(call.sending as Sending, { kind: 'abandoned' }, this.clock.now())
    this.budget.close(call.model, use.cost)
    this.budget.add({ ...use, model: use.model ?? call.model }, call.inTrial)
    call.lane.set?.addTokens((use.tokens ?? call.tokens) - call.tokens)
  }

  #onRefused({ host, model, lane }: Call, { askedWaitMs = 0, message }: Outcome & { kind: 'refused' }): void {
    this.#waited.refusals++
    this.#waited.hosts.add(host)
    const isHopeless = this.clock.now() - (lane.learned.refusingSince as number) >= GIVE_UP_MS
    if (!isHopeless && askedWaitMs <= MAX_ASKED_WAIT_MS) return
    const fault = isHopeless
      ? `has refused every call to ${model} for ${describeDuration(GIVE_UP_MS)}`
      : `takes no call to ${model} for the next ${Math.round(askedWaitMs / 60_000)} minutes`
    this.#gaveUp ??= `Stopped, because ${host} ${fault}. Check the account's rate limits.${message && ` It said: ${message}`}`
  }

  /** Lets go every call whose time has come, and sets the timer for the next. */
  #advance(): void {
    this.#cancelTimer?.()
    const now = this.clock.now()
    const reason = this.whyStopped
    if (reason) this.onStop?.()
    const answers: (() => void)[] = []
    let wakeAt = Infinity
    let limitedHost: string | undefined
    for (const [key, lane] of [...this.#lanes]) {
      const { queue, learned, set } = lane
      if (reason)
        for (const call of queue.splice(0)) {
          this.hasCutOff = true
          answers.push(() => call.stop(reason))
        }
      while (queue.length > 0) {
        const call =
          queue.find(({ notBefore }) => notBefore <= now) ??
          queue.reduce((a, b) => (b.notBefore < a.notBefore ? b : a))
        const allowedAt = Math.max(call.notBefore, learned.readyAt, set?.readyAt ?? 0)
        const readyAt = Math.max(allowedAt, this.budget.hasRoom ? 0 : this.#lastSentAt + BUDGET_PATIENCE_MS)
        if (allowedAt > now) limitedHost ??= call.host
        if (readyAt > now) {
          wakeAt = Math.min(wakeAt, readyAt)
          break
        }
        queue.splice(queue.indexOf(call), 1)
        Object.assign(call, { state: 'sent', sending: learned.send(now) })
        set?.send(call.tokens, now)
        this.budget.open(call.model)
        this.#lastSentAt = now
        answers.push(() => call.answer('go'))
        // To the back, so that models which share a limit take turns.
        this.#lanes.delete(key)
        this.#lanes.set(key, lane)
      }
    }
    this.#cancelTimer = wakeAt < Infinity ? this.clock.after(wakeAt - now, () => this.#advance()) : undefined
    this.#noteWait(limitedHost, now)
    for (const answer of answers) answer()
  }

  #noteWait(host: string | undefined, now: number): void {
    const before = this.#wait
    if (before) this.#waited.ms += now - before.since
    if (host !== undefined) this.#waited.hosts.add(host)
    this.#wait = host === undefined ? undefined : { host, since: now }
    if (host !== before?.host) this.onWaiting?.(host)
  }
}
