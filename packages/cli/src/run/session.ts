import { UsageError, type ErrorRecord } from '@evals/core'
import type { Config, RunSettings } from '../config/config'
import { envFilesOf, learnOverriddenSecrets, projectEnvironment, type EnvChoice } from '../config/env-file'
import type { LocatedProject } from '../config/project'
import { hostMasking } from '../output/host-masking'
import { printUserOutput } from '../output/terminal'
import { Pool, type PoolOptions } from '../pool/pool'
import type { Reply } from '../pool/protocol'
import { EVERY_FILE } from './sources'

export interface Session {
  pool: Pool
  /** The config, with the flags on top. */
  config: Config
  configError: ErrorRecord | undefined
}

export interface SessionOptions extends Pick<PoolOptions, 'cache' | 'firstFile' | 'defaultKind' | 'beside'> {
  signal?: AbortSignal
  adaptEnv?: (env: NodeJS.ProcessEnv) => NodeJS.ProcessEnv
}

type Started = Reply<'start'> & { pool: Pool }

/** Starts a worker and reads the config. Close the pool when done. */
export async function openSession(
  project: LocatedProject,
  flags: RunSettings,
  options: SessionOptions = {},
): Promise<Session> {
  const { root } = project
  const start = async (env: NodeJS.ProcessEnv, choice: EnvChoice): Promise<Started> => {
    hostMasking.secrets.learnFromEnvironment(env)
    // What the old code prints as it loads would only repeat the new code's.
    const onOutput = options.beside ? (): void => {} : printUserOutput
    const pool = new Pool(project, { ...options, flags, env: options.adaptEnv?.(env) ?? env, onOutput })
    for (const file of envFilesOf(root, choice)) pool.sources.add(EVERY_FILE, file, 'read')
    if (options.signal?.aborted) pool.abort()
    options.signal?.addEventListener('abort', () => pool.abort())
    return { pool, ...(await pool.loadConfig()) }
  }

  // A worker gets its environment as it starts, so the config is first read with the default files.
  const defaults = environmentIfReadable(root)
  let started = await start(defaults ?? { ...process.env }, {})
  const choice = { envFiles: started.config.envFiles }
  if (!defaults || choice.envFiles !== undefined) {
    started.pool.close()
    started = await start(projectEnvironment(root, choice), choice)
  }
  learnOverriddenSecrets(root, choice, hostMasking.secrets)
  const { pool, config, error } = started
  // The config's file is for the config's reporter, not for one that a flag names.
  const outputFile = flags.reporters ? undefined : config.outputFile
  return {
    pool,
    config: { ...config, outputFile, ...flags, table: { ...config.table, ...flags.table } },
    configError: error,
  }
}

/** A file that cannot be read is an error only once the config has not chosen others. */
function environmentIfReadable(root: string): NodeJS.ProcessEnv | undefined {
  try {
    return projectEnvironment(root)
  } catch {
    return undefined
  }
}

/** For a command that runs no eval file. */
export async function readConfig(project: LocatedProject, flags: RunSettings): Promise<Config> {
  if (!project.configFile) return flags
  const { pool, config, configError } = await openSession(project, flags)
  pool.close()
  if (configError) throw new UsageError('BAD_CONFIG', `${configError.file}: ${configError.message}`)
  return config
}
