import { closeSync, mkdirSync, openSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { cannotWrite, isUsageError, recordError, type Report, type RunEvent } from '@evals/core'
import { safeText, type ReporterContext } from '@evals/reporters'
import { relativeTo } from '../config/project'
import type { ChosenReporter } from './choose-reporters'
import { printNotice, terminalStyle } from './terminal'

interface Output extends ChosenReporter {
  context: ReporterContext
  close(): void
  failure?: string
}

const FILE_STYLE = { width: 120, color: false }
const FILE_BUFFER = 64 * 1024

/** Feeds the reporters. One that throws is dropped, and the rest still write. */
export class Outputs {
  readonly #outputs: Output[]

  /** Opens the files now: a bad path is found before the run is paid for, and no stale report outlives a crash. */
  constructor(chosen: readonly ChosenReporter[], root: string) {
    this.#outputs = chosen.map((each) => ({
      ...each,
      ...(each.file ? toFile(each.file, root) : toStdout(root)),
    }))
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
    for (const output of this.#outputs) {
      try {
        // A copy, so that no reporter can change the status that the exit code comes from.
        if (!output.failure)
          await output.reporter.onFinish?.({ ...report }, Object.assign(output.context, { compared }))
        output.close()
      } catch (error) {
        output.failure = describeFailure(output, error)
      }
    }
    for (const { name, file, failure } of this.#outputs) {
      if (name === 'html' && file && !failure) this.note(`Wrote ${pathToFileURL(file).href}`)
    }
    for (const { failure } of this.#outputs) if (failure) printNotice(failure)
    return this.#outputs.every(({ failure }) => !failure)
  }
}

function describeFailure({ name }: Output, error: unknown): string {
  const { stack, message } = recordError(error, 'runner')
  return isUsageError(error) ? message : `The reporter ${name} failed: ${stack ?? message}`
}

function toStdout(root: string): Pick<Output, 'context' | 'close'> {
  const isLive = process.stdout.isTTY && process.env.TERM !== 'dumb'
  return {
    context: {
      write: (text) => void process.stdout.write(text),
      writeError: (text) => void process.stderr.write(text),
      root,
      get width() {
        return terminalStyle().width
      },
      color: terminalStyle().color,
      destination: isLive ? 'terminal' : 'stream',
    },
    close() {},
  }
}

function toFile(file: string, root: string): Pick<Output, 'context' | 'close'> {
  function orExplain<T>(action: () => T): T {
    try {
      return action()
    } catch (error) {
      throw cannotWrite(relativeTo(root, file), error)
    }
  }
  orExplain(() => mkdirSync(path.dirname(file), { recursive: true }))
  const descriptor = orExplain(() => openSync(file, 'w'))
  let buffer = ''
  function flush(): void {
    orExplain(() => writeFileSync(descriptor, buffer))
    buffer = ''
  }
  function write(text: string): void {
    buffer += text
    if (buffer.length > FILE_BUFFER) flush()
  }
  return {
    context: { write, writeError: write, root, ...FILE_STYLE, destination: 'file' },
    close() {
      flush()
      closeSync(descriptor)
    },
  }
}
