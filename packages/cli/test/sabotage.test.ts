import { renameSync } from 'node:fs'
import { mapValues } from '@evals/core'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { commitAll } from './support/git'
import { createProject } from './support/project'
import { createSabotageServer, LOSSES, PASSWORD, SABOTAGES, suite } from './support/sabotage'

// A healthy project is broken in every way that we can think of, and run in every mode. Nothing broken may pass.

const LIBRARY = `
import { readdirSync } from 'node:fs'
import { runEvaluation } from 'evals-runner'
const evaluations = await Promise.all(readdirSync('suites').map(async (file) => {
  const name = file.replace('.js', '')
  const { default: options } = await import('./suites/' + file)
  return runEvaluation(name, options).catch(() => ({ name, status: 'error' }))
}))
const exitCode = evaluations.every(({ status }) => status === 'passed') ? 0 : 1
process.stdout.write(JSON.stringify({ evaluations }), () => process.exit(exitCode))`

const shard = (index) => ['run', `--shard=${index}/2`, `--reporter=json=shard-${index}.json`]
const ALONE = '--no-baseline'

/** Each mode's commands. The last gives the verdict. */
const MODES = {
  plain: [['run', ALONE]],
  threshold: [['run', ALONE, '--threshold=0.9']],
  baseline: [['run']],
  cache: [
    ['run', ALONE, '--cache'],
    ['run', ALONE, '--cache'],
  ],
  replay: [
    ['run', ALONE, '--cache'],
    ['run', ALONE, '--replay'],
  ],
  rescore: [
    ['run', ALONE],
    ['rescore', ALONE],
  ],
  resume: [
    ['run', ALONE],
    ['run', '--resume'],
  ],
  'shards and merge': [shard(1), shard(2), ['merge', 'shard-1.json', 'shard-2.json']],
  library: [],
}
const WITH_HISTORY = ['baseline', 'shards and merge']

let server, env, baseline

const filesOf = (suites) =>
  Object.fromEntries(
    Object.entries(suites).flatMap(([name, sabotage]) => [
      [`suites/${name}.js`, suite(sabotage)],
      [`evals/${name}.eval.js`, `import options from '../suites/${name}.js'\nevaluate('${name}', options)`],
    ]),
  )

/** With the baseline that these evaluations had while they were healthy. */
function projectOf(suites) {
  const evaluations = Object.keys(suites).map((name) => ({
    ...baseline,
    name,
    file: `evals/${name}.eval.js`,
  }))
  return createProject({
    ...filesOf(suites),
    'library.js': LIBRARY,
    'evals.baseline.json': JSON.stringify({ formatVersion: 1, evaluations }),
  })
}

async function runIn(mode, project, moreEnv = {}) {
  const options = { env: { ...env, ...moreEnv } }
  for (const command of MODES[mode].slice(0, -1)) await project.cli(command, options)
  const last = MODES[mode].at(-1)
  const { exitCode, stdout } = await (last
    ? project.cli([...last, '--reporter=json'], options)
    : project.node(['library.js'], options).done)
  const evaluations = stdout ? JSON.parse(stdout).evaluations : []
  const passed = evaluations.filter(({ status }) => ['passed', 'ungated'].includes(status))
  return { exitCode, passed: passed.map(({ name }) => name) }
}

beforeAll(async () => {
  server = await createSabotageServer()
  env = { SERVER: server.url, MODEL: 'gpt-4o', ADMIN_PASSWORD: PASSWORD }
  await using project = await createProject(filesOf({ healthy: {} }))
  await project.cli(['run', '-u'], { env })
  ;[baseline] = JSON.parse(project.read('evals.baseline.json')).evaluations
}, 120_000)
afterAll(() => server[Symbol.asyncDispose]())

// A judge with no model stops the whole run before any task, so it cannot share one with the others.
const { 'judge-missing': judgeMissing, ...sideBySide } = SABOTAGES

describe.each(Object.keys(MODES))('%s', (mode) => {
  const hasHistory = WITH_HISTORY.includes(mode)

  test('the healthy project passes', async () => {
    await using project = await projectOf({ healthy: {} })

    expect(await runIn(mode, project, { CI: '1' })).toEqual({ exitCode: 0, passed: ['healthy'] })
  })

  test('of many evaluations, each broken in its own way, only the healthy one passes', async () => {
    await using project = await projectOf({ healthy: {}, ...sideBySide, ...(hasHistory && LOSSES) })

    const { exitCode, passed } = await runIn(mode, project)

    expect(passed).toEqual(['healthy'])
    expect(exitCode).not.toBe(0)
  })

  const rename = (to) => (project) => renameSync(project.at('evals/a.eval.js'), project.at(`evals/${to}`))
  test.each([
    ['a judge has no model', (project) => project.write(filesOf({ a: judgeMissing }))],
    ['a module does not compile', (project) => project.write({ 'suites/a.js': 'export default {' })],
    ['a variable is wrong', () => ({ MODEL: 'gpt-40' })],
    ...(mode === 'library'
      ? []
      : [['a file is emptied', (project) => project.write({ 'evals/a.eval.js': '' })]]),
    ...(hasHistory ? [['a file is renamed out of the glob', rename('a.evals.js')]] : []),
  ])('it fails if %s', async (_, sabotage) => {
    await using project = await projectOf({ healthy: {}, a: {} })

    expect((await runIn(mode, project, sabotage(project))).exitCode).toBeOneOf([1, 2])
  })
})

test('against the old code, of many evaluations that a change broke, only the healthy one passes', async () => {
  await using project = await createProject(filesOf({ healthy: {}, ...mapValues(sideBySide, () => ({})) }))
  commitAll(project.root)
  project.write(filesOf(sideBySide))

  // Once a run is red it confirms few suspects, so those that are left get a run of their own.
  let left = Object.keys(sideBySide)
  for (let round = 0; round < 3 && left.length > 0; round++) {
    const { exitCode, report } = await project.run(['healthy', ...left, '--against', 'main'], { env })
    const passed = report.evaluations.filter(({ status }) => ['passed', 'ungated'].includes(status))
    expect([exitCode === 0, passed.some(({ name }) => name === 'healthy')]).toEqual([false, true])
    left = passed.flatMap(({ name }) => (name === 'healthy' ? [] : name))
  }
  expect(left).toEqual([])
})

test.each([
  ['the code', (project) => project.write(filesOf({ healthy: SABOTAGES['task-wrong'] }))],
  ['a variable', () => ({ MODEL: 'gpt-40' })],
  ['the lockfile', (project) => project.write({ 'package-lock.json': '{ "lockfileVersion": 3 }' })],
])('a healthy run is not resumed after a change in %s', async (_, sabotage) => {
  await using project = await projectOf({ healthy: {} })
  project.write({ 'package-lock.json': '{}' })
  await project.cli(['run'], { env })

  const { exitCode, stderr } = await project.cli(['run', '--resume'], {
    env: { ...env, ...sabotage(project) },
  })

  expect(exitCode).toBe(2)
  expect(stderr).toMatch(/suites\/healthy\.js|MODEL|package-lock\.json/)
})
