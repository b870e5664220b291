import type { Json, TrialResult } from '@evals/core'
import { chunksIn } from '@evals/core/portable'
import { trialsOf } from '../account/trials'
import { whyNot } from './rows'
import type { CaseEntry, WholeCase } from './source'
import { textOf, withoutColours } from './value-text'

/** Upper case, since only there are `ß` and `ss`, or `ı` and `i`, alike. Accents go, however they were composed. */
function fold(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toUpperCase()
    .replace(/\s{2,}|[^\S ]/g, ' ')
}

/** Each word, or each phrase in double quotes. */
export function termsOf(search: string): string[] {
  return Array.from(fold(search).matchAll(/"([^"]+)"|\S+/g), ([word, phrase]) => phrase ?? word)
}

/** Whether every term is somewhere in what the page shows of the case. It reads no more than it must. */
export function hasTerms(terms: string[], entry: CaseEntry, read: () => WholeCase | undefined): boolean {
  let missing = terms
  for (const value of shownOf(entry, read)) {
    if (value === undefined) continue
    const shown = textOf(value as Json, '')
    // Within JSON a quote, a backslash or a line break is escaped, and either spelling may be asked for.
    const text = fold(
      typeof value !== 'string' && shown.includes('\\') ? `${shown} ${unescaped(shown)}` : shown,
    )
    missing = missing.filter((term) => !text.includes(term))
    if (missing.length === 0) return true
  }
  return false
}

function unescaped(json: string): string {
  return json.replace(/\\(["\\nrt])/g, (_, character: string) =>
    '"\\'.includes(character) ? character : ' ',
  )
}

function* shownOf(entry: CaseEntry, read: () => WholeCase | undefined): Generator<unknown> {
  yield* [entry.name, entry.note, ...(entry.tags ?? []), ...(entry.labels ?? [])]
  const whole = read()
  if (!whole) return
  yield* [whole.input, whole.expected, whole.metadata, whole.before]
  for (const result of trialsOf(whole)) yield* shownOfTrial(result)
  for (const { verdicts = [] } of whole.pairs ?? []) yield* verdicts.map(({ reason }) => reason)
}

function* shownOfTrial(result: TrialResult): Generator<unknown> {
  yield result.output
  yield whyNot(result)
  for (const { name = '', message } of [...result.errors, ...(result.retries ?? [])])
    yield withoutColours(`${name}: ${message}`)
  for (const results of [result.assertions, result.scores, result.labels])
    for (const [name, { reason }] of Object.entries<{ reason?: string }>(results))
      yield reason && withoutColours(`${name}: ${reason}`)
  yield result.logs && withoutColours(result.logs.map(({ text }) => text).join(''))
  yield* Object.entries(result.attributes).flat()
  for (const { id, text } of chunksIn(result) ?? []) yield* [id, text]
  for (const { name, inputParameters, output } of result.toolCalls ?? [])
    yield* [name, inputParameters, output]
  for (const { model, messages, reply } of result.modelCalls ?? []) {
    yield model
    for (const { text, toolCalls = [] } of [...messages.filter((each) => 'role' in each), ...reply])
      yield* [text, ...toolCalls.flatMap(({ name, inputParameters }) => [name, inputParameters])]
  }
  for (const { name, statusMessage, attributes, events = [] } of result.spans ?? [])
    yield* [name, statusMessage, attributes, ...events.flatMap((event) => [event.name, event.attributes])]
}
