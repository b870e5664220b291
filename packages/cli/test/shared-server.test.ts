import { expect, test } from 'vitest'
import { app, createRepository } from './support/repository'
import { createTestServer } from './support/server'

const ask = (url: string) => `return (await fetch(${url} + '/answer?n=' + n)).json()`

test('old code that calls the same server as the new excuses nothing, unless that is a listed service', async () => {
  let broken: number | undefined = undefined
  await using server = await createTestServer(({ url }) => {
    const n = Number(url.split('=')[1])
    return n === broken ? 0 : n
  })
  const env = { APP: server.url }
  const address = `localhost:${new URL(server.url).port}`
  await using repository = await createRepository({ 'app.ts': app(ask('process.env.APP')) })
  await repository.run(['-u'], env)
  broken = 4

  const alone = await repository.run(['--against', 'main', '--no-baseline'], env)
  expect([alone.exitCode, alone.evaluation.problems[0].message]).toEqual([
    2,
    expect.stringContaining(`both called ${address}, so nothing shows`),
  ])

  expect(alone.stdout).toMatch(/Against +main \(\w+\), cannot tell/)

  const { exitCode, evaluation } = await repository.run(['--against', 'main'], env)
  expect([exitCode, evaluation.comparison.blamed, evaluation.comparison.notes]).toMatchObject([
    1,
    ['n4'],
    [{ message: expect.stringContaining('the baseline alone decided') }],
  ])

  repository.write({ 'evals.config.js': `export default { oldCode: { services: ['${server.url}'] } }` })
  const listed = await repository.run(['--against', 'main'], env)
  expect([listed.exitCode, listed.evaluation.comparison.notes]).toMatchObject([0, [{ kind: 'drift' }]])
})

test('an app that each side starts on a port of its own is compared', async () => {
  const serving = (answer: string) =>
    app(
      ask('url'),
      `import { once } from 'node:events'
      import { createServer } from 'node:http'
      const answerTo = (n) => ${answer}
      const server = createServer((request, response) => response.end(answerTo(request.url.split('=')[1])))
      await once(server.listen(0, '127.0.0.1').unref(), 'listening')
      const url = 'http://127.0.0.1:' + server.address().port`,
    )
  await using repository = await createRepository({ 'app.ts': serving('n') })
  repository.write({ 'app.ts': serving(`n === '4' ? '0' : n`) })
  const { exitCode, evaluation } = await repository.run(['--against', 'main'])
  expect([exitCode, evaluation.comparison.blamed]).toEqual([1, ['n4']])
})
