import type { Time } from '../api/job.ts'
import type { PushOptions } from '../api/options.ts'
import { invalid } from '../errors.ts'

const THROUGH_FOR = 'Push such jobs to one shard, with shards.for(routingKey).'

/**
 * FNV-1a over UTF-8, then MurmurHash3's last step to spread keys that differ little. Stored jobs
 * depend on it, so it must never change.
 */
export function shardIndex(routingKey: string, count: number): number {
  let hash = 0x811c9dc5
  for (const byte of new TextEncoder().encode(routingKey)) hash = Math.imul(hash ^ byte, 0x01000193)
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b)
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35)
  return ((hash ^ (hash >>> 16)) >>> 0) % count
}

/** What decides the shard of jobs that are pushed together, if anything does. */
export function routingKeyOf(
  each: (Time | PushOptions | undefined)[],
  defaultGroup: string | undefined,
): string | undefined {
  const routingKeys = new Set<string>()
  for (const options of each) {
    const given = (options ?? {}) as PushOptions
    const { after } = given
    const key = given.key ?? undefined
    const group = given.group ?? defaultGroup
    if (after?.length) throw invalid(`after cannot wait for jobs on other shards. ${THROUGH_FOR}`)
    if (key !== undefined && group !== undefined) {
      throw invalid(`A job's key and its group may belong on different shards. ${THROUGH_FOR}`)
    }
    const routingKey = key ?? group
    if (routingKey !== undefined) routingKeys.add(routingKey)
  }
  if (routingKeys.size > 1) {
    throw invalid(
      'pushMany is all or nothing, which cannot hold for keys or groups on different shards. ' +
        'Call push for each job; pushes made together still share a request.',
    )
  }
  return [...routingKeys][0]
}
