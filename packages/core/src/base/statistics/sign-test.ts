/** The exact two-sided chance of a split this uneven, if each side were as likely to win. */
export function signTest(wins: number, losses: number): number {
  const count = wins + losses
  // In logarithms, since 2 to the power of a large count overflows.
  let logChance = -count * Math.LN2
  let tail = 0
  for (let taken = 0; taken <= Math.min(wins, losses); taken++) {
    tail += Math.exp(logChance)
    logChance += Math.log((count - taken) / (taken + 1))
  }
  // To 12 digits, which is all that the logarithms leave exact.
  return Math.min(1, Number((2 * tail).toPrecision(12)))
}
