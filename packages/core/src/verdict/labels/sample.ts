import { correctedRate, type Estimate, type Judged } from '../../base/statistics/prediction-powered'
import type { LabelRecord } from '../../model/label'
import type { TrialResult } from '../../model/records/trial-result'
import { shareOfPasses, type Opinion } from './opinions'
import type { Labellable, Output, Outputs } from './outputs'

const LEAST_LABELS = 30
/** One output in this many may lack a label. */
const GAP_EVERY = 10

/**
 * The longest start of the outputs' random order that is labelled with few gaps. It does not ask how a label came to
 * be given: those that were picked, filtered or made on other outputs lie scattered over the order, and make no start.
 */
export class Sample {
  readonly members: Output[]
  /** How many of its members have a label that counts, and how many lack one. */
  readonly labelled: number
  readonly gaps: number
  readonly needed: number

  constructor(
    readonly outputs: Outputs,
    readonly opinions: ReadonlyMap<string, Opinion>,
  ) {
    const { order } = outputs
    const labellable = order.filter(({ id }) => id)
    // With a label on every output none was chosen, and a small dataset could not otherwise get past one gap.
    const isEverything =
      labellable.every(({ id = '' }) => opinions.has(id)) && this.#labelledIn(order) * 2 > labellable.length
    this.members = isEverything ? order : order.slice(0, this.#denseStart())
    this.labelled = this.#labelledIn(this.members)
    this.gaps = this.members.filter(({ id }) => id).length - this.labelled
    this.needed = Math.max(1, Math.min(LEAST_LABELS, isEverything ? this.labelled : labellable.length))
  }

  #denseStart(): number {
    const { order } = this.outputs
    let [labelled, gaps, start] = [0, 0, { size: 0, gaps: 0 }]
    for (const [index, output] of order.entries()) {
      if (this.answersOn(output).length === 0) gaps += Number(output.id !== undefined)
      else if (gaps * GAP_EVERY <= gaps + ++labelled) start = { size: index + 1, gaps }
    }
    // Whoever went on, and left out more than that, was choosing. Their start is dense only by luck.
    const beyond = this.#labelledIn(order.slice(start.size, start.size + 2 * GAP_EVERY))
    return start.gaps > 0 && beyond >= GAP_EVERY / 2 ? 0 : start.size
  }

  #labelledIn(outputs: readonly Output[]): number {
    return outputs.filter((output) => this.answersOn(output).length > 0).length
  }

  answersOn({ id = '' }: Output): LabelRecord[] {
    return this.opinions.get(id)?.blind ?? []
  }

  /** What has no label that counts, in order. Someone who has answered has seen the verdict, and is not asked again. */
  waiting(person?: string): Labellable[] {
    const hasAnswered = (id: string): boolean =>
      !!this.opinions.get(id)?.answers.some(({ by }) => by === person)
    return this.outputs.order.filter(
      (each): each is Labellable => !!each.id && this.answersOn(each).length === 0 && !hasAnswered(each.id),
    )
  }

  /** A gap may be one because it is hard, so the interval allows for all of them failing, and all of them passing. */
  estimate(passes: (result: TrialResult) => boolean): Estimate {
    const { order } = this.outputs
    const judge = ({ result }: Output): number => Number(passes(result))
    const passed = order.filter(judge).length
    const assuming = (gap: number | undefined): Estimate => {
      const judged = this.members.flatMap((output): Judged[] => {
        const answers = this.answersOn(output)
        // A task that failed has nothing for a person to pass.
        const person = output.id === undefined ? 0 : answers.length > 0 ? shareOfPasses(answers) : gap
        return person === undefined ? [] : [[person, judge(output)]]
      })
      const count = order.length - judged.length
      return correctedRate(judged, { count, passed: passed - judged.filter(([, verdict]) => verdict).length })
    }
    const { rate } = assuming(undefined)
    return { rate, low: Math.min(rate, assuming(0).low), high: Math.max(rate, assuming(1).high) }
  }
}
