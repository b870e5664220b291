import { expect, test } from 'vitest'
import { historiesOf } from '../src/view/history'

interface Step {
  /** Commits are made in the order of the alphabet. */
  commit?: string
  passRate?: number
  latency?: number
  edited?: boolean
  watch?: boolean
  errored?: number
}

/** The runs are made in this order, and are named by their position. */
function historyOf(...steps: Step[]) {
  const runs = steps.map(({ commit, passRate = 1, latency, edited, watch, errored = 0 }, index) => {
    const [id, startedAt] = [String(index), new Date(1e12 + index).toISOString()]
    const committedAt = commit && new Date(commit.charCodeAt(0)).toISOString()
    const source = {
      run: id,
      startedAt,
      commit,
      committedAt,
      uncommitted: { count: Number(!!edited), files: [] },
    }
    const scores = latency ? [{ name: 'latency', mean: latency, isLowerBetter: true }] : []
    const evaluation = { file: 'a.eval.ts', name: 'a', source, runs: 10, errored, passRate, scores }
    return { id, startedAt, origin: { watch }, evaluations: [evaluation] }
  })
  const [{ points, falls }] = historiesOf(runs.reverse(), 50)
  return {
    points: points.map(({ run }) => Number(run)),
    falls: falls.map(({ score = 'pass rate', from, to }) => `${score} ${from.run} to ${to.run}`),
  }
}

const saves = (commit: string | undefined, count: number) =>
  Array(count).fill({ commit, watch: true, edited: !!commit })

test('saves in watch mode do not crowd out commits', () => {
  expect(
    historyOf({ commit: 'a' }, ...saves('a', 300), { commit: 'b', watch: true }, ...saves('b', 300)).points,
  ).toEqual([0, 300, 301, 601])
  expect(historyOf({}, ...saves(undefined, 300), {}).points).toEqual([0, 300, 301])
})

test.each<[string, Step[], string[]]>([
  [
    'a bisection finds its commit',
    [{ commit: 'a' }, { commit: 'd', passRate: 0.5 }, { commit: 'b' }, { commit: 'c', passRate: 0.5 }],
    ['pass rate 2 to 3'],
  ],
  ['a fall that was mended is none', [{ commit: 'a' }, { commit: 'b', passRate: 0.1 }, { commit: 'c' }], []],
  [
    'what lasted counts, not the deepest dip',
    [{}, { passRate: 0.1 }, {}, { passRate: 0.8 }],
    ['pass rate 2 to 3'],
  ],
  [
    'edits that were committed fall at the commit',
    [{ commit: 'a' }, { commit: 'a', edited: true, passRate: 0.5 }, { commit: 'b', passRate: 0.5 }],
    ['pass rate 0 to 2'],
  ],
  [
    'edits that are still there fall at once',
    [{ commit: 'a' }, { commit: 'a', edited: true, passRate: 0.5 }],
    ['pass rate 0 to 1'],
  ],
  ['a run with many errors is passed over', [{}, { passRate: 0, errored: 9 }], []],
  [
    'a score where lower is better falls by rising',
    [{ latency: 900 }, { latency: 200 }, { latency: 400 }],
    ['latency 1 to 2'],
  ],
])('%s', (_, steps, falls) => expect(historyOf(...steps).falls).toEqual(falls))
