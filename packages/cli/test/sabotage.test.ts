import { renameSync } from 'node:fs'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { commitAll } from './support/git'
import { createProject, type Files } from './support/project'
import {
  createSabotageServer,
  HEALTHY,
  healthyTwinOf,
  LOSSES,
  PASSWORD,
  SABOTAGES,
  suite,
} from './support/sabotage'

// A healthy project is broken in every way that we can think of, and run in every mode. Nothing broken may pass.

const LIBRARY = `
import { readdirSync } from 'node:fs'
import { runEvaluation } from 'evals-runner'
const evaluations = await Promise.all(readdirSync('suites').map((file) => {
  const name = file.replace('.js', '')
  return import('./suites/' + file)
    .then((suite) => runEvaluation(name, suite.default))
    .catch(() => ({ name, status: 'error' }))
}))
const exitCode = evaluations.every(({ status }) => status === 'passed') ? 0 : 1
process.stdout.write(JSON.stringify({ evaluations }), () => process.exit(exitCode))`

const WITH_HISTORY = ['baseline', 'shards and merge']
const OF_THE_CLI = ['plain', 'resume', 'rescore', 'threshold', 'replay', 'cache', ...WITH_HISTORY]
const MODES = [...OF_THE_CLI, 'library']

// On a busy machine, so many files would start more workers, which only add to the load.
const ONE_WORKER = { 'evals.config.js': 'export default { maxWorkers: 1 }' }

let server, env, recorded

beforeAll(async () => {
  server = await createSabotageServer()
  env = { SERVER: server.url, MODEL: 'gpt-4o', ADMIN_PASSWORD: PASSWORD }
  await using project = await createProject({ ...filesOf(HEALTHY), ...ONE_WORKER })
  await project.cli(['run', '-u'], { env })
  recorded = JSON.parse(project.read('evals.baseline.json')).evaluations
}, 120_000)
afterAll(() => server[Symbol.asyncDispose]())

/** Each suite twice: for the library, and for the CLI. */
function filesOf(suites) {
  return Object.fromEntries(
    Object.entries(suites).flatMap(([name, sabotage]) => [
      [`suites/${name}.js`, suite(sabotage)],
      [
        `evals/${name}.eval.js`,
        `${suite(sabotage).replace('export default', 'const options =')}\nevaluate('${name}', options)`,
      ],
    ]),
  )
}

/** The baseline that these evaluations had while they were healthy. */
function baselineOf(names: string[]) {
  const evaluations = names.map((name) => {
    const twin = healthyTwinOf({ ...HEALTHY, ...SABOTAGES, ...LOSSES }[name])
    return { ...recorded.find((each) => each.name === twin), name, file: `evals/${name}.eval.js` }
  })
  return { 'evals.baseline.json': JSON.stringify({ formatVersion: 1, evaluations }) }
}

const passedIn = ({ evaluations }) =>
  evaluations.flatMap(({ name, status }) => (['passed', 'ungated'].includes(status) ? name : []))

const MERGE = ['merge', 'shard-1.json', 'shard-2.json']
async function runShards(project, options) {
  for (const index of [1, 2])
    await project.cli(['run', `--shard=${index}/2`, `--reporter=json=shard-${index}.json`], options)
}

/** By mode, the exit code, the report and the evaluations that passed. A command that is refused has no report. */
async function runInEveryMode(files: Files, moreEnv = {}) {
  await using project = await createProject({ ...files, 'library.js': LIBRARY })
  const options = { env: { ...env, ...moreEnv } }
  const outcomeOf = ({ exitCode, stdout }) => {
    const report = stdout ? JSON.parse(stdout) : { evaluations: [] }
    return { exitCode, report, passed: passedIn(report) }
  }
  const cli = async (...args: string[]) => outcomeOf(await project.cli([...args, '--reporter=json'], options))

  const plain = await cli('run', '--no-baseline')
  // This run also makes the recordings.
  const threshold = await cli('run', '--no-baseline', '--threshold=0.9', '--cache')
  await runShards(project, options)
  return {
    plain,
    resume: await cli('run', '--resume', plain.report.id),
    rescore: await cli('rescore', plain.report.id, '--no-baseline'),
    threshold,
    replay: await cli('run', '--no-baseline', '--replay'),
    cache: await cli('run', '--no-baseline', '--cache'),
    baseline: await cli('run'),
    'shards and merge': await cli(...MERGE),
    library: outcomeOf(await project.node(['library.js'], options).done),
  }
}

const healthyProject = () => ({ ...filesOf({ healthy: {} }), ...baselineOf(['healthy']) })
// A judge with no model stops the whole run before any task, so it cannot share one with the others.
const { 'judge-missing': judgeMissing, ...sideBySide } = SABOTAGES

describe('the healthy project', () => {
  let outcomes
  beforeAll(async () => {
    outcomes = await runInEveryMode(healthyProject(), { CI: '1' })
  }, 300_000)

  test.each(MODES)('passes: %s', (mode) => {
    expect(outcomes[mode]).toMatchObject({ exitCode: 0, passed: ['healthy'] })
  })
})

describe('with a wrong variable', () => {
  let outcomes
  beforeAll(async () => {
    outcomes = await runInEveryMode(healthyProject(), { MODEL: 'gpt-40' })
  }, 300_000)

  test.each(MODES)('it fails: %s', (mode) => {
    expect(outcomes[mode]).toMatchObject({ exitCode: 1, passed: [] })
  })
})

describe('beside a judge with no model', () => {
  let outcomes
  beforeAll(async () => {
    const suites = { healthy: {}, 'judge-missing': judgeMissing }
    outcomes = await runInEveryMode({ ...filesOf(suites), ...baselineOf(Object.keys(suites)), ...ONE_WORKER })
  }, 300_000)

  test.each(MODES)('it fails: %s', (mode) => {
    expect(outcomes[mode].exitCode).toBe(mode === 'library' ? 1 : 2)
  })
})

describe('of many evaluations, each broken in its own way', () => {
  let outcomes
  beforeAll(async () => {
    const suites = { ...HEALTHY, ...sideBySide, ...LOSSES, uncompiled: {} }
    outcomes = await runInEveryMode({
      ...filesOf(suites),
      ...baselineOf([...Object.keys(suites), 'emptied']),
      'suites/uncompiled.js': 'export default {',
      'evals/uncompiled.eval.js': `import '../suites/uncompiled.js'`,
      ...ONE_WORKER,
      'evals/emptied.eval.js': '',
    })
  }, 300_000)

  test.each(MODES)('only the healthy ones pass: %s', (mode) => {
    const { exitCode, passed } = outcomes[mode]
    const counts = (name) => WITH_HISTORY.includes(mode) || !(name in LOSSES)

    expect([exitCode, passed.filter(counts).sort()]).toEqual([
      mode === 'library' ? 1 : 2,
      Object.keys(HEALTHY),
    ])
  })

  test.each(OF_THE_CLI)('a module that does not compile and an emptied file are errors: %s', (mode) => {
    for (const file of ['evals/uncompiled.eval.js', 'evals/emptied.eval.js'])
      expect(outcomes[mode].report.errors).toContainEqual(expect.objectContaining({ phase: 'load', file }))
  })
})

test('a file that is renamed out of the glob fails a run, and a merge', async () => {
  await using project = await createProject({
    ...filesOf({ healthy: {}, a: {} }),
    ...baselineOf(['healthy', 'a']),
  })
  renameSync(project.at('evals/a.eval.js'), project.at('evals/a.evals.js'))
  await runShards(project, { env })

  for (const command of [['run'], MERGE]) expect((await project.cli(command, { env })).exitCode).toBe(1)
})

test('against the old code, of many evaluations that a change broke, only the healthy ones pass', async () => {
  const beforeTheChange = Object.fromEntries(
    Object.entries({ ...HEALTHY, ...sideBySide }).map(([name, each]) => [name, HEALTHY[healthyTwinOf(each)]]),
  )
  await using project = await createProject({ ...filesOf(beforeTheChange), ...ONE_WORKER })
  commitAll(project.root)
  project.write(filesOf(sideBySide))

  // Once a run is red it confirms few suspects, so those that are left get a run of their own.
  let left = Object.keys(sideBySide)
  for (let round = 0; round < 3 && left.length > 0; round++) {
    const { exitCode, report } = await project.run(['healthy', ...left, '--against', 'main'], { env })
    const passed = passedIn(report)
    expect([exitCode === 0, passed.filter((name) => name in HEALTHY).sort()]).toEqual([
      false,
      Object.keys(HEALTHY),
    ])
    left = passed.filter((name) => !(name in HEALTHY))
  }
  expect(left).toEqual([])
})

test('a healthy run is not resumed after a change in the code, a variable or the lockfile', async () => {
  await using project = await createProject({ ...healthyProject(), 'package-lock.json': '{}' })
  await project.cli(['run'], { env })
  project.write({
    ...filesOf({ healthy: SABOTAGES['task-wrong'] }),
    'package-lock.json': '{ "lockfileVersion": 3 }',
  })

  const { exitCode, stderr } = await project.cli(['run', '--resume'], { env: { ...env, MODEL: 'gpt-40' } })

  expect(exitCode).toBe(2)
  for (const changed of ['evals/healthy.eval.js', 'MODEL', 'package-lock.json'])
    expect(stderr).toContain(changed)
})
