import type { Series } from './measurements'

type Checks = Map<string, Series>

const MAX_KINDS = 1000

/**
 * Gives a function that hands back one object for equal values. Most cases of a large suite have one
 * of a few patterns of passes, and a copy for each would be most of the gate's memory.
 */
export function checkSharer(): (checks: Checks) => Checks {
  const known = new Map<string, Checks>()
  return (checks) => {
    // Scores seldom repeat.
    if (known.size === MAX_KINDS) return checks
    const key = JSON.stringify([...checks.values()])
    if (!known.has(key)) known.set(key, checks)
    return known.get(key) as Checks
  }
}
