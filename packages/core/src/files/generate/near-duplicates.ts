import type { Draft } from './questions'

/** Runs of three characters, since not every language puts spaces between words. */
interface Shape {
  runs: Set<string>
  numbers: string
}

function shapeOf(text: string): Shape {
  const plain = text.normalize('NFKC').toLowerCase()
  const characters = [...` ${plain.replace(/[\p{P}\s]+/gu, ' ').trim()} `]
  const runs = new Set(characters.slice(2).map((_, at) => characters.slice(at, at + 3).join('')))
  return { runs, numbers: (plain.match(/\p{N}+/gu) ?? []).sort().join() }
}

/** From 0 to 1. Texts with other numbers say other things, however alike they look. */
function likeness(a: Shape, b: Shape): number {
  if (a.numbers !== b.numbers) return 0
  let shared = 0
  for (const run of a.runs) if (b.runs.has(run)) shared++
  return shared / (a.runs.size + b.runs.size - shared) || 0
}

/** Says whether a case is new: not nearly the same input, nor a like input with nearly the same answer. */
export class SeenCases {
  readonly #seen: { input: Shape; answer: Shape }[] = []

  add(draft: Draft): void {
    this.#seen.push({ input: shapeOf(draft.input), answer: shapeOf(draft.answer) })
  }

  has(draft: Draft): boolean {
    const [input, answer] = [shapeOf(draft.input), shapeOf(draft.answer)]
    // Many questions share an answer such as "Yes".
    const isTelling = answer.runs.size >= 8
    for (const other of this.#seen) {
      const alike = likeness(input, other.input)
      if (alike >= 0.8 || (alike >= 0.4 && isTelling && likeness(answer, other.answer) >= 0.8)) return true
    }
    return false
  }
}
