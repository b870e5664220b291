// A label must not go to an output that its row no longer shows. But a spreadsheet rewrites cells unasked.

const NUMBER = /^[+-]?\d+(?:[.,]\d+)?(?:e[+-]?\d+)?$/i
/** Excel saves six digits of a long number. */
const PRECISION = 1e-5
/** What may be taken for a date, a time, an amount or a truth value, and come back in the spreadsheet's language. */
const VALUE = /^(?=.*\d)\P{L}{0,24}(?:\p{L}{1,9}\P{L}{0,24})?$|^(?:true|false)$/iu
const [FORMULA, FORMULA_ERROR] = [/^[=+\-@]/, /^(?:#\p{Lu}|Err:\d)/u]

/** `others` has the gist of every cell of that column, since one of those means that rows were mixed up. */
export function isSameCell(exported: string, saved: string, others: ReadonlySet<string>): boolean {
  const [then, now] = [exported.trim(), saved.trim()]
  if (then === now) return true
  if (NUMBER.test(then) && NUMBER.test(now)) return isSameNumber(then, now)
  if (gist(then) === gist(now)) return true
  if (FORMULA.test(then) && FORMULA_ERROR.test(now)) return true
  return VALUE.test(then) && !others.has(gist(now))
}

function isSameNumber(then: string, now: string): boolean {
  // A lone mark is a decimal point in one country, and groups thousands in another.
  const readings = (text: string): number[] => [
    Number(text.replace(',', '.')),
    ...(/[.,]\d{3}$/.test(text) ? [Number(text.replace(/[.,]/, ''))] : []),
  ]
  const isRounded = /[.,e]/i.test(now)
  return readings(then).some((a) =>
    readings(now).some((b) => Math.abs(a - b) <= (isRounded ? Math.abs(a) * PRECISION : 0)),
  )
}

/** Its letters and digits. Spreadsheets change spaces, line ends and quotation marks. */
export function gist(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '')
}
