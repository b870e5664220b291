import {
  findNodeAtLocation,
  parse,
  parseTree,
  printParseErrorCode,
  type Node,
  type ParseError,
} from 'jsonc-parser'
import { longIntegersIn } from '../../../base/values/long-integers'
import type { Path, Problems } from '../problems'
import { inexactNumber, lineFinder, TOO_DEEP } from './limits'

export function parseJson(text: string, problems: Problems): unknown {
  const lineAt = lineFinder(text)
  let tree: { root?: Node } | undefined
  problems.lineOf = (path: Path) => {
    tree ??= { root: unlessTooDeep(() => parseTree(text)) }
    const node = tree.root && findNodeAtLocation(tree.root, [...path])
    return node && lineAt(node.offset)
  }
  return parseValue(text, (offset, message) => problems.add(lineAt(offset), message))
}

/** One value per line. A bad line is reported and the rest are still read. */
export function parseJsonLines(text: string, problems: Problems): unknown[] {
  const values: unknown[] = []
  const lines: number[] = []
  text.split(/\r\n?|\n/).forEach((line, index) => {
    if (line.trim() === '') return
    const value = parseValue(line, (_, message) =>
      problems.add(index + 1, `${message} Each line must be one whole value.`),
    )
    if (value === undefined) return
    values.push(value)
    lines.push(index + 1)
  })
  problems.lineOf = ([index]) => lines[index as number]
  return values
}

function parseValue(text: string, report: (offset: number, message: string) => void): unknown {
  try {
    const value: unknown = JSON.parse(text)
    for (const { 0: digits, index } of longIntegersIn(text)) report(index, inexactNumber(digits) as string)
    return value
  } catch {
    // Node's own message has no position on every version.
    const errors: ParseError[] = []
    unlessTooDeep(() => void parse(text, errors, { disallowComments: true }))
    const [first] = errors
    if (!first) return void report(0, TOO_DEEP)
    const what = printParseErrorCode(first.error)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase()
    const near = text.slice(first.offset, first.offset + 30).split(/[\r\n]/, 1)[0]
    const hint =
      what === 'end of file expected' && near?.startsWith('{') ? ' If it is JSON Lines, name it .jsonl.' : ''
    return void report(
      first.offset,
      `This is not valid JSON: ${what} ${near ? `at ${near}` : 'at the end'}.${hint}`,
    )
  }
}

function unlessTooDeep<T>(read: () => T): T | undefined {
  try {
    return read()
  } catch (error) {
    if (error instanceof RangeError) return undefined
    throw error
  }
}

const PYTHON_WORDS: Record<string, string> = { True: 'true', False: 'false', None: 'null' }
const PYTHON_TOKEN = /"(?:[^"\\]|\\.)*"|'((?:[^'\\]|\\.)*)'|True|False|None/g

/** JSON in a cell, which may have trailing commas or be a Python literal. `undefined` if it is neither. */
export function parseJsonCell(cell: string): unknown {
  const json = cell.replace(PYTHON_TOKEN, (token, quoted?: string) =>
    quoted === undefined
      ? (PYTHON_WORDS[token] ?? token)
      : `"${quoted.replace(/\\.|"/g, (part) => ({ '"': '\\"', "\\'": "'", '\\x': '\\u00' })[part] ?? part)}"`,
  )
  let isBad = false
  const value = parseValue(json.replace(/("(?:[^"\\]|\\.)*")|,(?=\s*[\]}])/g, '$1'), () => (isBad = true))
  return isBad ? undefined : value
}
