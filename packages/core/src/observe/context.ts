import { Secrets } from '../base/secrets/secrets'
import type { Masking } from '../model/records/error-record'
import type { CallCounts } from '../model/records/trial-result'
import type { ModelSettings } from '../model/settings'
import type { CallCache } from './calls/call-cache'
import { Limiter } from './limiter'
import type { StartedProcess } from './processes'
import type { PacerClient } from './pacing/pacer-client'
import type { Step } from './step'
import type { RequestHead } from './transports'

/** What one live call used. What is undefined is unknown. */
export interface CallUse {
  cost: number | undefined
  model: string | undefined
  tokens: number | undefined
}

/** All that a run's work shares. Two runs in one process have a context each, and nothing in common. */
export interface RunContext extends Masking, ModelSettings {
  limiter: Limiter
  /** Without it, model calls go out as they are made. */
  pacer?: PacerClient
  /** The evaluation's. With 0, a refused call is not sent again. */
  retries?: number
  /** More URLs whose POSTs are model calls. */
  cacheUrls: readonly (string | RegExp)[]
  cache?: CallCache
  /** Those that the user's code has started. A file and an evaluation each have their own. */
  processes: Set<StartedProcess>
  /** Hears of each model call as it is made. */
  onCall?(kind: keyof CallCounts, step: Step | undefined): void
  /** Hears once of each live call that was sent, when its reply has ended or it was given up. */
  onUsage?(use: CallUse, request: RequestHead): void
}

export function createContext(given: Partial<RunContext> = {}): RunContext {
  const secrets = given.secrets ?? new Secrets()
  secrets.learnFromEnvironment()
  return {
    root: process.cwd(),
    limiter: new Limiter(),
    cacheUrls: [],
    processes: new Set(),
    ...given,
    secrets,
  }
}
