import { cpSync, existsSync, readdirSync } from 'node:fs'
import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { createConfidentServer } from './support/confident-server'
import { createProject } from './support/project'

// Each folder in frozen/ is a project with every file that one release stored. Those files never change:
// if a test here fails, users' baselines, recordings or runs no longer open.

const FROZEN = path.join(import.meta.dirname, 'frozen')

async function open(release, report = 'report') {
  const project = await createProject()
  cpSync(path.join(FROZEN, release), project.root, { recursive: true })
  cpSync(project.at('stored/runs'), project.at('.evals/runs'), { recursive: true })
  const stored = (name) => JSON.parse(project.read(`stored/${name}.json`))
  return Object.assign(project, { stored, runId: stored(report).id })
}

/** What makes two reports the same to a user: the cases, their identities, the outputs and the values. */
const contentOf = ({ evaluations }) =>
  evaluations.map(({ file, name, cases, analyses }) => ({
    file,
    name,
    analyses,
    cases: cases.map(({ id, fingerprint, input, expected, metadata, tags, media, runs }) => ({
      ...{ id, fingerprint, input, expected, metadata, tags, media },
      runs: runs.map(({ output, toolCalls, retrieval, logs, assertions, scores, labels }) => ({
        ...{ output, toolCalls, retrieval, logs },
        results: [assertions, scores, labels].map((results) =>
          Object.entries(results).map(([key, { value, version }]) => [key, value, version]),
        ),
      })),
    })),
  }))

// The others have tests of their own: below, and with labels and live scoring.
const RELEASES = readdirSync(FROZEN).filter((name) =>
  existsSync(path.join(FROZEN, name, 'stored/report.json')),
)

describe.each(RELEASES)('what %s stored', (release) => {
  test('its recordings replay, and its baseline finds every case unchanged', async () => {
    await using project = await open(release)

    const { report, exitCode } = await project.run(['--replay', '--reporter=diff=diff.json'])

    expect(exitCode).toBe(0)
    expect(report.calls).toEqual({ live: 0, replayed: 8 })
    expect(contentOf(report)).toEqual(contentOf(project.stored('report')))
    expect(JSON.parse(project.read('diff.json'))).toMatchObject(project.stored('diff'))
  })

  test('its baseline still catches a regression', async () => {
    await using project = await open(release)
    project.write({ 'goldens.eval.ts': project.read('goldens.eval.ts').replace('`You said', '`I heard') })

    const { exitCode, stdout } = await project.run(['--replay'])

    expect(exitCode).toBe(1)
    expect(stdout).toContain('1 case got worse')
  })

  test('its journal is listed, rescored and resumed', async () => {
    await using project = await open(release)
    const listed = JSON.parse((await project.cli(['runs', '--json'])).stdout)
    expect(listed).toMatchObject([{ id: project.runId, status: 'passed', runs: 24 }])

    for (const command of [['rescore'], ['run', '--resume']]) {
      const flags = ['--replay', '--reporter=json']
      const { exitCode, stdout } = await project.cli([...command, project.runId, ...flags])

      expect(exitCode).toBe(0)
      expect(contentOf(JSON.parse(stdout))).toEqual(contentOf(project.stored('report')))
    }
  })

  test('its reports are compared, merged and used as a baseline', async () => {
    await using project = await open(release)

    const merged = await project.cli([
      'merge',
      'stored/shard-1.json',
      'stored/shard-2.json',
      '--reporter=json',
    ])
    const diffed = await project.cli(['diff', 'evals.baseline.json', 'stored/report.json', '--json'])
    const gated = await project.run(['--replay', '--baseline', 'stored/report.json'])

    expect([merged.exitCode, diffed.exitCode, gated.exitCode]).toEqual([0, 0, 0])
    expect(contentOf(JSON.parse(merged.stdout))).toEqual(contentOf(project.stored('report')))
    expect(JSON.parse(diffed.stdout).evaluations).toMatchObject(project.stored('diff').evaluations)
    expect(gated.report.gate.verdict).toBe('unchanged')
  })

  test.each([['faq', '00.00.01'], ['faq', '00.00.02'], ['chats']])(
    'its goldens %s are whole',
    async (id, version) => {
      await using project = await open(release)

      const { stdout } = await project.cli([
        'goldens',
        'list',
        id,
        '--json',
        ...(version ? ['--version', version] : []),
      ])

      expect(JSON.parse(stdout)).toEqual(project.stored(version ? `${id}-${version}` : id))
    },
  )

  test('its Confident AI ids match an edited golden to its twin there', async () => {
    await using project = await open(release)
    await using platform = await createConfidentServer()
    const goldens = async (...args) =>
      JSON.parse((await project.cli(['goldens', ...args, '--json'], { env: platform.env })).stdout)
    // A new stand-in gives out the ids that the stored file has.
    await goldens('push', 'chats')
    cpSync(path.join(FROZEN, release, 'datasets'), project.at('datasets'), { recursive: true })
    await goldens('update', 'chats', project.stored('chats')[0].id, '--scenario', 'Cancels a table')

    expect(await goldens('push', 'chats')).toMatchObject({ added: 0, updated: 1 })
  })
})

test('version 2 of the report, the journal and the recordings, as 0.2.0 stored them', async () => {
  await using project = await open('0.2.0-runs', 'against')
  const stored = project.stored('against')
  const judged = ({ variants }) => variants.map(({ pairwise }) => pairwise)

  const { report } = await project.run(['--replay', '--baseline', 'stored/against.json'])
  expect([report.status, report.gate.verdict, report.calls.live]).toEqual(['passed', 'unchanged', 0])
  expect([contentOf(report), judged(report)]).toEqual([contentOf(stored), judged(stored)])

  const rescored = await project.cli(['rescore', project.runId, '--replay', '--reporter=json'])
  expect(contentOf(JSON.parse(rescored.stdout))).toEqual(contentOf(stored))
  expect((await project.cli(['diff', 'stored/against.json', project.runId])).exitCode).toBe(0)
})
