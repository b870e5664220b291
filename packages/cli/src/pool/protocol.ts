import type {
  Analysed,
  CallCounts,
  CaseInfo,
  CaseReport,
  ErrorRecord,
  EvaluationPlan,
  EvaluationRef,
  FromPacer,
  LogEntry,
  Phase,
  SpanRecord,
  ToPacer,
  Tracing,
  Trial,
  TrialResult,
} from '@evals/core'
import type { Config, RunSettings } from '../config/config'
import type { Project } from '../config/project'

export interface WorkerSetup extends Project {
  tsconfig: string | undefined
  flags: RunSettings
  cache?: CacheOverrides
}

export interface CacheOverrides {
  /** Recordings from before this time are not replayed. */
  since?: number
  /** Where to record if the user did not ask for the cache. */
  fallbackFolder?: string
}

/** Asks a worker for its spans: what they hang from, and where the host will send them. */
export interface TraceLink {
  parent: Tracing['parent']
  url: string
}

export type FileUse = 'read' | 'write'

export interface LoadedFile {
  plans: EvaluationPlan[]
  errors: ErrorRecord[]
}

/** All that the host can ask of a worker. Everything here is JSON. */
export interface WorkerCalls {
  start: { params: WorkerSetup; reply: { config: Config; error?: ErrorRecord } }
  /** Starts the compiler ahead of need. It may write to `folder`. */
  warm: { params: { folder: string; evalFile: string | undefined }; reply: null }
  load: { params: { file: string }; reply: LoadedFile }
  /** Runs `beforeAll`. */
  open: { params: EvaluationRef; reply: { error?: ErrorRecord } }
  /** Runs trials one after another, with a `result` for each, and hands the rest back once its time slice is used. */
  run: { params: EvaluationRef & { trials: Trial[]; trace?: TraceLink }; reply: { sliceUsed: boolean } }
  /** Runs the report evaluators. */
  analyse: { params: EvaluationRef & { cases: CaseReport[]; trace?: TraceLink }; reply: Analysed }
  /** Runs `afterAll`. */
  close: { params: EvaluationRef; reply: { error?: ErrorRecord } }
  /** Sends the app's last spans, and may give timers that its code left behind a moment to fail. */
  settle: { params: { awaitTimers: boolean }; reply: null }
}

export type Method = keyof WorkerCalls
export type Params<M extends Method> = WorkerCalls[M]['params']
export type Reply<M extends Method> = WorkerCalls[M]['reply']

export type HostMessage =
  | { type: 'call'; call: number; method: Method; params: Params<Method> }
  | { type: 'abort' }
  | { type: 'pacing'; message: FromPacer }

/** A worker's thread has not been free for a while. `call` is 0 if the code that holds it is part of none. */
export interface Blocked {
  type: 'blocked'
  call: number
  phase: Phase
  timeoutMs: number
  overdue: boolean
}

export type WorkerMessage =
  | { type: 'reply'; call: number; value: Reply<Method> }
  /** Ahead of the reply to `load`, the next cases of the plan with that name. One message for all would triple their memory. */
  | { type: 'cases'; call: number; plan: string; cases: CaseInfo[] }
  | { type: 'result'; call: number; run: TrialResult }
  /** Without `call`, the output belongs to no run. */
  | { type: 'log'; call?: number; entry: LogEntry }
  | { type: 'model-call'; call?: number; kind: keyof CallCounts }
  | { type: 'file'; owner: string; file: string; use: FileUse }
  | { type: 'variable'; owner: string; name: string }
  | { type: 'pacing'; message: ToPacer }
  | { type: 'spans'; spans: SpanRecord[] }
  | { type: 'stray'; error: ErrorRecord }
  | Blocked

/** The pipes on which a forked worker writes a JSON message per line. */
export const FORK_PIPES = { worker: 4, watchdog: 5 }
