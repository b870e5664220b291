import { groupDigits } from '@evals/core/portable'

/** Like `toFixed`, but an exact tie goes to the even digit, as in Pydantic Evals. */
function fixed(value: number, decimals: number): string {
  const exact = value.toFixed(Math.min(100, decimals + 30))
  const cut = exact.indexOf('.') + 1 + decimals
  const kept = exact.slice(0, cut).replace(/\.$/, '')
  const isTieAboveEven = /^50*$/.test(exact.slice(cut)) && /[02468]$/.test(kept)
  return groupDigits(isTieAboveEven ? kept : value.toFixed(decimals))
}

/** At least three significant figures and one decimal. */
export function formatFloat(value: number): string {
  if (value === 0) return '0.000'
  const magnitude = Math.floor(Math.log10(Math.abs(value)))
  return Math.abs(magnitude) > 15 ? value.toExponential(2) : fixed(value, Math.max(1, 2 - magnitude))
}

export function formatNumber(value: number): string {
  return Number.isSafeInteger(value) ? groupDigits(value) : formatFloat(value)
}

export function formatDuration(milliseconds: number): string {
  if (milliseconds === 0) return '0s'
  if (milliseconds < 1) return `${fixed(milliseconds * 1000, milliseconds < 0.001 ? 1 : 0)}µs`
  return milliseconds < 1000 ? `${fixed(milliseconds, 1)}ms` : `${fixed(milliseconds / 1000, 1)}s`
}

export function formatDollars(dollars: number): string {
  return `$${dollars === 0 || dollars >= 1 ? fixed(dollars, 2) : formatFloat(dollars)}`
}

/** What follows a mean that not every trial has a value for, such as ` (8/10)`. */
export function coverage(count: number, trials: number): string {
  return count < trials ? ` (${groupDigits(count)}/${groupDigits(trials)})` : ''
}
