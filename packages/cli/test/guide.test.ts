import { symlinkSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { expectOutput, follow, runScript } from './support/follow-page'
import { git } from './support/git'
import { createModelServer } from './support/model-server'
import { stepsOf } from './support/page-steps'
import { createProject } from './support/project'

/** Runs the project's workflow as GitHub would: on a shallow clone of `commit` merged into main. */
async function checkPullRequest(project, commit: string) {
  await using runner = await createProject()
  const { steps } = parse(project.read('.github/workflows/evals.yml')).jobs.evals
  const merge = git(
    project.root,
    'commit-tree',
    '-p',
    'main',
    '-p',
    commit,
    '-m',
    'merge',
    `${commit}^{tree}`,
  )
  git(project.root, 'branch', `merge-${merge}`, merge)
  const depth = `--depth=${steps[0].with['fetch-depth']}`
  git(runner.root, 'clone', depth, `--branch=merge-${merge}`, pathToFileURL(project.root).href, 'checkout')
  symlinkSync(project.at('node_modules'), runner.at('checkout/node_modules'))

  const script = steps.flatMap(({ run }) => run ?? []).join('\n')
  const env = { CI: 'true', GITHUB_ACTIONS: 'true', GITHUB_STEP_SUMMARY: runner.at('summary.md') }
  const { exitCode } = await runScript(script, runner.at('checkout'), env)
  return { exitCode, summary: runner.read('summary.md') }
}

test('the guide leads from an empty folder to a gated pull request', async () => {
  await using model = await createModelServer(({ body }) => {
    const ticket = body.messages.at(-1).content
    return /crash|blank/.test(ticket) ? 'bug' : /password/.test(ticket) ? 'account' : 'Billing'
  })
  await using project = await createProject({}, { packages: ['openai'] })
  project.remove('package.json')
  await using github = await createProject({
    gitconfig: '[user]\nname = Reader\nemail = reader@example.com',
  })
  git(github.root, 'init', '--bare', 'origin.git')
  git(github.root, 'config', '--file=gitconfig', 'remote.origin.url', github.at('origin.git'))
  const env = { GIT_CONFIG_GLOBAL: github.at('gitconfig'), OPENAI_BASE_URL: model.url }

  for (const step of stepsOf('docs/guide.md')) await follow(step, project, env)

  expect(model.requests[0].headers.authorization).toBe('Bearer sk-your-key')
  const [broken, mended] = git(github.at('origin.git'), 'rev-list', '--reverse', 'main..payments').split('\n')
  expect(await Promise.all([broken, mended].map((commit) => checkPullRequest(project, commit)))).toEqual([
    { exitCode: 1, summary: expect.stringMatching(/Evals failed[^]*broken checkout/) },
    { exitCode: 0, summary: expect.stringContaining('Evals passed') },
  ])
})

test("a page's output may differ in times and hashes, and in nothing else", () => {
  const shown = 'Cases  4 passed\n…\nBaseline  main (2d96b1a)\nDuration  0.5s\n'
  const output = 'Cases  4 passed\nmore\nBaseline  main (41ccfad)\nDuration  812ms\n'

  expectOutput(output, shown)
  for (const other of [output.replace('4 p', '5 p'), `first\n${output}`, `${output}last\n`])
    expect(() => expectOutput(other, shown)).toThrow()
})
