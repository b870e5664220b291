import { expect, test } from 'vitest'
import { until } from './support/project'
import { createRepository } from './support/repository'
import { createTestServer } from './support/server'

test.skipIf(process.platform === 'win32').each([
  ['SIGTERM', 143],
  ['SIGHUP', null],
] as const)(
  '%s during the build of the old code ends all that the build started',
  async (signal, exitCode) => {
    // The request stays open for as long as the process that made it lives.
    let hasEnded = false
    await using server = await createTestServer(
      (_, response) => new Promise(() => response.on('close', () => (hasEnded = true))),
    )
    await using repository = await createRepository({
      'stubborn.cjs': `process.on('SIGTERM', () => {}); fetch('${server.url}').catch(() => process.exit())`,
      'evals.config.js': `export default { oldCode: { setup: 'node stubborn.cjs > /dev/null 2>&1 & wait' } }`,
    })
    const { child, done } = repository.start(['run', '--against', 'main'], { env: repository.envWith() })
    await until(() => server.requests.length > 0)
    child.kill(signal)
    expect((await done).exitCode).toBe(exitCode)
    await until(() => hasEnded)
  },
)
