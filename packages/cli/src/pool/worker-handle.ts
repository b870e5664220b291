import {
  addTo,
  describeDuration,
  type CallCounts,
  type CaseInfo,
  type ErrorRecord,
  type Pacer,
  type PacerLink,
  type Phase,
  type SpanRecord,
  type TrialResult,
} from '@evals/core'
import type { Blocked, FileUse, Method, Params, Reply, WorkerMessage } from './protocol'
import type { StartTransport, Surroundings, Transport } from './transports'

/** What reaches the host outside any call. */
export interface WorkerListener {
  pacer: Pacer
  onOutput(text: string): void
  onStray(error: ErrorRecord): void
  onFile(owner: string, file: string, use: FileUse): void
  onVariable(owner: string, name: string): void
  onModelCall(kind: keyof CallCounts): void
  onSpans(spans: SpanRecord[]): void
}

/** What the run in flight has done. It is sent as it happens, so that a killed run keeps it. */
export type TrialSoFar = Pick<TrialResult, 'logs' | 'calls' | 'replayed'>

/** A worker died or was killed during a call. */
export class WorkerLost extends Error {
  constructor(
    /** A suspect was one of several calls in flight when the worker died of an unknown cause. */
    readonly blame: 'culprit' | 'suspect' | 'bystander',
    readonly method: Method,
    readonly record: ErrorRecord,
    readonly soFar: TrialSoFar = {},
  ) {
    super(record.message)
  }
}

interface PendingCall {
  method: Method
  resolve(value: Reply<Method>): void
  reject(error: WorkerLost): void
  onResult?: (result: TrialResult) => void
  soFar: TrialSoFar
  /** By plan, those that came ahead of the reply. */
  cases?: Map<string, CaseInfo[][]>
}

const PHASE_OF: Record<Method, Phase> = {
  start: 'config',
  warm: 'load',
  load: 'load',
  open: 'beforeAll',
  run: 'task',
  analyse: 'reportEvaluator',
  close: 'afterAll',
  settle: 'unhandled',
}

/** The host's end of one worker: calls as promises, and blame when it dies. */
export class WorkerHandle {
  alive = true
  readonly #transport: Transport
  readonly #pacing: PacerLink
  readonly #calls = new Map<number, PendingCall>()
  readonly #done = new Map<string, Promise<unknown>>()
  #lastCall = 0
  #aborted = false

  constructor(
    start: StartTransport,
    surroundings: Surroundings,
    readonly listener: WorkerListener,
  ) {
    this.#pacing = listener.pacer.connect((message) => this.#transport.send({ type: 'pacing', message }))
    this.#transport = start(surroundings, {
      onMessage: (message) => this.alive && this.#receive(message),
      onExit: (cause) => this.#lose(`The worker died (${cause}).`),
    })
  }

  call<M extends Method>(
    method: M,
    params: Params<M>,
    onResult?: (result: TrialResult) => void,
  ): Promise<Reply<M>> {
    return new Promise((resolve, reject) => {
      if (!this.alive) return reject(new WorkerLost('bystander', method, { phase: 'runner', message: '' }))
      const call = ++this.#lastCall
      this.#calls.set(call, { method, resolve, reject, onResult, soFar: {} })
      this.#transport.send({ type: 'call', call, method, params })
    })
  }

  /** Makes the call unless this worker has had it already. */
  once<M extends Method>(method: M, params: Params<M>): Promise<Reply<M>> {
    const key = JSON.stringify([method, params])
    if (!this.#done.has(key)) this.#done.set(key, this.call(method, params))
    return this.#done.get(key) as Promise<Reply<M>>
  }

  hasHad<M extends Method>(method: M, params: Params<M>): boolean {
    return this.#done.has(JSON.stringify([method, params]))
  }

  /** Aborts the tasks and evaluators in flight. Teardowns still run. */
  abort(): void {
    this.#aborted = true
    if (this.alive) this.#transport.send({ type: 'abort' })
  }

  kill(): void {
    this.alive = false
    this.#transport.kill()
    this.#pacing.close()
  }

  #receive(message: WorkerMessage): void {
    if (message.type === 'pacing') return this.#pacing.send(message.message)
    if (message.type === 'stray') return this.listener.onStray(message.error)
    if (message.type === 'spans') return this.listener.onSpans(message.spans)
    if (message.type === 'blocked') return this.#onBlocked(message)
    if (message.type === 'file') return this.listener.onFile(message.owner, message.file, message.use)
    if (message.type === 'variable') return this.listener.onVariable(message.owner, message.name)
    if (message.type === 'model-call') this.listener.onModelCall(message.kind)
    const pending = this.#calls.get(message.call ?? 0)
    if (!pending) return message.type === 'log' ? this.listener.onOutput(message.entry.text) : undefined

    const { soFar } = pending
    if (message.type === 'cases')
      return addTo((pending.cases ??= new Map<string, CaseInfo[][]>()), message.plan, message.cases)
    if (message.type === 'log') return void (soFar.logs ??= []).push(message.entry)
    if (message.type === 'model-call') {
      if (message.kind === 'replayed') soFar.replayed = true
      return void (soFar.calls ??= { live: 0, replayed: 0 })[message.kind]++
    }
    if (message.type === 'result') {
      pending.soFar = {}
      return pending.onResult?.(Object.assign(message.run, soFar))
    }
    this.#calls.delete(message.call)
    if (pending.cases)
      for (const plan of (message.value as Reply<'load'>).plans)
        plan.cases = ([] as CaseInfo[]).concat(...(pending.cases.get(plan.info.name) ?? []), plan.cases)
    pending.resolve(message.value)
  }

  #onBlocked({ call, phase, timeoutMs, overdue }: Blocked): void {
    const isCleaningUp = phase === 'teardown' || phase === 'afterAll'
    if (!overdue && (!this.#aborted || isCleaningUp)) return
    const message =
      `Timed out after ${describeDuration(timeoutMs)} without yielding, so its worker was stopped. ` +
      'Look for an endless loop or a blocking call.'
    this.#lose(message, this.#calls.has(call) ? { call, phase } : undefined)
  }

  #lose(message: string, known?: { call: number; phase: Phase }): void {
    if (!this.alive) return
    this.kill()
    if (this.#calls.size === 0 && !this.#aborted) this.listener.onStray({ phase: 'unhandled', message })
    const culprit = known?.call ?? (this.#calls.size === 1 ? [...this.#calls.keys()][0] : undefined)
    for (const [call, pending] of this.#calls) {
      const { method, soFar } = pending
      const blame = culprit === undefined ? 'suspect' : call === culprit ? 'culprit' : 'bystander'
      pending.reject(
        new WorkerLost(blame, method, { phase: known?.phase ?? PHASE_OF[method], message }, soFar),
      )
    }
    this.#calls.clear()
  }
}
