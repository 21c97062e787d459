import type { JobState, Stats, Time } from '../api/job.ts'
import type { PushOptions, WorkOptions } from '../api/options.ts'
import type { Consumer, Handler, Queue } from '../api/queue.ts'

/** The counts of all shards added up, and each one's own. */
export interface ShardStats extends Pick<Stats, JobState | 'outstanding' | 'lost' | 'totals'> {
  shards: Stats[]
}

/** Several ordinary queues that share one load. There is no order between shards. */
export interface Shards<T = unknown> extends AsyncDisposable {
  readonly name: string
  /** Every shard, for what must be done to each, such as `pause` or `configure`. */
  readonly queues: readonly Queue<T>[]
  /** The shard for a routing key: always the same one, in every program and version. */
  for(routingKey: string): Queue<T>
  /**
   * Adds a job to the shard of its `key` or `group`, or with neither to each shard in turn. `after`,
   * and a key together with a group, need jobs to share a shard: push those through `for`.
   */
  push(item: T, options?: Time | PushOptions): Promise<string>
  /** Adds all of the jobs to one shard, or none. They cannot have different keys or groups. */
  pushMany(
    items: Iterable<T>,
    options?: Time | PushOptions | ((item: T, index: number) => Time | PushOptions | undefined),
  ): Promise<string[]>
  /** As on one queue, added up over all shards. */
  count(state?: JobState): Promise<number>
  /** The counts added up, and each shard's own. */
  stats(): Promise<ShardStats>
  /** Runs jobs from every shard in turn. `concurrency` and `limit` count them all together. */
  work(handler: Handler<T>, options?: WorkOptions): Consumer
  /** Closes every shard. */
  close(): Promise<void>
}
