import path from 'node:path'
import type { Config } from '../../config/config'
import type { CacheSettings, WorkerSetup } from '../../pool/protocol'

const SDK_KEYS = [
  'OPENAI_API_KEY',
  'ANTHROPIC_API_KEY',
  'GOOGLE_GENERATIVE_AI_API_KEY',
  'GEMINI_API_KEY',
  'AI_GATEWAY_API_KEY',
]

/** `undefined` if every call is to be live and none recorded. */
export function cacheSettings(
  { root, flags, cache: overrides = {} }: WorkerSetup,
  config: Config,
): CacheSettings | undefined {
  // Either flag beats both config keys.
  const { cache, replay = false } = (flags.cache ?? flags.replay) === undefined ? config : flags
  const folder =
    cache || replay
      ? path.resolve(root, flags.cacheDir ?? config.cacheDir ?? '.evals/cache')
      : overrides.fallbackFolder
  return folder === undefined
    ? undefined
    : { folder, replayOnly: replay, since: replay ? undefined : overrides.since }
}

/** SDKs refuse to start without a key, though a replay sends none. */
export function supplyPlaceholderKeys(): void {
  for (const name of SDK_KEYS) process.env[name] ||= 'no-key-is-needed-for-replay'
}
