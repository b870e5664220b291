import { stripVTControlCharacters } from 'node:util'
import { maskText } from '@evals/core'
import { writeJson } from '@evals/reporters/json'
import { defuseLogCommands, safeLine, safeText } from '@evals/reporters/safe-text'
import { hostMasking } from './host-masking'

const WIDTH_WITHOUT_TERMINAL = 120

export function terminalStyle(stream: NodeJS.WriteStream = process.stdout): {
  width: number
  color: boolean
} {
  const { COLUMNS, FORCE_COLOR, NO_COLOR, TERM } = process.env
  const isForced = FORCE_COLOR !== undefined && !['0', 'false'].includes(FORCE_COLOR)
  return {
    width: stream.columns || Number(COLUMNS) || WIDTH_WITHOUT_TERMINAL,
    color: !NO_COLOR && (FORCE_COLOR === undefined ? !!stream.isTTY && TERM !== 'dumb' : isForced),
  }
}

/** Output from outside any case goes to stderr, which keeps a machine format alone on stdout. */
export function printUserOutput(text: string): void {
  process.stderr.write(
    defuseLogCommands(safeText(maskText(stripVTControlCharacters(text), hostMasking.secrets))),
  )
}

/** A message of ours, which may quote names and values of the user's. */
export function printNotice(text: string): void {
  printUserOutput(`${text}\n`)
}

/** A command's result, on stdout. */
export function printLines(lines: readonly string[]): void {
  process.stdout.write(
    defuseLogCommands(lines.map((line) => `${safeLine(maskText(line, hostMasking.secrets))}\n`).join('')),
  )
}

/** A command's result under `--json`. */
export function printJson(value: unknown, depth: number): void {
  writeJson(value, depth, (text) => process.stdout.write(text))
  process.stdout.write('\n')
}
