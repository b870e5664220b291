import { execFile, type ExecFileOptions } from 'node:child_process'
import { promisify } from 'node:util'
import { UsageError } from '@evals/core'

type Git = (cwd: string, args: readonly string[], env?: NodeJS.ProcessEnv) => Promise<string>

const FETCH_ALL = 'In GitHub Actions, give actions/checkout "fetch-depth: 0"; in GitLab, set GIT_DEPTH to 0.'

export async function runGit(
  cwd: string,
  args: readonly string[],
  options: Pick<ExecFileOptions, 'env' | 'timeout'>,
): Promise<string> {
  return (await promisify(execFile)('git', args, { cwd, maxBuffer: Infinity, ...options })).stdout
}

/** Runs git for a flag that cannot do without it, and names that flag in errors. */
export function gitFor(flag: string): Git {
  return async (cwd, args, env) => {
    try {
      return await runGit(cwd, args, { env: { ...process.env, ...env } })
    } catch (error) {
      const { code, stderr = '' } = error as { code?: unknown; stderr?: string }
      const problem =
        code === 'ENOENT'
          ? 'git is not on the PATH. Install it'
          : `git said "${stderr.trim().split('\n')[0]}". Run it in a clone of the repository`
      throw new UsageError('NO_GIT', `${flag} needs git, but ${problem}, or drop ${flag}.`)
    }
  }
}

/** What to do about a ref that git cannot reach. */
export async function whyRefIsMissing(top: string, flag: string): Promise<string> {
  return (await gitFor(flag)(top, ['rev-parse', '--is-shallow-repository'])).trim() === 'true'
    ? `This clone is shallow. Fetch the branch with its history: git fetch --unshallow. ${FETCH_ALL}`
    : `Name a branch, tag or commit that this one came from, such as origin/main, and fetch it first. Filters go before ${flag}.`
}
