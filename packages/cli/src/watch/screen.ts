import type { Status } from '@evals/core'
import { badge, clip, createStyle, oneLine, safeLine } from '@evals/reporters'
import { terminalStyle } from '../output/terminal'
import type { Selection } from '../run/collect'

/** Clears the screen but not the scrollback, where earlier outputs can still be read. */
const CLEAR = '\x1b[2J\x1b[H'

export function printHeading(
  { reason }: { reason: string },
  { files, namePattern, tags = [] }: Selection,
): void {
  const { colors, width } = createStyle(terminalStyle())
  const filters = [
    ...files.map((file) => `file ${file}`),
    ...(namePattern ? [`name /${namePattern.source}/`] : []),
    ...tags.map((tag) => `tag ${tag}`),
  ]
  const note = filters.length > 0 ? colors.dim(` (${safeLine(filters.join(', '))})`) : ''
  const heading = `${colors.bold(colors.blue(reason ? 'RERUN' : 'WATCH'))} ${safeLine(clip(reason, 100))}${note}`
  // A rerun is fitted to the screen, and counts on one row for this.
  process.stdout.write(
    reason && process.stdout.isTTY ? `${CLEAR}${oneLine(heading, width)}\n` : `\n${heading}\n`,
  )
}

export function printWaiting(status: Status): void {
  const { colors } = createStyle(terminalStyle())
  process.stdout.write(
    `\n${badge(status, colors)} Waiting for file changes. ${colors.dim('Press h for help, q to quit.')}\n`,
  )
}
