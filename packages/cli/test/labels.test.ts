import { cpSync, readdirSync } from 'node:fs'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { beforeAll, expect, test } from 'vitest'
import { copyOfFolder } from './support/copy-folder'
import { commitAll, git } from './support/git'
import { answersEval, fillIn, labelFor, storedLabels } from './support/labels'
import { BIN, createProject, NODE, PRELUDE, start } from './support/project'

const KILLER = pathToFileURL(path.join(import.meta.dirname, 'support/die-in-write.js')).href
const reportOf = async (project) => JSON.parse((await project.cli(['labels', 'report', '--json'])).stdout)

test('a sample goes through a spreadsheet, outlives its run, and corrects the figure in every report', async () => {
  await using project = await createProject({ 'a.eval.ts': answersEval(200) })
  expect((await project.run()).evaluation.labelled).toBeUndefined()
  await project.cli(['labels', 'export', 'todo.csv', '--sample', '60'])
  expect(project.read('todo.csv')).toMatch(/^\ufeffid,input,output,label,note\n/)
  expect(project.read('todo.csv')).not.toContain('judge')
  const rows = fillIn(project, 'todo.csv', ({ output }) => ({
    label: labelFor(output),
    note: 'seen \x1b[31m',
  }))
  const missed = rows.filter(({ input }) => Number(input) % 12 === 0)
  const again = await project.cli(['labels', 'export', 'todo.csv'])
  expect(again).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('may hold labels') })

  project.remove('.evals/runs')
  const imported = await project.cli(['labels', 'import', 'todo.csv', '--by', 'a rule'])
  expect(imported.stdout).toContain('Stored 60 labels')
  const { evaluation, stdout, exitCode } = await project.run([
    '--reporter=markdown=out.md',
    '--reporter=junit=out.xml',
  ])

  expect(exitCode).toBe(0)
  const { corrected } = evaluation.labelled
  expect(corrected.rate).toBeLessThan(evaluation.summary.passRate)
  for (const text of [stdout.replace(/\s+/g, ' '), project.read('out.md'), project.read('out.xml')]) {
    expect(text).toContain(`judge disagrees with people on ${missed.length} of 60 outputs`)
    expect(text).toContain(`n${missed[0].input}: people failed it: seen`)
    expect(text).toContain(`${(corrected.rate * 100).toFixed(1)}% (`)
    expect(text).not.toContain('\x1b')
  }
  expect(await reportOf(project)).toMatchObject([
    { evaluation: 'answers', result: 'judge', labelled: 60, kappa: expect.any(Number), corrected },
  ])

  await Promise.all(
    [1, 2].map((each) => project.cli(['run', `--shard=${each}/2`, `--reporter=json=${each}.json`])),
  )
  const merged = await project.cli(['merge', '1.json', '2.json', '--reporter=json'])
  expect(JSON.parse(project.read('1.json')).evaluations[0].labelled).toBeUndefined()
  expect(JSON.parse(merged.stdout).evaluations[0].labelled).toEqual(evaluation.labelled)
})

/** It has a run of 40 outputs, all exported to blank.csv. */
let exported
beforeAll(async () => {
  exported = await createProject({ 'a.eval.ts': answersEval(40), '.gitignore': 'node_modules\n*.csv' })
  await exported.cli(['run'])
  await exported.cli(['labels', 'export', 'blank.csv'])
  return () => exported[Symbol.asyncDispose]()
}, 120_000)

test('labels on two branches merge with no conflict, even those of one output', async () => {
  await using project = await copyOfFolder(exported.root)
  commitAll(project.root)
  for (const [name, from, label] of [
    ['ann', 0, 'pass'],
    ['bo', 4, 'fail'],
  ] as const) {
    git(project.root, 'checkout', '--quiet', '-b', name, 'main')
    git(project.root, 'config', 'user.name', name)
    project.write({ 'own.csv': project.read('blank.csv') })
    fillIn(project, 'own.csv', ({ input }) => ({ label: input >= from && input < from + 6 ? label : '' }))
    await project.cli(['labels', 'import', 'own.csv'])
    commitAll(project.root)
  }

  git(project.root, 'merge', '--no-edit', 'ann')

  expect(
    storedLabels(project)
      .map(({ by }) => by)
      .sort()
      .join(''),
  ).toBe('ann'.repeat(6) + 'bo'.repeat(6))
  const { stdout } = await project.cli(['labels', 'report'])
  expect(stdout).toContain('10 labelled')
  expect(stdout).toContain('People are evenly split on 2 outputs')
  expect(stdout).toContain('No corrected pass rate: there are too few labels')
})

test('a full disk, a kill and a second writer lose no label', async () => {
  await using project = await copyOfFolder(exported.root)
  let row = 0
  fillIn(project, 'blank.csv', () => ({ label: 'pass', note: ++row === 4 ? 'long '.repeat(2000) : '' }))
  const command = (by: string) => ['labels', 'import', 'blank.csv', '--by', by]

  const full = await start('sh', ['-c', 'ulimit -f 4; exec "$@"', 'sh', NODE, BIN, ...command('a')], {
    cwd: project.root,
  }).done
  expect(full).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('the disk is full') })
  expect(storedLabels(project)).toHaveLength(3)

  const env = { DIE_IN: 'evals.labels', DIE_AFTER: '5', NODE_OPTIONS: `--import ${KILLER}` }
  expect((await project.cli(command('a'), { env })).exitCode).toBeNull()
  expect(await reportOf(project)).toMatchObject([{ labelled: 8 }])

  const [own] = await Promise.all(['a', 'b'].map((by) => project.cli(command(by))))
  expect(own.stdout).toContain('Stored 32 labels in evals.labels.\nAlready there: 8.')
  expect(storedLabels(project)).toHaveLength(80)
  expect(readdirSync(project.at('evals.labels'), { recursive: true })).toHaveLength(81)
})

// Those files never change: if this fails, users' labels no longer open.
const openFrozen = () => copyOfFolder(path.join(import.meta.dirname, 'frozen/0.2.0'))

test('the labels that 0.2.0 stored still find their outputs, and its export is still imported', async () => {
  await using project = await openFrozen()
  cpSync(project.at('stored/exported'), project.at('.evals/exported'), { recursive: true })
  const imported = await project.cli(['labels', 'import', 'stored/pending.csv'])
  const { report } = await project.run(['replies'])

  expect(imported.stdout).toContain('Stored 1 label')
  expect(report.evaluations.map(({ labelled }) => labelled)).toMatchObject(
    JSON.parse(project.read('stored/labelled.json')),
  )
})

test('a dataset of labels fails where the judge and people differ, and gates on kappa', async () => {
  await using project = await openFrozen()
  const check = (name: string, options: string, labels = 'replies') =>
    `evaluate('${name}', { dataset: dataset('labelled', { labels: '${labels}' }), ${options} })\n`
  project.write({
    'judge.eval.ts':
      `${PRELUDE}const lenient = () => true, exact = ({ input, output }) => output.total === input.a + input.b\n` +
      check('lenient', 'evaluators: [lenient]') +
      check('lenient gated', 'evaluators: [lenient], threshold: { passRate: 0, figures: { kappa: 0.6 } }') +
      check(
        'exact',
        `evaluators: [exact], threshold: { figures: { kappa: 0.6 } }, reportEvaluators: [evals.agreement({ result: 'exact' })]`,
      ),
    'task.eval.ts': PRELUDE + check('with a task', 'task: () => 1, evaluators: [() => true]'),
    'typo.eval.ts': PRELUDE + check('typo', 'evaluators: [() => true]', 'replys'),
  })

  const { report, stdout } = await project.run(['judge', 'task', 'typo'])

  const named = Object.fromEntries(report.evaluations.map((each) => [each.name, each]))
  expect(named.exact).toMatchObject({
    status: 'passed',
    figures: [{ value: 1 }],
    skipped: [expect.stringContaining('disputed')],
  })
  expect(named['lenient gated']).toMatchObject({ status: 'failed', figures: [{ value: 0, missed: true }] })
  expect(named.lenient.cases.filter(({ passRate }) => passRate === 0)).toMatchObject([
    { input: { a: 2, b: 2 }, metadata: { humanLabel: 'fail' } },
  ])
  expect(stdout).toContain('People failed it: Off by one')
  expect(report.errors.map(({ message }) => message)).toEqual([
    expect.stringContaining('Remove the task'),
    expect.stringMatching(/no labels for "replys".*replies/),
  ])
})
