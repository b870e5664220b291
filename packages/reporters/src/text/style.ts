import picocolors from 'picocolors'

export type Colors = ReturnType<typeof picocolors.createColors>

/** How much room there is, and whether to colour. */
export interface Style {
  width: number
  colors: Colors
}

const LEAST_WIDTH = 20

export function createStyle({ width = 120, color = false }: { width?: number; color?: boolean }): Style {
  return { width: Math.max(width, LEAST_WIDTH), colors: picocolors.createColors(color) }
}

export function mark(passed: boolean, colors: Colors): string {
  return passed ? colors.green('✔') : colors.red('✗')
}
