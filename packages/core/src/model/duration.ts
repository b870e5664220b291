import ms, { type StringValue } from 'ms'

/** Milliseconds, or a text with a unit such as `'500ms'`, `'2s'` or `'1.5m'`. */
export type Duration = number | `${number}${'ms' | 's' | 'm' | 'h'}`

/** Milliseconds, or `undefined` if the value is no positive duration. */
export function parseDuration(value: unknown): number | undefined {
  const milliseconds: unknown = typeof value === 'string' && value ? ms(value as StringValue) : value
  return typeof milliseconds === 'number' && milliseconds > 0 ? milliseconds : undefined
}

export function describeDuration(milliseconds: number): string {
  return milliseconds < 1000
    ? `${Number(milliseconds.toFixed(1))}ms`
    : `${Number((milliseconds / 1000).toFixed(2))}s`
}
