import type { Report, RunEvent } from '@evals/core'

export interface ReporterContext {
  /** Writes to this reporter's destination: its file, or else stdout. */
  write(text: string): void
  /** Writes to stderr, or to the file if this reporter has one. */
  writeError(text: string): void
  /** The project root, to which the report's paths are relative. */
  root: string
  /** The JSON report that the run was compared with, if it was. */
  compared?: Report
  /** Columns to fit into. */
  width: number
  /** Rows on the screen, if the destination is a terminal. */
  height?: number
  color: boolean
  /** `'terminal'` can be redrawn; `'stream'` is a pipe or a CI log. */
  destination: 'terminal' | 'stream' | 'file'
}

/** Reporters only read. The verdict is settled before `onFinish`, and nothing here can change it. */
export interface Reporter {
  /** Each event of the run, as it happens. */
  onEvent?(event: Readonly<RunEvent>, context: ReporterContext): void
  onFinish?(report: Readonly<Report>, context: ReporterContext): void | Promise<void>
}
