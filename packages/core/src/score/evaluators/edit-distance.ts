import { distance } from 'fastest-levenshtein'

/** None of these joins its neighbour, so each code unit is a character. */
const PLAIN = /^[\t\n -\u02ff\u2010-\u2027]*$/
/** Each segment costs as much as the text given to the segmenter is long. */
const MAX_SIDE_BY_SIDE = 256
const CODE_UNITS = 0x10000

let segmenter: Intl.Segmenter | undefined

/** The edits from one text to the other, and the longer one's length, in characters as people see them. */
export function editDistance(first: string, second: string): { edits: number; length: number } {
  const texts = [first.normalize(), second.normalize()] as const
  const [a, b] = texts.every((text) => PLAIN.test(text)) ? texts : asCodeUnits(...texts)
  return { edits: distance(a, b), length: Math.max(a.length, b.length) }
}

/** Spells each character as one code unit. Those that only one text has match nothing, and so can share one. */
function asCodeUnits(first: string, second: string): [string, string] {
  const [a, b] = [graphemesOf(first), graphemesOf(second)]
  const inSecond = new Set(b)
  const common = [...new Set(a)].filter((character) => inSecond.has(character))
  if (common.length + 2 > CODE_UNITS)
    throw new RangeError('The texts have too many different characters to compare.')
  const units = new Map(common.map((character, index) => [character, String.fromCharCode(index + 2)]))
  const spell = (characters: string[], other: string): string =>
    characters.map((character) => units.get(character) ?? other).join('')
  return [spell(a, '\0'), spell(b, '\x01')]
}

function graphemesOf(text: string): string[] {
  segmenter ??= new Intl.Segmenter('en')
  const graphemes: string[] = []
  for (let start = 0, size = MAX_SIDE_BY_SIDE; start < text.length;) {
    const splitsPair = (text.codePointAt(start + size - 1) ?? 0) >= CODE_UNITS
    const end = start + size + Number(splitsPair)
    const found = Array.from(segmenter.segment(text.slice(start, end)), ({ segment }) => segment)
    // The last may go on past the window.
    if (end < text.length) found.pop()
    graphemes.push(...found)
    start += found.join('').length
    size = found.length > 0 ? MAX_SIDE_BY_SIDE : size * 2
  }
  return graphemes
}

/** 1 for the same text, 0 for texts with nothing in common. */
export function textSimilarity(a: string, b: string): number {
  const { edits, length } = editDistance(a, b)
  return length === 0 ? 1 : (length - edits) / length
}
