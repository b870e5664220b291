import { pathToFileURL } from 'node:url'
import { isUsageError, toErrorRecord, UsageError, type Report, type RunEvent } from '@evals/core'
import { safeText, type ReporterContext } from '@evals/reporters'
import { relativeTo } from '../config/project'
import { isComplete } from '../run/completeness'
import type { ChosenReporter } from './choose-reporters'
import { hostMasking } from './host-masking'
import type { Inputs } from './inputs'
import { ReportFile } from './report-file'
import { printNotice, terminalStyle } from './terminal'

interface Output extends ChosenReporter {
  context: ReporterContext
  target?: ReportFile
  /** Its file is the report that the run is compared with. */
  replacesBaseline?: boolean
  failure?: string
}

const FILE_STYLE = { width: 120, color: false }

/** Feeds the reporters. One that throws is dropped, and the rest still write. */
export class Outputs {
  readonly #outputs: Output[]
  #refusal: UsageError | undefined

  /**
   * Opens the files now: a bad path is found before the run is paid for, and no stale report outlives a crash.
   * Call `close` whatever happens.
   */
  constructor(chosen: readonly ChosenReporter[], root: string, inputs: Inputs) {
    this.#outputs = chosen.map((each) => {
      if (!each.file) return { ...each, context: toStdout(root) }
      const target = new ReportFile(each.file, relativeTo(root, each.file))
      const { replaceable } = inputs
      const replacesBaseline =
        each.name === 'json' && target.oldFormat === 'json' && !!replaceable && target.is(replaceable)
      const write = (text: string): void => target.write(text)
      const context = { write, writeError: write, root, ...FILE_STYLE, destination: 'file' } as const
      return { ...each, context, target, replacesBaseline }
    })
    for (const output of this.#outputs) refuseInputs(output, inputs, chosen)
    try {
      for (const { target } of this.#outputs) target?.open()
      this.#clear(false)
    } catch (error) {
      this.close()
      throw error
    }
  }

  /** Hears of a file that the run has read. If a reporter was to write it, the file stays as it was. */
  protect(source: string): void {
    for (const output of this.#outputs) {
      const { target, failure } = output
      if (failure || !target?.existed || !target.is(source)) continue
      target.restore()
      this.#refusal = wouldDestroy(output, 'a source of the run')
      output.failure = this.#refusal.message
    }
  }

  /** The eval files have loaded, and no task has run yet. */
  start(): void {
    if (this.#refusal) throw this.#refusal
    this.#clear(true)
  }

  /** Drops what was not finished. */
  close(): void {
    for (const { target } of this.#outputs) target?.discard()
  }

  #clear(areSourcesKnown: boolean): void {
    for (const { name, target, replacesBaseline } of this.#outputs)
      if (!replacesBaseline) target?.clear(name, areSourcesKnown)
  }

  onEvent(event: RunEvent): void {
    for (const output of this.#outputs) {
      try {
        if (!output.failure) output.reporter.onEvent?.(event, output.context)
      } catch (error) {
        output.failure = describeFailure(output, error)
      }
    }
  }

  /** A closing word of the command's: below the table if that is on stdout, else on stderr. */
  note(text: string | undefined): void {
    const hasTable = this.#outputs.some(({ name, file }) => name === 'table' && !file)
    if (text) process[hasTable ? 'stdout' : 'stderr'].write(`\n${safeText(text)}\n`)
  }

  /** Gives whether every reporter did its work. */
  async finish(report: Report, compared?: Report): Promise<boolean> {
    const isKept = !isComplete(report) || (report.filtered && !compared?.filtered)
    for (const output of this.#outputs) {
      if (output.replacesBaseline && isKept) continue
      try {
        // A copy, so that no reporter can change the status that the exit code comes from.
        if (!output.failure)
          await output.reporter.onFinish?.({ ...report }, Object.assign(output.context, { compared }))
        if (!output.failure) output.target?.commit()
      } catch (error) {
        output.failure = describeFailure(output, error)
      }
    }
    this.close()
    for (const { name, file, failure, target, replacesBaseline } of this.#outputs) {
      if (replacesBaseline && isKept)
        this.note(`${target?.label} was not replaced, because this run had errors or covers only part.`)
      if (name === 'html' && file && !failure) this.note(`Wrote ${pathToFileURL(file).href}`)
    }
    for (const { failure } of this.#outputs) if (failure) printNotice(failure)
    return this.#outputs.every(({ failure }) => !failure)
  }
}

function refuseInputs(output: Output, inputs: Inputs, chosen: readonly ChosenReporter[]): void {
  const { target, replacesBaseline } = output
  if (!target) return
  const evalFiles = target.existed && !target.oldFormat ? inputs.evalFiles() : []
  const files: Inputs['files'] = [
    ...inputs.files.filter(([file]) => !(replacesBaseline && file === inputs.replaceable)),
    ...evalFiles.map((file): [string, string] => [file, 'an eval file']),
    ...chosen.flatMap(({ source }): Inputs['files'] => (source ? [[source, "a reporter's code"]] : [])),
  ]
  const role = files.find(([file]) => target.is(file))?.[1]
  if (role || target.oldFormat === 'baseline') throw wouldDestroy(output, role ?? 'a baseline')
}

function wouldDestroy({ name, target }: Output, role: string): UsageError {
  return new UsageError(
    'BAD_REPORTER',
    `The reporter ${name} would overwrite ${target?.label}, which is ${role}. Give it another file.`,
  )
}

function describeFailure({ name }: Output, error: unknown): string {
  const { stack, message } = toErrorRecord(error, 'runner', hostMasking)
  return isUsageError(error) ? message : `The reporter ${name} failed: ${stack ?? message}`
}

function toStdout(root: string): ReporterContext {
  const isLive = process.stdout.isTTY && process.env.TERM !== 'dumb'
  return {
    write: (text) => void process.stdout.write(text),
    writeError: (text) => void process.stderr.write(text),
    root,
    get width() {
      return terminalStyle().width
    },
    get height() {
      return isLive ? process.stdout.rows : undefined
    },
    color: terminalStyle().color,
    destination: isLive ? 'terminal' : 'stream',
  }
}
