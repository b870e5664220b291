import { symlinkSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { loadFile } from '../../core/src/files/datasets/load'
import { exportGoldens } from '../../core/src/files/goldens'
import { columnsOf } from '../src/commands/dataset'
import { goldenClient } from '../src/public/goldens'
import { createConfidentServer } from './support/confident-server'
import { createProject, until } from './support/project'

const STORE = 'datasets/faq/goldens.yaml'
const FILES = {
  [STORE]: 'formatVersion: 1\nmultiTurn: false\n---\nid: g1\ninput: One\n',
  'faq.csv': 'input,expected\nOne,1\nTwo,2\n',
}

test('no output replaces its source, or a file of the store', async () => {
  await using project = await createProject(FILES)
  symlinkSync('faq.csv', project.at('link.csv'))
  for (const [command, message] of [
    ['dataset convert faq.csv link.csv', 'it is the file being converted'],
    [`dataset convert faq.csv ${STORE}`, 'a store of goldens'],
    ['goldens export faq faq.csv', 'pass --force'],
  ]) {
    const { exitCode, stderr } = await project.cli(command.split(' '))
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)])
  }
  const goldens = await goldenClient({ dir: project.at('datasets') }).datasets.listGoldens('faq')
  await expect(
    exportGoldens(goldens, project.at('datasets/faq/00.00.01.yaml'), { force: true }),
  ).rejects.toThrow('a store of goldens')
  for (const [name, text] of Object.entries(FILES)) expect(project.read(name)).toBe(text)

  expect((await project.cli(['goldens', 'export', 'faq', 'faq.csv', '--force'])).exitCode).toBe(0)
  await expect(exportGoldens(goldens, project.at('faq.csv'), {})).resolves.toBeUndefined()
})

test('commands that wait for the lock read the dataset only once they have it', async () => {
  let release
  const released = new Promise((resolve) => (release = resolve))
  await using server = await createConfidentServer(() => released)
  await using project = await createProject({ ...FILES, 'bare.csv': 'Two,2\n' })
  const goldens = (command: string) => project.cli(['goldens', ...command.split(' ')], { env: server.env })

  const first = goldens('push faq')
  await until(() => project.exists('datasets/.faq.lock'))
  const others = [
    'push faq',
    'update faq g1 --expected yes',
    'update faq g1 --name first',
    'import faq bare.csv --column input=1',
    'import faq bare.csv --column input=1',
  ].map(goldens)
  // Time for them to queue up. The result must be the same if they have not.
  await sleep(1500)
  release()
  for (const { exitCode, stderr } of await Promise.all([first, ...others]))
    expect([exitCode, stderr]).toEqual([0, ''])

  const list = (options) => goldenClient(options).datasets.listGoldens('faq')
  expect(await list({ dir: project.at('datasets') })).toMatchObject([
    { input: 'One', expectedOutput: 'yes', name: 'first' },
    { input: 'Two' },
  ])
  expect((await list(server.options)).filter(({ input }) => input === 'One')).toHaveLength(1)
})

test('--column takes digits for a position, and for a name in quotes', async () => {
  await using project = await createProject({ 'a.csv': '2,1\na,b\n' })
  const byPosition = await loadFile(project.at('a.csv'), { columns: columnsOf({ column: ['input=1'] }) })
  const byName = await project.cli(['dataset', 'check', 'a.csv', '--column', 'input="1"'])

  expect(byPosition.cases).toHaveLength(2)
  expect(byName.stdout).toContain('1 case,')
})
