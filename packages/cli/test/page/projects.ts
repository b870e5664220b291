import { PRELUDE } from '../support/project'

export const PIXEL =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=='

export const hostileText = (url: string) =>
  `</script><script>window.hacked = 1</script><!-- <img src="${url}/a" onerror="window.hacked = 1"> ![x](${url}/b) javascript:alert(1) \u2028`

/** Before and after a change that breaks 6 cases, adds 2 that fail, edits 1, deletes 2 and lowers a score. */
export const changing = (isAfter: boolean) => `${PRELUDE}
const isAfter = ${isAfter}
const ids = Array.from({ length: 20 }, (_, index) => index + 1).map((n) => (isAfter && n > 18 ? n + 2 : n))
evaluate('orders', {
  dataset: dataset('orders', { cases: ids.map((n) => ({ name: 'order ' + n, input: n, expected: 'shipped', metadata: isAfter && n === 10 ? 1 : 0 })) }),
  task: (n) => (n === 12 || (isAfter && (n <= 6 || n > 20)) ? 'lost' : 'shipped'),
  evaluators: [evals.equalsExpected()],
})
const story = (n) => isAfter && n === 2 ? 'Sorry, nobody here knows anything about that sort of thing at all.' : 'Your parcel left our depot on Monday and should reach you by Friday.'
evaluate('tone', { dataset: numbers(4), task: story, evaluators: [function warmth({ output }) { return output.startsWith('Sorry') ? 0.1 : 0.9 }] })
let goes = 0
evaluate('relapse', {
  dataset: numbers(2),
  task(n) {
    if (!isAfter || n === 1) return n
    if (++goes > 1) throw new Error('Broke on a re-run')
    return 0
  },
  evaluators: [evals.equalsExpected()],
})`

const FRUIT = `
const fruit = ['apple', 'pear', 'plum', 'fig', 'kiwi'].map((name, index) => ({ name, input: name, expected: 'a ripe ' + name, tags: index % 2 ? ['odd'] : [], skip: name === 'kiwi' }))
evaluate('fruit', {
  dataset: dataset('fruit', { cases: fruit }),
  repeat: 3,
  threshold: 0.9,
  task(name, { trial }) {
    if (name === 'fig' && trial === 2) throw new Error('No figs today')
    return (name === 'pear' || name === 'fig' || (name === 'plum' && trial === 1) ? 'a sour ' : 'a ripe ') + name
  },
  evaluators: [evals.equalsExpected(), function length({ input }) { return { score: input.length, reason: 'Counted ' + input } }, function initial({ input }) { return input[0] }],
})
evaluate.skip('vegetables', { dataset: numbers(1), task: (n) => n })
evaluate('clarity', {
  dataset: numbers(3),
  repeat: 2,
  threshold: { scores: { clarity: 0.9 } },
  task: (n, { trial }) => (n === 2 && trial === 1 ? 0.1 : 0.95),
  evaluators: [function clarity({ output }) { return output }],
  reportEvaluators: [function tally() { throw new Error('Cannot tally') }],
})`

const MANY = `
const kinds = ['billing-and-refunds', 'shipping-and-customs', 'account-and-login', 'returns-and-repairs', 'praise-and-thanks', 'everything-else']
evaluate('many', {
  dataset: dataset('many', { cases: Array.from({ length: 1200 }, (_, n) => ({ name: 'm' + n, input: n, expected: kinds[n % 6], tags: ['tag' + (n % 250)] })) }),
  task: (n) => kinds[n % 6],
  evaluators: [evals.equalsExpected(), function topic({ input }) { return 'topic' + (input % 13) }, function serial({ input }) { return 's' + input }, function size({ input }) { return input }],
  reportEvaluators: [evals.confusionMatrix()],
})`

const VALUES = String.raw`
const calling = (name) => [{ role: 'assistant', content: 'ok', toolsCalled: [null], tool_calls: name }]
const values = {
  quoted: [{ says: 'well "hello" there' }], path: [{ folder: 'C:\\Users\\me' }], accent: ['cafe\u0301'], city: ['İSTANBUL'],
  number: ['42', 42], rich: [{ at: new Date(0), seen: new Set([1n]), missing: NaN }], messages: [calling('erase'), calling('refund')],
}
evaluate('values', {
  dataset: dataset('values', { cases: Object.entries(values).map(([name, [, expected = 0]], input) => ({ name, input, expected })) }),
  task: (index) => Object.values(values)[index][0],
  evaluators: [evals.equalsExpected()],
})`

const VARIANTS = `
const wrong = { usual: (n) => n <= 20, alike: (n) => n <= 19, large: (n) => n === 1 || n === 2 || n === 30, tiny: (n) => n > 1 }
evaluate('models', {
  dataset: numbers(40),
  variants: wrong,
  task: (n, { variant }) => (variant(n) ? 0 : n),
  evaluators: [evals.equalsExpected(), function depth({ output, input }) { return output === 0 && input === 5 ? 1 : 0.5 }],
})
evaluate('scores', {
  dataset: numbers(3),
  variants: { crashy: 0.9, good: 0.8 },
  task: (n, { variant }) => { if (variant === 0.9 && n > 1) throw new Error('down'); return variant },
  evaluators: [function quality({ output }) { return output }],
})`

const AGENT = String.raw`
import { trace } from '@opentelemetry/api'
async function chat(messages) {
  const reply = await fetch(process.env.URL + '/v1/chat/completions', { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify({ model: 'gpt-4o', messages }) })
  return (await reply.json()).choices[0].message
}
const asked = [{ role: 'system', content: 'You give the weather.' }, { role: 'user', content: [{ type: 'text', text: 'Coat in Oslo?' }] }]
evaluate('agent', {
  dataset: dataset('agent', { cases: [{ name: 'plain', input: asked }, { name: 'traced', input: { messages: asked, traced: true } }] }),
  async task(input) {
    console.log('\x1b[32mready\x1b[0m to go')
    if (input.traced) trace.getTracer('app').startActiveSpan('lookup', (span) => {
      span.addEvent('cache miss', { place: 'Oslo' })
      span.recordException(new RangeError('No such station'))
      span.end()
    })
    evals.recordRetrieval([{ id: 'guide-7', score: 0.5, text: 'Dress warmly' }])
    const call = await chat(asked)
    await chat([{ role: 'user', content: 'Is that safe?' }])
    return (await chat([...asked, call, { role: 'tool', tool_call_id: 't1', content: 'minus 3 degrees' }])).content
  },
  evaluators: [async function judged() { return !!(await chat([{ role: 'user', content: 'Is that safe?' }])) }],
})`

const hostile = (url: string) => `
const text = ${JSON.stringify(hostileText(url))}
const imagesMapping = { web: { url: '${url}/c.png', local: false }, own: { url: '', local: true, base64: '${PIXEL}', mimeType: 'image/png' } }
const turns = [{ role: 'user', content: '[DEEPEVAL:IMAGE:web] [DEEPEVAL:IMAGE:own]' }]
evaluate(text, {
  dataset: dataset('d', { goldens: [{ name: text, scenario: text, tags: [text], turns, imagesMapping }] }),
  task: () => (console.log(text), text),
  evaluators: [() => ({ [text]: { value: false, reason: text }, ['__proto__']: 1, constructor: text })],
})`

/** One of everything that needs no baseline. */
export const assorted = (url: string) =>
  [PRELUDE, AGENT, FRUIT, MANY, VALUES, VARIANTS, hostile(url)].join('\n')
