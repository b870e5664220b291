import { evaluationKey } from '@evals/core'
import fc from 'fast-check'
import stringWidth from 'string-width'
import { expect, test } from 'vitest'
import { watchReporter } from '../src'
import { evaluated, reportOf, written } from './support'

/** Of the heading, "Running…", a blank line, "Waiting…" and the cursor. */
const FRAME = 5

async function rerun({ evaluations, cases, broken, lines }, screen) {
  const answer = (word: string) =>
    Array(lines).fill(`The answer is ${word}, for reasons that take a while to give.`).join('\n')
  const rows = Array.from({ length: cases }, (_, input) => ({
    name: `question ${input}`,
    input,
    expected: answer('yes'),
  }))
  const run = (wrong: number) =>
    Promise.all(
      Array.from({ length: evaluations }, (_, index) =>
        evaluated(
          rows,
          { task: (input) => answer(input < wrong && index % 2 === 0 ? 'no' : 'yes') },
          `suite ${index}`,
        ),
      ),
    )
  const previous = new Map((await run(0)).map((each) => [evaluationKey(each), each]))
  const reporter = watchReporter({ previous, evalFiles: [], table: undefined, brief: true })
  const pieces = await written(reporter, reportOf(await run(broken)), { destination: 'terminal', ...screen })
  return pieces.join('').trimEnd()
}

test('a rerun fits the screen, with the count of what broke and the verdict', async () => {
  const between = (min: number, max: number) => fc.integer({ min, max })
  const suite = fc.record({
    evaluations: between(1, 25),
    cases: between(1, 12),
    broken: between(1, 12),
    lines: between(1, 12),
  })
  const screen = fc.record({ height: between(16, 50), width: between(50, 140), color: fc.boolean() })
  await fc.assert(
    fc.asyncProperty(suite, screen, async (sizes, { height, width, color }) => {
      const text = await rerun(sizes, { height, width, color })
      const lines = text.split('\n')
      expect(lines.length).toBeLessThanOrEqual(height - FRAME)
      expect(lines.filter((line) => stringWidth(line) > width)).toEqual([])
      expect(text).toContain(`${Math.min(sizes.broken, sizes.cases)} broken`)
      expect(lines.at(-1)).toMatch(/Result.*FAIL/)
    }),
    { seed: 1, numRuns: 40 },
  )
})

test('in 30 rows the first broken case is shown and the rest are counted; a pipe gets more', async () => {
  const sizes = { evaluations: 1, cases: 20, broken: 12, lines: 1 }
  const text = await rerun(sizes, { height: 30, width: 100 })
  expect(text).toMatch(/BROKEN question 0\n +Output +The answer is \[-yes-\]\{\+no\+\}/)
  const shown = text.match(/BROKEN/g).length
  expect(text).toContain(`… and ${12 - shown} more cases: question ${shown},`)
  expect(text).toContain('12 of 20 runs failed an assertion')
  expect((await rerun(sizes, { width: 100 })).match(/BROKEN/g)).toHaveLength(8)
})

test('a save is called filtered only if it left something out', async () => {
  const evaluation = await evaluated([{ input: 1, expected: 1 }])
  async function isFiltered(evalFiles: string[], leftOut = []) {
    const reporter = watchReporter({ previous: new Map(), evalFiles, table: undefined, brief: true })
    const scope = { filters: [], paths: ['a.eval.ts'], leftOut }
    return (await written(reporter, reportOf([evaluation], { filtered: true, scope })))
      .join('')
      .includes('Filtered')
  }
  expect(await isFiltered(['a.eval.ts'])).toBe(false)
  expect(await isFiltered(['a.eval.ts', 'b.eval.ts'])).toBe(true)
  expect(await isFiltered(['a.eval.ts'], [{ file: 'a.eval.ts', name: 'other', cases: ['1'] }])).toBe(true)
})
