import type { EvaluationSettings, RunEvent, Sample } from '@evals/core'
import type { Against } from '../against/commit'
import type { Since } from '../changed/git'
import type { Source } from '../run/sources'
import type { Variable } from '../run/variables'

/** What was asked of a run, so that `--resume` can ask it again. Paths are relative to the project root. */
export interface StoredRequest {
  files: readonly string[]
  cwd: string
  namePattern?: string
  tags?: readonly string[]
  /** Set by `--failed` and by watch mode. */
  paths?: readonly string[]
  cases?: Record<string, string[]>
  except?: Record<string, string[]>
  changed?: Since
  sample?: Sample
  settings: EvaluationSettings & Record<string, unknown>
  /** Its outputs came from another run. */
  rescored?: true
  /** In watch mode: by eval file, the earlier runs whose results still stood when this one began. */
  standing?: Record<string, string[]>
  record?: 'update' | 'sync'
  against?: Against
  shard?: { index: number; count: number }
}

/** A journal has every event of its run, and what only the runner needs. */
export type JournalLine =
  | RunEvent
  | { type: 'request'; pid: number; request: StoredRequest }
  | ({ type: 'source' } & Source)
  | ({ type: 'variable' } & Variable)
