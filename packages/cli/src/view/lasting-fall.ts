import { ROUNDING } from '@evals/core'

/** A smaller share of a value is not worth a sentence. */
const LEAST_FALL = 0.01

/** The step from one item to the next that lost the most which was never made up for. Items with no value are passed over. */
export function lastingFall<Item>(
  items: readonly Item[],
  valueOf: (item: Item) => number | undefined,
  isLowerBetter: boolean,
): { from: Item; to: Item; before: number; after: number } | undefined {
  const sign = isLowerBetter ? -1 : 1
  const measured = items.filter((item) => valueOf(item) !== undefined)
  let fall: ReturnType<typeof lastingFall<Item>>
  let [bestSince, greatestLoss] = [-Infinity, 0]
  for (let index = measured.length - 1; index > 0; index--) {
    const [from, to] = [measured[index - 1], measured[index]] as [Item, Item]
    const [before, after] = [valueOf(from), valueOf(to)] as [number, number]
    bestSince = Math.max(bestSince, sign * after)
    const loss = sign * before - bestSince
    if (loss <= Math.max(Math.abs(before) * LEAST_FALL, greatestLoss + ROUNDING)) continue
    greatestLoss = loss
    fall = { from, to, before, after }
  }
  return fall
}
