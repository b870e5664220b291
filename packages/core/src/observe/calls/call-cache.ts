import { setImmediate as nextTurn } from 'node:timers/promises'
import type { Secrets } from '../../base/secrets/secrets'
import { UsageError } from '../../base/usage-error'
import { hashJson } from '../../base/values/identity'
import type { ErrorRecord, Phase } from '../../model/records/error-record'
import type { Step } from '../step'
import type { Exchange, RequestHead } from '../transports'
import { accountOf, publicUrl, requestHash, withDefaultAccept } from './model-request'
import {
  RECORDING_FORMAT_VERSION,
  toRecording,
  toResponse,
  type Recording,
  type RecordingStore,
} from './recording'

export interface CacheOptions {
  recordings: RecordingStore
  replayOnly: boolean
  /** Takes an error that no step in flight can be failed with. */
  onStray(error: unknown, phase: Phase): void
}

interface CachedCall {
  request: Exchange
  step: Step | undefined
  secrets: Secrets
  /** Sends the request to the network. `onEnd` gets the reply if it is one to keep. */
  live(onEnd: (kept?: KeptReply) => void): Promise<Response>
}

export interface KeptReply {
  response: Response
  bytes: Buffer
  latencyMs: number
}

/** Where one call's recording may be. */
interface Place {
  /** For every case that asks the same on the same account. */
  shared: string
  own: string
  madeBy: NonNullable<Recording['madeBy']>
  /** Frees it for the next equal request. */
  release(): void
}

const NO_RECORDING = 'No recording of this call to'

/** Whether a replay failed a trial because it had no answer. */
export function lacksRecording({ message }: ErrorRecord): boolean {
  return message.startsWith(NO_RECORDING)
}

/** Answers model calls from recordings, and records those that it cannot. */
export class CallCache {
  readonly #recordings: RecordingStore
  /** Live calls by key. An equal call waits for its twin, so that a replay gives both what they got the first time. */
  readonly #inFlight = new Map<string, Promise<void>>()
  /** The keys that each piece of work has used, so that an equal request gets the next. */
  readonly #usedKeys = new WeakMap<object, Set<string>>()

  constructor(readonly options: CacheOptions) {
    this.#recordings = options.recordings
  }

  async answer(call: CachedCall): Promise<{ response: Response; replayed: boolean }> {
    const { step } = call
    const addedBefore = step?.addedMs ?? 0
    const place = this.#placeOf(call)
    while (this.#inFlight.has(place.shared)) await this.#inFlight.get(place.shared)
    const recording = this.#usable(place, call)
    if (step) step.forgetLastCall = undefined
    if (!recording) return { response: await this.#record(place, call), replayed: false }

    // Calls made side by side all start before any ends, so their latencies overlap as they did live.
    await nextTurn()
    if (step) step.addedMs = Math.max(step.addedMs, addedBefore + recording.latencyMs)
    return { response: toResponse(recording), replayed: true }
  }

  /** Throwing is not enough: an SDK would retry, and an app might fall back to a default answer that passes. */
  refuse<T>(error: T, step: Step | undefined): T {
    if (step && !step.finished) step.fail(error)
    else this.options.onStray(error, 'unhandled')
    return error
  }

  /** A request that looked like a model's got another kind of reply. Only this tells a replay that it may be sent. */
  noteOwnApi({ url }: RequestHead): void {
    this.#write(ownApiKey(url), {
      formatVersion: RECORDING_FORMAT_VERSION,
      request: { url: url.pathname },
      latencyMs: 0,
      status: 200,
      headers: {},
      body: "The app's own API: never replayed.",
      encoding: 'utf8',
    })
  }

  isOwnApi({ url }: RequestHead): boolean {
    return this.options.replayOnly && !!this.#recordings.read(ownApiKey(url))
  }

  #placeOf({ request, step }: CachedCall): Place {
    const supervisor = step?.options.supervisor
    const used = this.#usedKeys.get(supervisor ?? this) ?? new Set<string>()
    this.#usedKeys.set(supervisor ?? this, used)
    const stem = `${hashOf(request, request.body)}-${supervisor?.trial ?? 0}`
    let count = 0
    while (used.has(`${stem}-${count}`)) count++
    const shared = `${stem}-${count}`
    used.add(shared)
    const caseHash = hashJson(supervisor?.caseKey?.() ?? '')
    const madeBy = { caseHash, ...accountOf(request, request.body, stem) }
    return { shared, own: `${shared}-${caseHash}`, madeBy, release: () => void used.delete(shared) }
  }

  /** A case may change its key, and a replay may have none. Only another case on another account must ask for itself. */
  #mayShare({ madeBy: theirs }: Recording, { madeBy: ours }: Place): boolean {
    if (!theirs || theirs.caseHash === ours.caseHash) return true
    if (this.options.replayOnly) return !ours.project || !theirs.project || ours.project === theirs.project
    return ours.key === theirs.key && ours.project === theirs.project
  }

  #find(place: Place, { request }: CachedCall): Recording | undefined {
    const own = this.#recordings.read(place.own)
    const shared = own ? undefined : this.#recordings.read(place.shared)
    if (own ?? shared) return own ?? (shared && this.#mayShare(shared, place) ? shared : undefined)
    const older = withDefaultAccept(request)
    const found = older && this.#recordings.read(place.shared.replace(/^\w+/, hashOf(older, request.body)))
    return found?.madeBy ? undefined : found
  }

  #usable(place: Place, call: CachedCall): Recording | undefined {
    try {
      const recording = this.#find(place, call)
      if (recording && !recording.withheld) return recording
      if (!this.options.replayOnly) return undefined
      const url = publicUrl(call.request, call.secrets)
      throw new UsageError(
        'NO_RECORDING',
        recording
          ? `The reply to this call to ${url} held ${recording.withheld}, so it was not stored. Run this case without --replay.`
          : `${NO_RECORDING} ${url}. Record it with: npx evals run --cache`,
      )
    } catch (error) {
      throw this.refuse(error, call.step)
    }
  }

  #record(place: Place, call: CachedCall): Promise<Response> {
    let resolve = (): void => {}
    const pending = new Promise<void>((done) => (resolve = done))
    const letTwinsGo = (): void => {
      if (this.#inFlight.get(place.shared) === pending) this.#inFlight.delete(place.shared)
      resolve()
    }
    this.#inFlight.set(place.shared, pending)
    // A call that its case gave up on must not hold up its twins.
    call.step?.signal.addEventListener('abort', letTwinsGo)

    return call.live((kept) => {
      // A failed call frees its place, or the SDK's retry would be recorded under a key that no replay asks for.
      if (kept) this.#keep(place, call, kept)
      else place.release()
      call.step?.signal.removeEventListener('abort', letTwinsGo)
      letTwinsGo()
    })
  }

  #keep(
    place: Place,
    { request, secrets, step }: CachedCall,
    { response, bytes, latencyMs }: KeptReply,
  ): void {
    const recording = toRecording(
      publicUrl(request, secrets),
      request.body,
      response,
      bytes,
      latencyMs,
      secrets,
    )
    // Read again: another worker may have taken the shared place meanwhile.
    const shared = this.#attempt(() => this.#recordings.read(place.shared))
    const key = shared && !this.#mayShare(shared, place) ? place.own : place.shared
    this.#write(key, { ...recording, madeBy: place.madeBy })
    if (key === place.shared) this.#recordings.remove(place.own)
    if (step) step.forgetLastCall = () => (place.release(), this.#recordings.remove(key))
  }

  #write(key: string, recording: Recording): void {
    this.#attempt(() => this.#recordings.write(key, recording))
  }

  #attempt<T>(action: () => T): T | undefined {
    try {
      return action()
    } catch (error) {
      this.options.onStray(error, 'runner')
      return undefined
    }
  }
}

function hashOf(request: RequestHead, body: Buffer): string {
  return requestHash(request, body).slice(0, 24)
}

/** By path alone, as an app under test often listens on a new port each time. */
function ownApiKey(url: URL): string {
  return `own-${hashJson(url.pathname)}`
}
