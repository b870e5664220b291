import { PRELUDE, type Files } from './project'

// Projects with known faults, and what any report of them must say. Nothing here asks the product.

type Fate = keyof typeof CAUSES | 'passes' | 'known' | 'fixed'

/** By what becomes of a case, the words of the cause that must name it. */
const CAUSES = {
  fails: /failed an assertion|pass rate, .* is below/,
  errors: /runs? errored/,
  unchecked: /went unchecked: no evaluator|pass rate, .* is below/,
  low: /The mean of quality/,
  skipped: /marked skip/,
  broken: /got worse.*: right/,
  edited: /got worse.*: right/,
  sank: /got worse.*: quality/,
  added: /new or edited cases? fails?/,
  removed: /of the baseline did not run/,
}

export interface Planted {
  evaluation: string
  name: string
  fate: Fate
  /** The one trial, from 0, that goes wrong. Without it, all do. */
  trial?: number
  cause?: RegExp
}

const KINDS = {
  strict: { options: {}, fates: ['fails', 'errors', 'unchecked', 'skipped'] },
  rate: { options: { threshold: 0.999 }, fates: ['fails', 'unchecked', 'errors'] },
  mean: { options: { threshold: { scores: { quality: 0.999 } } }, fates: ['low', 'fails', 'skipped'] },
  gated: { options: {}, fates: ['broken', 'sank', 'added', 'removed', 'edited', 'errors', 'known', 'fixed'] },
} satisfies Record<string, { options: object; fates: Fate[] }>

const REPEAT = 3
const ONE_TRIAL: Fate[] = ['fails', 'errors', 'unchecked', 'low']
export const CASE_NAME = /\bcase\d+x\b/g

function source(name: string, cases: Planted[], options: object, isAfter: boolean): string {
  const rows = cases
    .filter(({ fate }) => fate !== (isAfter ? 'removed' : 'added'))
    .map(({ name, fate, trial }) => {
      const isWrong = isAfter ? ['fails', 'broken', 'edited', 'added', 'known'] : ['known', 'fixed']
      const does = isWrong.includes(fate) ? 'wrong' : isAfter ? fate : 'passes'
      return {
        name,
        does,
        trial,
        input: isAfter && fate === 'edited' ? `${name}, reworded` : name,
        skip: fate === 'skipped',
      }
    })
  return `${PRELUDE}
const rows = ${JSON.stringify(rows)}
evaluate('${name}', {
  ...${JSON.stringify(options)},
  repeat: ${REPEAT},
  dataset: dataset('d', { cases: rows.map(({ name, input, skip }) => ({ name, input, skip })) }),
  task(input, { trial }) {
    const row = rows.find((each) => each.input === input)
    const does = (row.trial ?? trial) === trial ? row.does : 'passes'
    if (does === 'errors') throw new Error('Planted')
    return does
  },
  evaluators: [({ output }) => output === 'unchecked' ? {} : { right: output !== 'wrong', quality: ['low', 'sank'].includes(output) ? 0.1 : 1 }],
})`
}

/** `counts` are random numbers, which say how many cases meet each fate, and in which trial. */
export function plant(kinds: (keyof typeof KINDS)[], counts: number[]) {
  let [drawn, named] = [0, 0]
  const draw = (below: number): number => counts[drawn++ % counts.length] % below
  const [before, after]: Files[] = [{}, {}]
  const planted = kinds.flatMap((kind, index) => {
    const evaluation = `${kind}${index}`
    const { fates, options } = KINDS[kind]
    // The first of each kind meets every fate, so that no seed leaves one untested.
    const least = kinds.indexOf(kind) === index ? 1 : 0
    const drawnFates = fates.flatMap((fate, at) => Array<Fate>(draw(3) + (at === 0 ? 1 : least)).fill(fate))
    const cases = [...drawnFates, ...Array<Fate>(3 + draw(30)).fill('passes')]
      .map((fate) => ({ fate, place: draw(1000) }))
      .sort((a, b) => a.place - b.place)
      .map(({ fate }): Planted => {
        const trial = ONE_TRIAL.includes(fate) ? draw(REPEAT) : undefined
        return { evaluation, name: `case${++named}x`, fate, trial, cause: CAUSES[fate] }
      })
    before[`${evaluation}.eval.ts`] = source(evaluation, cases, options, false)
    after[`${evaluation}.eval.ts`] = source(evaluation, cases, options, true)
    return cases
  })
  return { before, after, planted }
}
