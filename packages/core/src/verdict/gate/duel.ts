import { ROUNDING } from '../../base/statistics/basics'
import { plural } from '../../base/wording'
import { rerunsOf, upwards, valuesIn, type MeasuredCase, type Purpose, type Series } from './measurements'
import { toleranceAt, type Suspect } from './suspect'

/** The chance that any duel of a run is confirmed by luck. */
const FALSE_ALARM = 0.005
const MAX_PAIRS = 40
/** From this many pairs on, at least one in this many must count against the new code. */
const PATIENCE = 6
const PAIR: readonly Purpose[] = ['pair-new', 'pair-old']

/** All the duels of a run. The more there are, the more each must show. */
export interface Field {
  size: number
}

type Subject = Pick<Suspect, 'testCase' | 'key' | 'series' | 'isBad'>
type Tally = { state: Suspect['state'] | 'moot'; lost: number; pairs: number }

/** If the code makes no difference, a pair that is no tie is a toss of a coin. */
function lossesNeeded(duels: number): number {
  return Math.ceil(Math.log2(duels / FALSE_ALARM))
}

function givesUp(lost: number, pairs: number): boolean {
  return pairs === MAX_PAIRS || (pairs >= PATIENCE && lost * PATIENCE < pairs)
}

/** For one of that many duels, given the chances that the new code loses and wins a pair. */
export function chanceToConfirm(losing: number, winning: number, duels: number): number {
  let confirmed = 0
  // By the number of pairs lost, the chance that the duel is still open.
  let open = Array.from({ length: lossesNeeded(duels) }, (_, lost) => Number(lost === 0))
  for (let pairs = 1; pairs <= MAX_PAIRS; pairs++) {
    confirmed += (open.at(-1) ?? 0) * losing
    open = open.map((chance, lost, last) =>
      givesUp(lost, pairs) ? 0 : chance * (1 - losing - winning) + (last[lost - 1] ?? 0) * losing,
    )
  }
  return confirmed
}

/** A suspect that is tried in pairs: the old code and the new, at the same time. Drift moves both alike. */
export class Duel implements Suspect {
  readonly testCase: MeasuredCase
  readonly key: string
  readonly series: Series
  readonly isBad: Suspect['isBad']

  constructor(
    { testCase, key, series, isBad }: Subject,
    readonly field: Field,
    /** Takes over if the old code turns out not to have the check. */
    readonly fallback?: Suspect,
  ) {
    this.testCase = testCase
    this.key = key
    this.series = series
    this.isBad = isBad
    field.size++
  }

  get state(): Suspect['state'] {
    const { state } = this.#tally()
    return state === 'moot' ? (this.fallback?.state ?? 'cleared') : state
  }

  get needs(): readonly Purpose[] {
    return this.#successor?.needs ?? PAIR
  }

  get missing(): number {
    return this.#successor?.missing ?? lossesNeeded(this.field.size) - this.#tally().lost
  }

  get evidence(): string {
    const { lost, pairs } = this.#tally()
    return this.#successor?.evidence ?? `${plural(pairs, 'pair')} of runs (the old code won ${lost})`
  }

  get found(): Suspect['found'] {
    const { pairs } = this.#tally()
    const of = (purpose: Purpose): number[] =>
      valuesIn(rerunsOf(this.testCase, purpose).slice(0, pairs), this.key)
    return this.#successor?.found ?? { before: of('pair-old'), after: of('pair-new') }
  }

  get #successor(): Suspect | undefined {
    return this.#tally().state === 'moot' ? this.fallback : undefined
  }

  #tally(): Tally {
    const [ofNew, ofOld] = [rerunsOf(this.testCase, 'pair-new'), rerunsOf(this.testCase, 'pair-old')]
    let [lost, pairs, badInBoth] = [0, 0, 0]
    const end = (state: Tally['state']): Tally => ({ state, lost, pairs })
    while (pairs < Math.min(ofNew.length, ofOld.length)) {
      const [fresh, old] = [ofNew[pairs], ofOld[pairs++]]
      // An error of the new code fails the run by itself.
      if (!fresh) return end('open')
      if (!old) return end('unanswered')
      const [after, before] = [fresh.get(this.key), old.get(this.key)]
      if (pairs === 1 && before === undefined) return end('moot')
      const gain = this.#gain(before, after)
      if (gain > 0) return end('cleared')
      if (gain < 0 && ++lost >= lossesNeeded(this.field.size)) return end('confirmed')
      if (gain === 0 && after !== undefined && this.isBad([after])) badInBoth++
      if (givesUp(lost, pairs)) return end(badInBoth + lost === pairs ? 'drift' : 'cleared')
    }
    return end('open')
  }

  /** 1 if the new code did better, -1 if the old, and 0 for a tie. A result is better than none. */
  #gain(before: number | undefined, after: number | undefined): number {
    if (before === undefined || after === undefined)
      return Number(after !== undefined) - Number(before !== undefined)
    const [from, to] = upwards([before, after], this.series) as [number, number]
    const isScore = this.series.kind === 'score'
    const tolerance = isScore ? Math.min(toleranceAt(from, this.series), toleranceAt(to, this.series)) : 0
    return Math.abs(to - from) > tolerance + ROUNDING ? Math.sign(to - from) : 0
  }
}
