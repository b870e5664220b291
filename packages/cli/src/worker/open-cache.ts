import { CallCache, PROVIDERS, RecordingFolder, type CacheOptions, type RecordingStore } from '@evals/core'
import { cacheFolderOf, cacheModeOf, type Config } from '../config/config'
import type { WorkerSetup } from '../pool/protocol'
import { untracked } from './track-files'

const SDK_KEYS = [
  ...Object.values(PROVIDERS).flatMap(({ keyVariables }) => keyVariables.slice(-1)),
  'GOOGLE_GENERATIVE_AI_API_KEY',
  'AI_GATEWAY_API_KEY',
]

/** `undefined` if every call is to be live and none recorded. */
export function openCache(
  { root, flags, cache: overrides = {} }: WorkerSetup,
  config: Config,
  onStray: CacheOptions['onStray'],
): CallCache | undefined {
  const { cache, replay } = cacheModeOf(flags, config)
  const folder =
    cache || replay
      ? cacheFolderOf(root, flags.cacheDir === undefined ? config : flags)
      : overrides.fallbackFolder
  if (folder === undefined) return undefined
  if (replay) supplyPlaceholderKeys()
  const store = new RecordingFolder(folder, replay ? undefined : overrides.since)
  // A recording is no source of the run's: writing one must not start watch mode's next.
  const recordings: RecordingStore = {
    read: (key) => untracked(() => store.read(key)),
    write: (key, recording) => untracked(() => store.write(key, recording)),
    remove: (key) => store.remove(key),
  }
  return new CallCache({ recordings, replayOnly: replay, onStray })
}

/** SDKs refuse to start without a key, though a replay sends none. */
function supplyPlaceholderKeys(): void {
  for (const name of SDK_KEYS) process.env[name] ||= 'no-key-is-needed-for-replay'
}
