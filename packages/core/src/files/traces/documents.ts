import { createReadStream } from 'node:fs'
import { UsageError } from '../../base/usage-error'
import { parseKeepingDigits, tryParseJson } from '../../base/values/json'
import { Problems } from '../datasets/problems'
import { parseJson } from '../datasets/syntax/json'
import { readText } from '../disk/read-text'

const MAX_BYTES = 200e6

export interface TraceFile {
  path: string
  label: string
  /** As first seen. A collector may be adding to it. */
  size: number
}

/** One JSON text: a line of the file, or all of it. */
export interface JsonDocument {
  text: string
  file: TraceFile
  line?: number
}

function tooLarge(where: string): UsageError {
  return new UsageError(
    'BAD_DATASET',
    `${where} is one JSON text of over ${MAX_BYTES / 1e6} MB. Export the traces as JSON Lines, which may have any size.`,
  )
}

/** Not with `readline`, which also breaks at U+2028 and takes bytes that are not UTF-8. */
async function* linesOf({ path, label, size }: TraceFile): AsyncGenerator<string> {
  const decoder = new TextDecoder('utf-8', { fatal: true })
  const decode = (bytes?: Buffer): string => {
    try {
      return decoder.decode(bytes, { stream: !!bytes })
    } catch {
      throw new UsageError(
        'NOT_TEXT',
        `${label}: this is not UTF-8 text. Export the traces as JSON, not compressed and not protobuf.`,
      )
    }
  }
  let rest = ''
  if (size === 0) return
  for await (const chunk of createReadStream(path, { end: size - 1 })) {
    const lines = decode(chunk as Buffer).split('\n')
    lines[0] = rest + lines[0]
    rest = lines.pop() as string
    if (rest.length > MAX_BYTES) throw tooLarge(label)
    yield* lines
  }
  yield rest + decode()
}

/** A collector writes JSON Lines under any name, so the first line tells which it is. */
export async function* documentsOf(file: TraceFile): AsyncGenerator<JsonDocument> {
  let [line, isFirst] = [0, true]
  for await (const text of linesOf(file)) {
    line++
    if (!/\S/.test(text)) continue
    if (isFirst && tryParseJson(text) === undefined) {
      if (file.size > MAX_BYTES) throw tooLarge(`${file.label}, whose first line is not JSON by itself,`)
      yield { text: readText(file.path, file.label), file }
      return
    }
    isFirst = false
    yield { text, file, line }
  }
}

export function placeOf({ file, line }: JsonDocument): string {
  return line ? `${file.label}:${line}` : file.label
}

/** Not as a dataset's JSON is, which refuses the long numbers that Tempo has for times. */
export function parseDocument(document: JsonDocument): unknown {
  const data = parseKeepingDigits(document.text)
  if (data !== undefined) return data
  const problems = new Problems(document.file.label)
  if (!document.line) parseJson(document.text, problems)
  problems.throwIfAny()
  throw new UsageError(
    'BAD_DATASET',
    `${placeOf(document)}: this is not JSON. If it was cut short while it was being written, remove the line.`,
  )
}
