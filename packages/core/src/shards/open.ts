import { JOB_STATES, type Stats } from '../api/job.ts'
import type { Queue } from '../api/queue.ts'
import { asyncDispose } from '../dispose.ts'
import { invalid, QueueError } from '../errors.ts'
import { MAX_SHARDS } from '../limits.ts'
import { checkQueueName } from '../names.ts'
import { checkFunction, refuseExtra } from '../queue/arguments.ts'
import { linkOf } from '../queue/create.ts'
import { itemsOfCall } from '../queue/pushing.ts'
import { ShardConsumer } from './consumer.ts'
import { bindShards } from './membership.ts'
import { routingKeyOf, shardIndex } from './routing.ts'
import type { ShardStats, Shards } from './types.ts'

/**
 * Spreads work over `count` ordinary queues, named `name.0`, `name.1` and so on. `open` opens one
 * of them. The count is stored on first use, and every call made with another is refused.
 */
export function openShards<T = unknown>(
  name: string,
  count: number,
  open: (shardName: string) => Queue<T>,
): Shards<T> {
  const queues = openEach(name, count, open)
  const defaultGroup = linkOf(queues[0] as Queue<T>).pushDefaults?.group ?? undefined
  // A Worker opens its shards for each request, and must not always begin with the same one.
  let turn = Math.floor(Math.random() * count)

  function shardFor(routingKey: string): Queue<T> {
    if (typeof routingKey === 'string' && routingKey !== '') {
      return queues[shardIndex(routingKey, count)] as Queue<T>
    }
    const message = 'A routing key, key or group must be text, and not empty.'
    throw new QueueError('INVALID_ARGUMENT', message, { queue: name })
  }

  function route(each: Parameters<typeof routingKeyOf>[0]): Queue<T> {
    try {
      const routingKey = routingKeyOf(each, defaultGroup)
      return routingKey === undefined ? (queues[turn++ % count] as Queue<T>) : shardFor(routingKey)
    } catch (error) {
      throw Object.assign(error as QueueError, { queue: name })
    }
  }

  const close = async (...given: []): Promise<void> => {
    await Promise.all(queues.map((queue) => queue.close(...given)))
  }
  return {
    name,
    queues,
    for: shardFor,
    push: async (...given) => route([given[1]]).push(...given),
    async pushMany(items, options, ...extra: unknown[]) {
      refuseExtra(extra)
      if (typeof options !== 'function') return route([options]).pushMany(items, options)
      const listed = [...itemsOfCall(items)]
      const each = listed.map((item, at) => options(item, at))
      return route(each).pushMany(listed, (_, at) => each[at])
    },
    count: async (...given) => sum(await Promise.all(queues.map((queue) => queue.count(...given)))),
    stats: async (...given) =>
      addUp(await Promise.all(queues.map((queue) => queue.stats(...given)))),
    work(handler, options = {}, ...extra: unknown[]) {
      refuseExtra(extra)
      return new ShardConsumer(queues, handler, options)
    },
    close,
    [asyncDispose]: close,
  }
}

function openEach<T>(
  name: string,
  count: number,
  open: (name: string) => Queue<T>,
): readonly Queue<T>[] {
  checkQueueName(name)
  if (!Number.isInteger(count) || count < 1 || count > MAX_SHARDS) {
    throw invalid(
      `The shard count must be a whole number from 1 to ${MAX_SHARDS}; got ${String(count)}.`,
    )
  }
  checkFunction(open, 'The third argument of openShards')
  const queues = Array.from({ length: count }, (_, at) => open(`${name}.${at}`))
  const links = queues.map(linkOf)
  if (new Set(links.map((link) => link.name)).size < count) {
    throw invalid('Each shard needs a queue of its own. Open the name that openShards passes in.')
  }
  bindShards(links)
  return Object.freeze(queues)
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, each) => total + each, 0)
}

function addUp(shards: Stats[]): ShardStats {
  const totalsOf = <Key extends string>(rows: Record<Key, number>[], keys: readonly Key[]) =>
    Object.fromEntries(keys.map((key) => [key, sum(rows.map((row) => row[key]))])) as Record<
      Key,
      number
    >
  return {
    ...totalsOf(shards, [...JOB_STATES, 'outstanding', 'lost']),
    totals: totalsOf(
      shards.map((each) => each.totals),
      ['pushed', 'done', 'failed'],
    ),
    shards,
  }
}
