import { hashJson, shardOf, UsageError, type Json } from '@evals/core'
import type { Collection } from './collect'

export interface Shard {
  index: number
  count: number
}

export function parseShard(text: string): Shard {
  const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? []
  if (index >= 1 && index <= count) return { index, count }
  throw new UsageError('BAD_SHARD', `--shard must be like 2/3, counting from 1, but is "${text}".`)
}

/** Keeps this shard's cases. Every evaluation stays, even if empty, so that the merge can line them up. */
export function takeShard(collection: Collection, { index, count }: Shard, gateIdentity: Json): Collection {
  const shared = collection.jobs.map(
    ({ info: { file, name, repeat, threshold, baseline, sliceKeys, comparisons }, cases }) =>
      JSON.stringify([
        file,
        name,
        repeat,
        threshold,
        baseline,
        ...((sliceKeys ?? comparisons) ? [sliceKeys, comparisons] : []),
        cases.map(({ id, fingerprint }) => id + fingerprint),
      ]),
  )
  const jobs = collection.jobs.map((job) => ({
    ...job,
    cases: job.cases.flatMap((each, position) =>
      shardOf(each.id, count) === index ? { ...each, position } : [],
    ),
  }))
  return { ...collection, jobs, shard: { index, count, suite: hashJson([shared, gateIdentity]) } }
}
