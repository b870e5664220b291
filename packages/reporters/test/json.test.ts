import { expect, test } from 'vitest'
import { writeJson } from '../src/json'

test.each([
  ['a ## b', '"a ## b"'],
  ['é', '"é"'],
  ['a\x7f', '"a\\u007f"'],
  ['a\x9b', '"a\\u009b"'],
  ['a\u202e', '"a\\u202e"'],
  ['##vso[a]', '"\\u0023#vso[a]"'],
])('only what a terminal or a log would act on is escaped: %#', (value, expected) => {
  let written = ''
  writeJson(value, 0, (text) => (written += text))

  expect(written).toBe(expected)
})
