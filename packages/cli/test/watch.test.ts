import { renameSync } from 'node:fs'
import { expect, test } from 'vitest'
import { ASK, createModelServer } from './support/model-server'
import { createProject, numbersEval, until } from './support/project'

async function watching(project, args: string[] = [], env = {}) {
  const { child, seen, done } = project.start(['--watch', '--maxWorkers=1', ...args], { env })
  let runs = 0
  let shown = 0
  /** Does something, and gives all that was printed up to the end of the run that follows. */
  async function after(action: () => unknown) {
    await action()
    runs++
    await until(() => seen.stdout.split('Waiting for file changes').length > runs)
    return seen.output.slice(shown, (shown = seen.output.length))
  }
  const first = await after(() => {})
  return {
    child,
    seen,
    done,
    first,
    after,
    save: (files) => after(() => project.write(files)),
    press: (keys) => after(() => child.stdin.write(keys)),
  }
}

const reruns = (text: string) => text.match(/^RERUN .*/gm)
const ran = (text: string) => text.match(/(?<=^(?:PASS|FAIL) )\S+(?= ›)/gm)

test('each save reruns what depends on it, once, in ES modules and in CommonJS', async () => {
  const inBoth = (name: string, text: string) => ({ [`cjs/${name}`]: text, [`esm/${name}`]: text })
  const KINDS = ['cjs', 'esm']
  await using project = await createProject({
    'cjs/package.json': '{}',
    'cases.json': '[{ "name": "greet", "input": "hello", "expected": "Well, hello world" }]',
    'prompt.md': 'Well,',
    ...inBoth('deep.ts', `export const who = 'there'`),
    ...inBoth('helper.ts', `export { who } from './deep'`),
    ...inBoth(
      'a.eval.ts',
      numbersEval(
        0,
        `dataset: dataset('d', { cases: JSON.parse(readFileSync('cases.json', 'utf8')) }),
      task: async (word) => (note(word), readFileSync('notes.log'), [await readFile('prompt.md', 'utf8'), word, who].join(' '))`,
        `import { readFileSync } from 'node:fs'; import { readFile } from 'node:fs/promises'; import { who } from './helper'`,
      ),
    ),
    'b.eval.ts': numbersEval(1),
  })
  const { child, done, first, save } = await watching(project, ['--reporter=json=out.json'])
  child.stdin.end()
  expect(ran(first)).toEqual(['b.eval.ts', 'cjs/a.eval.ts', 'esm/a.eval.ts'])

  for (const kind of KINDS) {
    const fixed = await save({ [`${kind}/deep.ts`]: `export const who = 'world'` })
    expect([reruns(fixed), ran(fixed)]).toEqual([[`RERUN ${kind}/deep.ts`], [`${kind}/a.eval.ts`]])
    expect(fixed).toMatch(/1 fixed\n {2}FIXED greet\n {4}Output {4}Well, hello \[-there-\]\{\+world\+\}/)
  }

  const broken = await save({ 'prompt.md': 'So,' })
  expect([reruns(broken), broken.match(/BROKEN greet/g).length]).toEqual([['RERUN prompt.md'], 2])
  const edited = await save({
    'cases.json': '[{ "name": "greet", "input": "hi", "expected": "So, hi world" }]',
  })
  expect(edited.match(/FIXED greet/g)).toHaveLength(2)

  for (const kind of KINDS) {
    const helper = `${kind}/helper.ts`
    expect(await save({ [helper]: 'export {' })).toContain(`${helper}:1:9`)
    expect(await save({ [helper]: `export { who } from './new'` })).toContain('Cannot find module')
    expect(await save({ [`${kind}/new.ts`]: `export const who = 'world'` })).toContain('no change')
  }

  const last = await save({
    ...inBoth('deep.ts', '// no longer imported'),
    'unrelated.md': '',
    'b.eval.ts': numbersEval(2),
  })
  expect([reruns(last), ran(last)]).toEqual([['RERUN b.eval.ts'], ['b.eval.ts']])
  child.kill('SIGINT')
  expect((await done).exitCode).toBe(130)
})

test("the config, listed globs, new and deleted files, and editors' ways of saving are noticed", async () => {
  await using project = await createProject({
    'evals.config.ts': `export default { forceRerunTriggers: ['models/*'] }`,
    'models/old.bin': '',
    '.prompts/p.md': '1',
    'a.eval.ts': numbersEval(
      1,
      `task: () => readFileSync('.prompts/p.md', 'utf8')`,
      `import { readFileSync } from 'node:fs'`,
    ),
  })
  const { save, after, child, done } = await watching(project)
  const move = (from, to) => renameSync(project.at(from), project.at(to))

  expect(await save({ 'models/new.bin': '1' })).toContain('RERUN models/new.bin')
  expect(
    await after(() => (project.write({ '.prompts/tmp': '2' }), move('.prompts/tmp', '.prompts/p.md'))),
  ).toContain('[-1-]{+2+}')
  expect(
    await after(() => (move('.prompts/p.md', '.prompts/p.md~'), project.write({ '.prompts/p.md': '3' }))),
  ).toContain('[-2-]{+3+}')
  expect(ran(await save({ 'more/b.eval.ts': numbersEval(1) }))).toEqual(['more/b.eval.ts'])
  const reconfigured = await after(
    () => (project.remove('a.eval.ts'), project.write({ 'evals.config.ts': 'export default { repeat: 2 }' })),
  )
  expect(ran(reconfigured)).toEqual(['more/b.eval.ts'])
  expect(reconfigured).toContain('2 of 2 runs')

  child.stdin.write('q')
  expect((await done).exitCode).toBe(0)
})

test('a save during a run cancels it, and takes over its files', async () => {
  const slow = numbersEval(1, `task: () => (note('started'), sleep(1e6)), teardown: () => note('torn down')`)
  await using project = await createProject({ 'a.eval.ts': numbersEval(1), 'b.eval.ts': numbersEval(1) })
  const { after } = await watching(project)
  const text = await after(async () => {
    project.write({ 'a.eval.ts': slow, 'b.eval.ts': numbersEval(2) })
    await until(() => project.notes().includes('started'))
    project.write({ 'a.eval.ts': numbersEval(3) })
  })

  expect(ran(text)).toEqual(['a.eval.ts', 'b.eval.ts'])
  expect(project.notes().at(-1)).toBe('torn down')
})

test('f during a save waits for its results', async () => {
  const task = `async task() { note('started'); while (!existsSync('.evals/go')) await sleep(10); return 0 }`
  await using project = await createProject({
    'a.eval.ts': numbersEval(1),
    'b.eval.ts': numbersEval(1, 'task: () => 0'),
  })
  const { child, seen, after } = await watching(project)
  const saved = await after(async () => {
    project.write({ 'a.eval.ts': numbersEval(1, task, `import { existsSync } from 'node:fs'`) })
    await until(() => project.notes().includes('started'))
    child.stdin.write('fh')
    await until(() => seen.stdout.includes('show this help'))
    project.write({ '.evals/go': '' })
  })

  expect(ran(saved + (await after(() => {})))).toEqual(['a.eval.ts', 'a.eval.ts', 'b.eval.ts'])
})

test('a save replays the calls that did not change, and the keys do what help says', async () => {
  await using server = await createModelServer(({ body }) => body.messages[0].content)
  const file = (task: string) => numbersEval(3, `task: async (n) => Number(await ask(${task}))`, ASK)
  await using project = await createProject({ 'a.eval.ts': file('n'), 'b.eval.ts': numbersEval(1) })
  const { save, press, child, done } = await watching(project, [], { URL: server.url })

  expect(await save({ 'a.eval.ts': file('n === 2 ? 0 : n') })).toContain('1 live, 2 replayed')
  expect(await press('hr')).toMatch(/q +quit[^]*3 live, 0 replayed/)
  expect(await press('f')).toContain('0 of 1 passed')
  expect(ran(await press('pb.ev\n'))).toEqual(['b.eval.ts'])
  expect(ran(await press('a'))).toEqual(['a.eval.ts', 'b.eval.ts'])
  expect(await press('tn[13]\n')).toContain('2 of 2 passed')
  expect(await press('u')).toContain('Wrote evals.baseline.json: 3 cases')

  const broken = await save({ 'a.eval.ts': file('n === 3 ? 9 : n') })
  expect(broken).toContain('unconfirmed')
  expect(broken).toContain('1 live, 1 replayed')
  child.stdin.write('q')
  expect((await done).exitCode).toBe(1)
})

test('a file that the baseline has fails the verdict for as long as it is gone', async () => {
  await using project = await createProject({ 'a.eval.ts': numbersEval(1), 'b.eval.ts': numbersEval(2) })
  await project.cli(['run', '-u', '--repeat=1'])
  const { after, save, child, done } = await watching(project)

  // While a file does not load, nothing is known to be gone.
  await save({ 'a.eval.ts': 'throw new Error()' })
  await after(() => project.remove('b.eval.ts'))
  expect(await save({ 'a.eval.ts': numbersEval(1) })).toContain('FAIL Waiting')
  expect(await save({ 'a.eval.ts': `${numbersEval(1)}\n// edited` })).toContain('FAIL Waiting')
  expect(await save({ 'moved.eval.ts': numbersEval(2) })).toContain('PASS Waiting')
  child.stdin.write('q')
  expect((await done).exitCode).toBe(0)
})
