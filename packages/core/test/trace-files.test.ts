import fc from 'fast-check'
import { expect, test } from 'vitest'
import { exchange, fileOf, hex, read, request, save, span } from './support/trace-files'

test('the cases are the same however the spans are spelt, split, repeated and ordered', async () => {
  const spans = [1, 2, 3].flatMap((trace) => [
    span(trace, 0, {}, { trace: trace + 250 }),
    span(9, trace, exchange(`Question\u2028${trace}`, `Answer ${trace}`), { trace: trace + 250 }),
  ])
  const spellings = [
    (text: string) => text,
    (text: string) =>
      text.replace(
        /"([\da-f]{16}|[\da-f]{32})"/g,
        (_, id) => `"${Buffer.from(id, 'hex').toString('base64')}"`,
      ),
    (text: string) => text.replace(/"[\da-f]{32}"/g, (id) => id.toUpperCase()),
    (text: string) =>
      text
        .replace('resourceSpans', 'batches')
        .replace('scopeSpans', 'instrumentationLibrarySpans')
        .replace(/"(\d{19})"/g, '$1'),
    (text: string) =>
      text.replace(/"[a-z]+[A-Z]\w+":/g, (key) =>
        key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
      ),
  ]
  const layouts = [
    (all: string[]) => `\uFEFF${all.join('\r\n\r\n')}`,
    (all: string[]) => `[\n${all.join(',\n')}\n]`,
  ]
  const property = fc.asyncProperty(
    fc.shuffledSubarray([...spans, ...spans], { minLength: 12 }),
    fc.infiniteStream(fc.constantFrom(...spellings)),
    fc.constantFrom(...layouts),
    async (shuffled, spell, layout) => {
      const cases = await read(
        save(layout(shuffled.map((each) => spell.next().value(JSON.stringify(request(each)))))),
      )
      expect(cases.map(({ input, output, spans }) => [input, output, spans!.length])).toEqual(
        [1, 2, 3].map((trace) => [`Question\u2028${trace}`, `Answer ${trace}`, 2]),
      )
    },
  )
  await fc.assert(property, { seed: 22, numRuns: 25 })
})

test('a span that is its own ancestor still gives its case', async () => {
  expect(await read(fileOf(span(1, 2, {}), span(2, 1, exchange('a', 'b'))))).toMatchObject([
    { input: 'a', output: 'b' },
  ])
})

const GOOD = JSON.stringify(request(span(1, 0, exchange('a', 'b'))))

test.each([
  [`${GOOD}\n${GOOD.slice(0, 90)}`, /\.json:2: this is not JSON/],
  [`${GOOD}\n{"name":"a span"}`, /\.json:2: traces must be OTLP JSON/],
  [GOOD.replace(hex(1, 32), 'no id'), /a span needs a "traceId"/],
  [JSON.stringify(request(span(1, 0, {}))), /of 1 trace, none shows an input: 0+1 \(span 1\)/],
  ['', /there are no spans/],
])('a file that gives no sure cases is refused: %#', async (text, message) => {
  await expect(read(save(text))).rejects.toThrow(message)
})
