// Above 2^53, `JSON.parse` gives one number for several integers, and so changes the last digits of a long id.

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g
const MAY_HAVE_ONE = /(?:^|[\s:,[-])\d{16}/

/** As JSON would have it, with no exponent. */
export function digitsOf(value: number | bigint): string {
  const text = String(value)
  return text.includes('e+') ? value.toLocaleString('en-US', { useGrouping: false }) : text
}

/** Whether this is an integer that a number would give back with other digits. */
export function losesDigits(literal: string): boolean {
  return /^-?[1-9]\d{15,}$/.test(literal) && digitsOf(Number(literal)) !== literal
}

/** Such integers in a text that is valid JSON, and where they start. */
export function longIntegersIn(json: string): RegExpExecArray[] {
  return MAY_HAVE_ONE.test(json)
    ? [...json.matchAll(STRING_OR_NUMBER)].filter(([token]) => losesDigits(token))
    : []
}

/** `undefined` if the text has none. */
export function replaceLongIntegers(json: string, write: (digits: string) => string): string | undefined {
  let [result, done] = ['', 0]
  for (const { 0: digits, index } of longIntegersIn(json)) {
    result += json.slice(done, index) + write(digits)
    done = index + digits.length
  }
  return done > 0 ? result + json.slice(done) : undefined
}
