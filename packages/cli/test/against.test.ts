import { expect, test } from 'vitest'
import { requestOf } from '../src/commands/read-flags'
import { ASK, createModelServer } from './support/model-server'
import { until } from './support/project'
import { app, createRepository, EVAL } from './support/repository'

const BREAKS_4 = app('return n === 4 ? 0 : n')

test('with no baseline, a known failure passes, and a break or a case that now fails half the time is red', async () => {
  await using repository = await createRepository()
  const same = await repository.run(['--against', 'main'], { WRONG: '2' })
  expect([same.exitCode, repository.trials().old.length, repository.trials().new.length]).toEqual([0, 10, 10])
  expect(same.stdout).toMatch(/Against +main \([\da-f]{7}\), unchanged/)

  repository.write({ 'app.ts': app('return n === 4 || (n === 7 && trial % 2 === 0) ? 0 : n') })
  const { exitCode, stdout, evaluation, report } = await repository.run(['--against', 'main'], { WRONG: '2' })
  expect(exitCode).toBe(1)
  expect(stdout).toContain('n4: 100.0% → 0.0%, confirmed by 9 pairs of runs (the old code won 9)')
  expect(stdout).toContain('n7: 100.0% → 50.0%, confirmed by 18 pairs of runs (the old code won 9)')
  expect(stdout).toContain('Running again, to confirm or clear 2 suspects, beside the old code')
  expect(stdout).not.toContain('accept it with')
  expect(report.gate.against).toEqual({
    ref: 'main',
    commit: repository.git('rev-parse', 'main'),
    alone: true,
  })
  expect(evaluation.cases[3].oldRuns.map(({ output }) => output)).toEqual(Array(10).fill(4))
  expect([evaluation.summary.runs, repository.oldTrees()]).toEqual([10, []])
})

test('beside a baseline, drift is listed and not red, and hides neither a break nor a fall on average', async () => {
  await using repository = await createRepository()
  await repository.run(['-u'])
  repository.commit()
  expect((await repository.run(['--against', 'main'])).exitCode).toBe(0)
  expect(repository.trials().old).toEqual([])

  const oneCase = await repository.run(['--against', 'main'], { WRONG: '2' })
  expect(oneCase.exitCode).toBe(0)
  expect(oneCase.stdout).toMatch(
    /1 case did worse than the baseline allows[^]*just as bad[^]*n2: EqualsExpected/,
  )
  expect(oneCase.stdout).toMatch(/Baseline +evals.baseline.json and main \(\w+\), drift/)
  expect(oneCase.stdout).toContain('npx evals run -u')
  expect(repository.trials().old).toEqual(Array(6).fill(2))

  const WRONG = '1,2,3,5,6'
  expect((await repository.run([], { WRONG })).exitCode).toBe(1)
  const most = await repository.run(['--against', 'main'], { WRONG })
  expect([most.exitCode, repository.trials().old.length]).toEqual([0, 10])
  expect(most.evaluation.comparison.checks).toMatchObject([
    { drift: true, old: { mean: 0.5 }, verdict: 'unchanged' },
  ])

  repository.write({ 'app.ts': BREAKS_4 })
  const broken = await repository.run(['--against', 'main'], { WRONG })
  expect([broken.exitCode, broken.evaluation.comparison.blamed]).toEqual([1, ['n4']])

  repository.write({ 'app.ts': app('return n <= 3 ? 0 : n') })
  const { exitCode, stdout } = await repository.run(['--against', 'main', '--gate', 'average'])
  expect(exitCode).toBe(1)
  expect(stdout.replace(/\s+/g, ' ')).toContain('The old code, run now, gives 100.0%')
})

test('what the old commit lacks is judged as with no baseline, and what it alone has is told', async () => {
  await using repository = await createRepository({
    'gone.eval.ts': EVAL.replace('length: 10', 'length: 2').replace('input: index + 1', 'input: -index'),
  })
  repository.git('mv', 'a.eval.ts', 'moved.eval.ts')
  repository.remove('gone.eval.ts')
  repository.write({ 'moved.eval.ts': EVAL.replace("'n' +", "'case ' +").replace('length: 10', 'length: 9') })
  const moved = await repository.run(['--against', 'main'], { WRONG: '2' })
  expect(moved.exitCode).toBe(0)
  for (const text of [
    'It has the cases of "numbers" in a.eval.ts',
    'n2 → case 2',
    '1 case of the old code no longer ran',
    '2 cases of "numbers" in gone.eval.ts',
  ])
    expect(moved.stdout).toContain(text)

  repository.write({ 'new.eval.ts': EVAL.replace('input: index + 1', 'input: index + 21') })
  const added = await repository.run(['--against', 'main'], { WRONG: '2' })
  expect([added.exitCode, added.report.evaluations.map(({ status }) => status)]).toEqual([
    1,
    ['passed', 'failed'],
  ])
  expect(added.stdout).toContain('The old code lacks this evaluation')
})

test('a check that stops giving a result on one case is red', async () => {
  const second = (body: string) =>
    EVAL.replace('[equalsExpected()]', `[equalsExpected(), function second({ input }) { ${body} }]`)
  await using repository = await createRepository({ 'a.eval.ts': second('return true') })
  repository.write({ 'a.eval.ts': second('return input === 3 ? {} : true') })
  const { exitCode, stdout } = await repository.run(['--against', 'main'])
  expect([exitCode, stdout]).toEqual([
    1,
    expect.stringContaining('second is in the old code, but gave no result'),
  ])
})

test.each([
  [{ against: '' }, 'an empty ref'],
  [{ against: 'main', updateBaseline: true }, 'Drop --against'],
  [{ against: 'main', shard: '1/2' }, 'Drop --shard'],
])('the flags %j cannot work', (flags, text) => {
  expect(() => requestOf([], flags)).toThrow(text)
})

test('a ref or old code that cannot be used is exit 2, as is --watch', async () => {
  await using repository = await createRepository({
    'app.ts': app('return n', 'throw new Error("no such build")'),
  })
  repository.write({ 'app.ts': app('throw new Error("no index")') })
  repository.commit()
  repository.write({ 'app.ts': app() })
  repository.commit()
  repository.git('clone', '--quiet', '--depth=1', `file://${repository.root}`, 'data')
  for (const [args, text] of [
    [['--against', 'nowhere'], 'git has no commit "nowhere"'],
    [['--against', 'HEAD~1', '--root', 'data'], 'This clone is shallow'],
    [['--against', 'HEAD~2', 'a.eval'], 'does not load.\n  a.eval.ts: no such build'],
    [['--against', 'main', '--watch'], 'Drop --against, or --watch'],
  ] as const) {
    const { exitCode, stderr } = await repository.run([...args])
    expect([exitCode, stderr, repository.trials().new]).toEqual([2, expect.stringContaining(text), []])
    if (args.at(-1) === 'data') repository.remove('data')
  }
  const errored = await repository.run(['--against', 'HEAD~1'])
  expect([errored.exitCode, errored.stdout]).toEqual([
    2,
    expect.stringMatching(/old code errored on 10 cases[^]*n1: no index/),
  ])
})

test('Ctrl-C and a kill leave the tree and the index alone, and --resume finishes against the same commit', async () => {
  const hangs = `if (process.env.HANG && process.cwd().includes('evals-against') && n > 5) await new Promise((done) => setTimeout(done, 60_000));`
  await using repository = await createRepository({ 'app.ts': app(`${hangs} return n`), 'staged.txt': 'one' })
  repository.write({ 'app.ts': BREAKS_4, 'staged.txt': 'two', 'untracked.txt': 'three' })
  repository.git('add', 'staged.txt')
  const state = () => [
    repository.git('--no-optional-locks', 'status', '--porcelain'),
    repository.git('worktree', 'list'),
    repository.read('.git/index'),
  ]
  const before = state()

  for (const [signal, exitCode, left] of [
    ['SIGINT', 130, 0],
    ['SIGKILL', null, 1],
  ] as const) {
    const seen = repository.trials().old.length
    const { child, done } = repository.start(['run', '--against', 'main'], {
      env: repository.envWith({ HANG: '1' }),
    })
    await until(
      () =>
        repository.trials().old.length === seen + 10 &&
        repository
          .read(
            repository
              .journals()
              .filter((name) => name.endsWith('.jsonl'))
              .at(-1)!,
          )
          .split('"purpose":"old"').length === 6,
    )
    child.kill(signal)
    expect([(await done).exitCode, repository.oldTrees().length, state()]).toEqual([exitCode, left, before])
  }

  // The branch now has the break, and the run must not compare with that.
  repository.commit()
  const { exitCode, evaluation } = await repository.run(['--resume'])
  expect([exitCode, evaluation.comparison.blamed, repository.oldTrees()]).toEqual([1, ['n4'], []])
  expect(
    repository
      .trials()
      .old.filter((n) => n !== 4)
      .sort((a, b) => a - b),
  ).toEqual([6, 7, 8, 9, 10])
})

test('both sides share one budget, and with the cache one payment for an equal call', async () => {
  await using server = await createModelServer(({ body }) => body.messages[0].content.replace(/\D/g, ''))
  const env = { URL: server.url }
  const asks = (prompt: string) => app(`return Number(await ask(${prompt}))`, ASK)
  await using repository = await createRepository({ 'app.ts': asks('"Say " + n') })
  await repository.run(['--cache'], env)
  repository.write({ 'app.ts': asks('"Say " + (n === 4 ? 0 : n)') })

  const cached = await repository.run(['--against', 'main', '--cache'], env)
  // Today's ten, the old code's one that differs, and eight pairs.
  expect([cached.exitCode, cached.report.calls]).toEqual([1, { live: 10 + 1 + 16, replayed: 9 }])
  const replayed = await repository.run(['--against', 'main', '--replay', '--changed'], env)
  expect([replayed.exitCode, replayed.report.calls]).toEqual([1, { live: 0, replayed: 36 }])

  const limit = String((cached.report.spent.cost / 27) * 14.5)
  const stopped = await repository.run(['--against', 'main', '--max-cost', limit], env)
  expect([stopped.exitCode, stopped.report.calls.live]).toEqual([2, 15])
})

test('a dead key that the app hides is not taken for equal results', async () => {
  await using server = await createModelServer((_, response) => response.writeHead(401).end('{}'))
  await using repository = await createRepository({
    'app.ts': app(`return ask(n).then(Number, () => 'Sorry')`, ASK),
  })
  const { exitCode, stdout } = await repository.run(['--against', 'main'], { URL: server.url })
  expect([exitCode, stdout]).toEqual([
    2,
    expect.stringContaining('Every model call failed, the last with status 401'),
  ])
})
