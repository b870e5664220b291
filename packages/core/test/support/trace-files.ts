import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { afterAll } from 'vitest'
import { dataset } from '../../src/files/define-dataset'
import { observationOfTrace } from '../../src/observe/from-trace'

export const folder = mkdtempSync(path.join(tmpdir(), 'traces-'))
afterAll(() => rmSync(folder, { recursive: true }))

let files = 0
export function save(text: string): string {
  const file = path.join(folder, `${++files}.json`)
  writeFileSync(file, text)
  return file
}

export const hex = (number: number, digits: number): string => number.toString(16).padStart(digits, '0')
const valueOf = (value: unknown) =>
  typeof value === 'number'
    ? { intValue: String(value) }
    : { stringValue: typeof value === 'string' ? value : JSON.stringify(value) }
export const pairsOf = (attributes: object) =>
  Object.entries(attributes).map(([key, value]) => ({ key, value: valueOf(value) }))

/** Span `id` starts at second `id`. One with no parent outlasts the rest. */
export function span(
  id: number,
  parent: number,
  attributes: object,
  { trace = 1, ...more }: Record<string, unknown> = {},
) {
  return {
    traceId: hex(trace as number, 32),
    spanId: hex(id, 16),
    parentSpanId: parent ? hex(parent, 16) : '',
    name: `span ${id}`,
    startTimeUnixNano: `${1_700_000_000 + id}000000000`,
    endTimeUnixNano: `${1_700_000_000 + (parent ? id : 99)}500000000`,
    attributes: pairsOf(attributes),
    ...more,
  }
}
export const request = (...spans: object[]) => ({ resourceSpans: [{ scopeSpans: [{ spans }] }] })
export const fileOf = (...spans: object[]): string => save(JSON.stringify(request(...spans)))

export async function read(traces: string, options = {}) {
  const { cases } = await dataset('d', { traces, ...options }).load()
  return cases.map(({ input, trace }) => ({
    input,
    error: trace!.error,
    ...observationOfTrace(trace!, undefined),
  }))
}

export const says = (role: string, content: string) => ({ role, parts: [{ type: 'text', content }] })
export const chat = (prompt: object[], reply?: object) => ({
  'gen_ai.operation.name': 'chat',
  'gen_ai.input.messages': prompt,
  ...(reply && { 'gen_ai.output.messages': [reply] }),
  'gen_ai.usage.input_tokens': 10,
  'gen_ai.usage.output_tokens': 2,
})
export const exchange = (question: string, answer: string) =>
  chat([says('user', question)], says('assistant', answer))
