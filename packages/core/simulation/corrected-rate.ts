import { correctedRate, type Judged } from '../src/base/statistics/prediction-powered'
import { seeded } from './simulate'

export const LEAST_COVERAGE = 0.93
export const RATES = [0.5, 0.6, 0.7, 0.8, 0.9, 0.95]
/** How often each passes a good output, and a bad one. */
export const JUDGES = {
  perfect: [1, 0],
  good: [0.95, 0.1],
  lenient: [0.99, 0.5],
  fair: [0.85, 0.2],
  useless: [0.7, 0.7],
  'always passes': [1, 1],
  contrary: [0.2, 0.8],
} as const

export interface Setting {
  rate: number
  judge: keyof typeof JUDGES
  labels: number
  unlabelled: number
}

/** How often the interval holds the true rate, and its mean width. */
export function coverageOf(
  { rate, judge, labels, unlabelled }: Setting,
  draws: number,
  seed: number,
): { coverage: number; width: number } {
  const random = seeded(seed)
  const [passesGood, passesBad] = JUDGES[judge]
  function draw(): Judged {
    const isGood = random() < rate
    return [Number(isGood), Number(random() < (isGood ? passesGood : passesBad))]
  }
  const chances = binomialAtMost(unlabelled, rate * passesGood + (1 - rate) * passesBad)
  let [covered, width] = [0, 0]
  for (let each = 0; each < draws; each++) {
    const luck = random()
    const passed = chances.findLastIndex((chance) => chance < luck) + 1
    const { low, high } = correctedRate(Array.from({ length: labels }, draw), { count: unlabelled, passed })
    covered += Number(low <= rate && rate <= high)
    width += high - low
  }
  return { coverage: covered / draws, width: width / draws }
}

/** For each count below `size`, the chance of at most that many. It saves a draw for each unlabelled output. */
function binomialAtMost(size: number, rate: number): number[] {
  let [logWays, total] = [0, 0]
  return Array.from({ length: size }, (_, count) => {
    total += Math.exp(logWays + count * Math.log(rate) + (size - count) * Math.log(1 - rate))
    logWays += Math.log((size - count) / (count + 1))
    return total
  })
}
