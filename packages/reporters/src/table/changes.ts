import {
  addTo,
  describeMove,
  percent,
  ROUNDING,
  type CaseChange,
  type CheckComparison,
  type EvaluationComparison,
} from '@evals/core'
import { safeLine } from '../text/safe-text'
import { mark, type Colors } from '../text/style'

/** The `old → new` parts of a table. With no comparison there are none. */
export class Changes {
  readonly #byCase = new Map<string, { change: CaseChange; isWorse: boolean }[]>()
  readonly #notes = new Map<string, string>()

  constructor(
    readonly comparison: EvaluationComparison | undefined,
    readonly colors: Colors,
  ) {
    const { worse = [], better = [], added = [], edited = [] } = comparison?.cases ?? {}
    for (const changes of [worse, better]) {
      for (const change of changes) {
        const entry = { change, isWorse: changes === worse }
        addTo(this.#byCase, change.id, entry)
      }
    }
    for (const { id } of added) this.#notes.set(id, 'new')
    for (const { id } of edited) this.#notes.set(id, 'edited')
  }

  noteOn(id: string): string[] {
    return this.#notes.has(id) ? [this.colors.cyan(`(${this.#notes.get(id)})`)] : []
  }

  assertionsOf(id: string): string[] {
    const level = (rate: number): string =>
      rate === 0 || rate === 1 ? mark(rate === 1, this.colors) : percent(rate)
    return (this.#byCase.get(id) ?? [])
      .filter(({ change }) => change.kind === 'assertion')
      .map(({ change, isWorse }) =>
        this.#paint(
          `${safeLine(change.check)}: ${level(change.before)} → ${level(change.after)}`,
          change,
          isWorse,
        ),
      )
  }

  scoreOf(id: string, name: string): string | undefined {
    const found = this.#byCase.get(id)?.find(({ change }) => change.kind === 'score' && change.check === name)
    return found && this.#paint(describeMove(found.change), found.change, found.isWorse)
  }

  assertionAverages(): string[] {
    return this.#moved('assertion').map((check) => `${safeLine(check.name)}: ${this.#average(check)}`)
  }

  scoreAverage(name: string): string | undefined {
    const check = this.#moved('score').find((each) => each.name === name)
    return check && this.#average(check)
  }

  #moved(kind: CheckComparison['kind']): CheckComparison[] {
    return (
      this.comparison?.checks.filter(
        (check) => check.kind === kind && Math.abs(check.after - check.before) > ROUNDING,
      ) ?? []
    )
  }

  #average(check: CheckComparison): string {
    const { red, green, yellow } = this.colors
    const isWorse = check.after < check.before !== (check.direction === 'lower')
    return (check.verdict === 'regressed' ? red : isWorse ? yellow : green)(describeMove(check))
  }

  /** Red is for what the gate holds against the run; a drop that may be noise is yellow. */
  #paint(text: string, { suspicion }: CaseChange, isWorse: boolean): string {
    if (!isWorse) return this.colors.green(text)
    if (suspicion === 'cleared') return this.colors.yellow(`${text} (noise)`)
    return (suspicion ? this.colors.red : this.colors.yellow)(text)
  }
}
