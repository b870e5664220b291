// What monitor() costs a server. Alone, after a build: npx tsx scripts/bench/live.ts
import { execFileSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'

const TITLE = 'live scoring'
const [TARGET_MICROSECONDS, TARGET_GROWTH_MIB] = [2, 2]

const PRELUDE = `
import { llmJudge, monitor } from 'evals-runner/online'
import { setImmediate as nextTurn } from 'node:timers/promises'
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1]`

/**
 * The bare calls come first: after one sampled call, Node follows the context of every promise in the process,
 * and that is part of the cost. The rate is not 0, so that each call draws.
 */
const UNSAMPLED = `${PRELUDE}
const CALLS = 200_000
async function microsecondsOf(answer) {
  const rounds = []
  while (rounds.length < 9) {
    const before = process.cpuUsage()
    for (let index = 0; index < CALLS; index++) await answer(index)
    const { user, system } = process.cpuUsage(before)
    rounds.push((user + system) / CALLS)
  }
  return median(rounds)
}
const answer = async (question) => question + 1
const bare = await microsecondsOf(answer)
const [rarely, always] = [1e-12, 1].map((sampleRate) => monitor(answer, { evaluators: [() => true], sampleRate }))
await always(0)
await always.flush()
const unsampled = await microsecondsOf(rarely)
const before = process.cpuUsage()
for (let index = 0; index < 900; index++) await always({ question: 'x'.repeat(1000), index })
const { user, system } = process.cpuUsage(before)
await always.flush()
const all = process.cpuUsage(before)
if (rarely.stats().calls !== 9 * CALLS || always.stats().scored !== 901) throw new Error('It did not run as meant.')
console.log(JSON.stringify([unsampled - bare, (user + system) / 900, (all.user + all.system) / 900]))`

/** With the default time limit the backlog stays full. With a short one, judges are left behind all the time. */
const hanging = (timeout: string): string => `${PRELUDE}
let asked = 0
const judge = llmJudge('is kind', { model: () => (asked++, new Promise(() => {})) })
const answer = monitor(async (question) => question.toUpperCase(), { name: 'hangs', evaluators: [judge], timeout: '${timeout}' })
const heaps = []
for (let index = 1; index <= 100_000; index++) {
  await answer(String(index).padEnd(1000, ' word'))
  if (index % 10 === 0) await nextTurn()
  while (index === 5000 && asked === 0) await nextTurn()
  if (index % 10_000 === 0) heaps.push((gc(), process.memoryUsage().heapUsed / 2 ** 20))
}
const { sampled, dropped, errored, pending } = answer.stats()
if (sampled !== 100_000 || dropped + errored + pending !== sampled) throw new Error('Calls went uncounted.')
console.log(JSON.stringify([heaps[0], heaps.at(-1), Math.max(...heaps), dropped, errored]))
process.exit()`

type Figures = [number, number, number, number, number]

/** `cwd` is where `evals-runner` can be imported. */
export function measureLive(cwd: string, wanted = ''): void {
  if (!TITLE.includes(wanted)) return
  const flags = ['--expose-gc', '--no-warnings', '--input-type=module']
  const run = (input: string): Figures =>
    JSON.parse(execFileSync(process.execPath, flags, { cwd, input, encoding: 'utf8' })) as Figures
  const row = (...cells: string[]): void => console.log(`| ${cells.join(' | ')} |`)
  const verdict = (isMet: boolean): string => (isMet ? 'met' : 'missed')

  console.log('\n| Live scoring | Measured | Target |\n| --- | --- | --- |')
  const [more, inPath, inAll] = run(UNSAMPLED)
  row(
    'An unsampled call',
    `${more.toFixed(2)} µs more CPU time`,
    `< ${TARGET_MICROSECONDS} µs: ${verdict(more < TARGET_MICROSECONDS)}`,
  )
  row(
    'A sampled call of 1 KB',
    `${inPath.toFixed(0)} µs in the call, ${inAll.toFixed(0)} µs with scoring`,
    '-',
  )
  for (const timeout of ['30s', '5ms']) {
    const [first, last, most, dropped, errored] = run(hanging(timeout))
    row(
      `100,000 calls, a judge that hangs, timeout ${timeout}`,
      `heap ${first.toFixed(1)} MiB after 10,000, ${last.toFixed(1)} MiB at the end; ${dropped} dropped, ${errored} timed out`,
      `grows < ${TARGET_GROWTH_MIB} MiB: ${verdict(most - first < TARGET_GROWTH_MIB)}`,
    )
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) measureLive(process.cwd())
