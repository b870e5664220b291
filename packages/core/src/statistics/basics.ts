export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0)
}

export function mean(values: readonly number[]): number {
  return sum(values) / values.length
}

// `Math.min(...values)` overflows the stack on a large dataset.
export function least(values: readonly number[]): number {
  return values.reduce((a, b) => Math.min(a, b), Infinity)
}

export function greatest(values: readonly number[]): number {
  return values.reduce((a, b) => Math.max(a, b), -Infinity)
}

export function range(values: readonly number[]): number {
  return greatest(values) - least(values)
}

/** Less than this is the rounding of floats, not a difference. */
export const ROUNDING = 1e-9
