import assert from 'node:assert'
import { runInThisContext } from 'node:vm'
import { expect, test } from 'vitest'
import { check } from '../src'

// As text, so that no compiler changes what is read.
const checkOf = (source: string) => check('c', runInThisContext(`(assert) => ${source}`)(assert))
const context = { output: { items: [1], done: Promise.resolve() }, fixture: { verify() {} } }

test.each([
  `({ output }) => output.text?.includes('x')`,
  `({ output }) => output.text?.trim().toLowerCase().startsWith('x')`,
  `({ output }) => output.text?.match(/x/)`,
  `({ output }) => output.isValid`,
  `({ output }) => output.text && output.text.length > 0`,
  `({ output }) => output.items.find((item) => item > 1)`,
  `({ output }) => (output.items ? output.text?.includes('x') : false)`,
  `async ({ output }) => (await output).text?.includes('x')`,
  `function ({ output }) { if (!output) return false; return output.tags?.some((tag) => { return assert(tag) }) }`,
  `({ output }) => { assert.ok(output); const ok = output.text?.includes('x'); return ok }`,
])('undefined fails from %s', async (source) => {
  expect(await checkOf(source)(context)).toMatchObject({
    value: false,
    reason: expect.stringMatching(/^Returned undefined/),
  })
})

test.each([
  `({ output }) => assert.doesNotMatch(output.text ?? '', /sorry/i)`,
  `({ output }) => assert.match('x', /x/)`,
  `({ output }) => assert.ok(output.items?.includes(1))`,
  `({ output }) => { assert.equal(output.text?.length, undefined) }`,
  `({ output }) => output.items?.forEach((item) => assert.ok(item))`,
  `({ output }) => output.text && assert.match(output.text, /x/)`,
  `({ output }) => { if (output.text) return output.text.includes('x'); assert.ok(output.items) }`,
  `({ output }) => { if (!output.text) return; return assert.match(output.text, /x/) }`,
  `({ output }) => { const checked = assert.ok(output); return checked }`,
  `({ output }) => output.done`,
  `async ({ output }) => await output.done`,
  `({ fixture }) => fixture.verify?.()`,
  `() => assert.rejects(Promise.reject(new Error()))`,
  `assert.ok.bind(assert)`,
  `({ verify({ output }) { assert.ok(output) } }).verify`,
])('undefined passes from %s', async (source) => {
  expect(await checkOf(source)(context)).toMatchObject({ value: true })
})

const HELPERS = `
  const mentions = (output) => output.text?.includes('x')
  const later = async (output) => output.text?.includes('x')
  const through = (output) => mentions(output)
  function forgets(output) { output.items.includes(2) }
  const rules = { mentions, isValid(output) { return output.isValid } }
  const ensure = (output) => assert.ok(output.items)
  const ensureLater = async (output) => { await output.done; assert.ok(output) }
  const handsOn = (output) => output.done
  function refuses(output) { if (!output) throw new assert.AssertionError({}) }
  const suite = { test: ensure, verify(output) { this.test(output) }, get strict() { throw new Error('No key') } }
  const again = (depth) => (depth > 0 ? again(depth - 1) : ensure({ items: [] }))`
const withHelpers = (source: string) =>
  check('c', runInThisContext(`(assert) => {${HELPERS}\nreturn ${source}}`)(assert))

test.each([
  [`({ output }) => mentions(output)`, false],
  [`({ output }) => through(output)`, false],
  [`({ output }) => later(output)`, false],
  [`async ({ output }) => await later(output)`, false],
  [`({ output }) => { const ok = mentions(output); return ok }`, false],
  [`({ output }) => (0, rules.mentions)(output)`, false],
  [`({ output }) => rules.isValid(output)`, false],
  [`({ output }) => forgets(output)`, false],
  [`({ output }) => { mentions(output) }`, false],
  [`({ output }) => { output.items.some((item) => item > 1) }`, false],
  [`({ output }) => (output.text ? output.text.includes('x') : undefined)`, false],
  [`() => {}`, false],
  [`({ output }) => ensure(output)`, true],
  [`({ output }) => ensureLater(output)`, true],
  [`({ output }) => handsOn(output)`, true],
  [`({ output }) => { refuses(output) }`, true],
  [`({ output }) => { output.items.every((item) => ensure(output)) }`, true],
  [`({ output }) => { [output].some(ensure) }`, true],
  [`({ output }) => { output.should?.be.ok }`, true],
  [`() => again(2)`, true],
  [`({ output }) => suite.verify(output)`, true],
  [`({ output }) => { if (output.text) suite.strict.verify(output); ensure(output) }`, true],
  [`({ fixture: { verify: mentions } }) => mentions()`, true],
  [`({ output }) => { const mentions = ensure; return mentions(output) }`, true],
])('with helpers, undefined from %s passes: %s', async (source, value) => {
  expect(await withHelpers(source)(context)).toMatchObject({ value })
})
