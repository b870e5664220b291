import { describeMove, percent, ROUNDING, type CheckComparison, type EvaluationComparison } from '@evals/core'
import { movesByCase, type Move } from '../account'
import { safeLine } from '../text/safe-text'
import { mark, type Colors } from '../text/style'

/** The `old → new` parts of a table. With no comparison there are none. */
export class Changes {
  readonly #moves: Map<string, Move[]>
  readonly #notes = new Map<string, string>()

  constructor(
    readonly comparison: EvaluationComparison | undefined,
    readonly colors: Colors,
  ) {
    const { added = [], edited = [] } = comparison?.cases ?? {}
    this.#moves = movesByCase(comparison)
    for (const { id } of added) this.#notes.set(id, 'new')
    for (const { id } of edited) this.#notes.set(id, 'edited')
  }

  noteOn(id: string): string[] {
    return this.#notes.has(id) ? [this.colors.cyan(`(${this.#notes.get(id)})`)] : []
  }

  assertionsOf(id: string): string[] {
    const level = (rate: number): string =>
      rate === 0 || rate === 1 ? mark(rate === 1, this.colors) : percent(rate)
    return (this.#moves.get(id) ?? [])
      .filter(({ kind }) => kind === 'assertion')
      .map((move) =>
        this.#paint(`${safeLine(move.check)}: ${level(move.before)} → ${level(move.after)}`, move),
      )
  }

  scoreOf(id: string, name: string): string | undefined {
    const move = this.#moves.get(id)?.find(({ kind, check }) => kind === 'score' && check === name)
    return move && this.#paint(describeMove(move), move)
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
  #paint(text: string, { suspicion, isWorse }: Move): string {
    if (!isWorse) return this.colors.green(text)
    if (suspicion === 'cleared') return this.colors.yellow(`${text} (noise)`)
    return (suspicion ? this.colors.red : this.colors.yellow)(text)
  }
}
