import { groupDigits, plural, type RunEvent } from '@evals/core'
import type { ReporterContext } from '../reporter'
import { wrap } from '../text/layout'
import { safeLine } from '../text/safe-text'
import { createStyle } from '../text/style'

const REDRAW_MS = 100
/** Often enough that a CI system does not take a slow run for a dead one. */
const LOG_EVERY_MS = 10_000
const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏'
const CLEAR_LINE = '\r\x1b[K'

/** One line that is redrawn on a terminal, and now and then a plain line elsewhere. */
export class Progress {
  readonly #counts = { passed: 0, failed: 0, errored: 0, unchecked: 0 }
  readonly #startedAt = performance.now()
  readonly #timer: NodeJS.Timeout
  #evaluations = 0
  #planned = 0
  #reruns = 0
  /** Why the gate runs cases again. */
  #why: string | undefined
  #pairs = 0
  #announced = false
  #waitingFor: string | undefined

  constructor(readonly context: ReporterContext) {
    const isLive = context.destination === 'terminal'
    this.#timer = setInterval(() => this.#draw(), isLive ? REDRAW_MS : LOG_EVERY_MS).unref()
  }

  update(event: RunEvent): void {
    if (event.type === 'waiting') this.#waitingFor = event.host
    if (event.type === 'result') this.#counts[event.run.status]++
    if (event.type === 'judged') this.#pairs++
    if (event.type === 'rerun') this.#reruns++
    if (event.type === 'asking') this.#tellWhy(event.why)
    if (event.type !== 'planned') return this.#announce()
    this.#evaluations++
    this.#planned += event.cases.length * event.info.repeat
    queueMicrotask(() => this.#announce())
  }

  stop(): void {
    clearInterval(this.#timer)
    if (this.context.destination === 'terminal') this.context.write(CLEAR_LINE)
  }

  #tellWhy(why: string): void {
    // A log gets no line for each suspect that is settled.
    const kindOf = (text = ''): string => text.replace(/[\d,]+ suspects?/, '')
    const isNew = kindOf(why) !== kindOf(this.#why)
    this.#why = why
    if (isNew && this.context.destination !== 'terminal')
      this.context.write(`Running again, ${safeLine(why)}\n`)
  }

  #announce(): void {
    if (this.#announced || this.#evaluations === 0) return
    this.#announced = true
    const text = `Running ${plural(this.#evaluations, 'evaluation')}, ${plural(this.#planned, 'run')}`
    this.context.write(`${wrap(text, this.context.width).join('\n')}\n`)
  }

  #draw(): void {
    const { passed, failed, errored, unchecked } = this.#counts
    const { colors, width } = createStyle(this.context)
    const elapsedMs = performance.now() - this.#startedAt
    const parts = [
      this.#planned > 0 &&
        `${groupDigits(passed + failed + errored + unchecked)}/${groupDigits(this.#planned)} done`,
      failed > 0 && colors.red(`${groupDigits(failed)} failed`),
      errored > 0 && colors.red(`${groupDigits(errored)} errored`),
      unchecked > 0 && colors.yellow(`${groupDigits(unchecked)} unchecked`),
      this.#pairs > 0 && `${plural(this.#pairs, 'pair')} judged`,
      this.#reruns > 0 && plural(this.#reruns, 're-run'),
      this.#waitingFor && colors.yellow(`waiting for the rate limit of ${safeLine(this.#waitingFor)}`),
      colors.dim(`${Math.floor(elapsedMs / 1000)}s`),
      // Last, as a narrow terminal cuts the line.
      this.#why && safeLine(this.#why),
    ]
    const line = parts.filter(Boolean).join(', ')
    if (this.context.destination !== 'terminal') return this.context.write(`${line}\n`)
    const spinner = colors.cyan(SPINNER[Math.floor(elapsedMs / REDRAW_MS) % SPINNER.length])
    this.context.write(CLEAR_LINE + wrap(`${spinner} ${line}`, width - 1)[0])
  }
}
