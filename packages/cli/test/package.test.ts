import { execFile } from 'node:child_process'
import { cpSync, readFileSync, writeFileSync } from 'node:fs'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import { createProject, REPOSITORY } from './support/project'

const run = promisify(execFile)

const TEXT_IMPORTS_AND_MOCKS = `
  import { mock } from 'evals-runner'
  import a from './a.md'
  import b from './b.txt'
  import c from './c.html?raw'
  export const texts: string[] = [a, b, c]
  // @ts-expect-error It is text.
  export const size: number = a
  mock('./a', async (original) => ({ texts: (await original<typeof import('./a')>()).texts.slice(1) }))`

test(
  'the packed package is small and well formed, works with install scripts off, and its scaffold, text imports and mocks pass tsc',
  { timeout: 600_000 },
  async () => {
    await using project = await createProject({ 'package.json': '{}' })
    project.remove('node_modules')
    // Packed from a copy without `prepare`, which would rebuild `dist` under the other tests.
    const { scripts, ...manifest } = JSON.parse(readFileSync(`${REPOSITORY}/package.json`, 'utf8'))
    for (const name of manifest.files)
      cpSync(`${REPOSITORY}/${name}`, project.at(`.source/${name}`), { recursive: true })
    writeFileSync(project.at('.source/package.json'), JSON.stringify(manifest))
    const npm = (...args: string[]) => run('npm', args, { cwd: project.root })
    const tarball = (await npm('pack', './.source', '--silent')).stdout.trim()
    await npm('install', `./${tarball}`, '--ignore-scripts', '--prefer-offline', '--no-audit')

    const evals = (command: string) =>
      run(project.at('node_modules/.bin/evals'), [command], { cwd: project.root })
    await evals('init')
    const { stdout } = await evals('run')
    project.write({ 'a.ts': TEXT_IMPORTS_AND_MOCKS })
    const typeCheck = await project.node([
      `${REPOSITORY}/node_modules/typescript/bin/tsc`,
      '--skipLibCheck',
      'false',
      '--skipDefaultLibCheck',
    ]).done

    const lint = (tool, ...args) =>
      run(`${REPOSITORY}/node_modules/.bin/${tool}`, [...args, project.at(tarball)])
    const installed = Object.keys(JSON.parse(project.read('node_modules/.package-lock.json')).packages)
    const required = await project.node([
      '-p',
      `[require('evals-runner').evaluate, require('evals-runner/goldens').goldenClient].map((each) => typeof each).join()`,
    ]).done

    expect((await lint('publint', '--strict')).stdout).toContain('All good')
    expect((await lint('attw')).stdout).toContain('No problems found')
    expect(installed).toContain('node_modules/evals-runner')
    expect(installed.length).toBeLessThanOrEqual(130)
    expect(required).toMatchObject({ exitCode: 0, stdout: 'function,function\n' })
    expect(stdout).toContain('3 of 3 cases passed')
    expect(typeCheck).toMatchObject({ exitCode: 0, output: '' })
  },
)

test('every workspace entry has a path, since npm links no workspace when it builds from a git URL', () => {
  const read = (file: string) => readFileSync(`${REPOSITORY}/${file}`, 'utf8')
  const entries = ['core', 'reporters'].flatMap((name) =>
    Object.keys(JSON.parse(read(`packages/${name}/package.json`)).exports).map(
      (entry) => `"@evals/${name}${entry.slice(1)}"`,
    ),
  )
  expect(entries.filter((entry) => !read('tsconfig.base.json').includes(entry))).toEqual([])
})
