import type { Job, Time } from '@dueq/core/api/job.ts'
import type { PushOptions, QueueOptions } from '@dueq/core/api/options.ts'
import type { Queue, RunningJob } from '@dueq/core/api/queue.ts'
import { invalid } from '@dueq/core/errors.ts'
import { checkFunction, checkOptions, refuseExtra } from '@dueq/core/queue/arguments.ts'
import { checkHandlers, type ObjectWorkOptions } from './handling.ts'
import { Host, type SharedObject } from './host.ts'
import { DEFAULT_MAX_STORAGE_BYTES, installQueue } from './install.ts'
import { instances } from './instances.ts'

/** What `attachQueue` takes. Each means what the member of `QueueObject` by that name does. */
export interface AttachOptions<T = unknown> {
  /** Runs each job as it falls due, as a handler given to `work` does. */
  handle?(item: T, job: RunningJob<T>): unknown
  /** In place of `handle`: runs up to `workOptions.batchSize` jobs, as for `workMany`. */
  handleMany?(items: T[], jobs: RunningJob<T>[]): unknown
  /** Hears of each job that fails for good, at least once. If it throws, it hears of it again. */
  onFailed?(job: Job<T>): unknown
  /** How `handle` or `handleMany` is run. */
  workOptions?: ObjectWorkOptions
  /** What the queue is opened with. */
  queueOptions?: QueueOptions<T>
  /** Pushes get `STORAGE_FULL` once the object, with your own tables, is this large. Default 8e8. */
  maxStorageBytes?: number
}

/** A queue inside your own Durable Object. */
export interface AttachedQueue<T = unknown> extends Queue<T> {
  /** Adds a job that commits or rolls back with the transaction, or the writes, around it. */
  pushSync(item: T, options?: Time | PushOptions): void
}

const HANDLERS = ['handle', 'handleMany', 'onFailed'] as const

/**
 * Gives a SQLite Durable Object of any class a queue, which shares its storage and its alarm. Call
 * it in a field or in the constructor: `jobs = attachQueue(this.ctx, { handle })`.
 */
export function attachQueue<T = unknown>(
  ctx: DurableObjectState,
  options: AttachOptions<T> = {},
): AttachedQueue<T> {
  const object = instances.get(ctx)
  if (!object) {
    throw invalid(
      "attachQueue takes this.ctx, in a class that extends DurableObject from 'cloudflare:workers'.",
    )
  }
  checkOptions(options, [...HANDLERS, 'workOptions', 'queueOptions', 'maxStorageBytes'])
  for (const name of HANDLERS) if (options[name] !== undefined) checkFunction(options[name], name)
  const {
    workOptions = {},
    queueOptions = {},
    maxStorageBytes = DEFAULT_MAX_STORAGE_BYTES,
  } = options
  const owner = {
    handle: options.handle?.bind(object),
    handleMany: options.handleMany?.bind(object),
    onFailed: options.onFailed?.bind(object),
    ...{ workOptions, queueOptions, maxStorageBytes },
  }
  checkHandlers(owner)

  const makeHost = (shared: SharedObject): Host<T> => new Host(shared, owner)
  const host = installQueue<T, Host<T>>(object, { ctx, isGuest: true, makeHost })()
  const pushSync = (item: T, given?: Time | PushOptions, ...extra: unknown[]): void => {
    refuseExtra(extra)
    host.pushSync(item, given)
  }
  // The field outlives a `close` or a `destroy`, so each use goes to the queue that is open now.
  return new Proxy(host.queue() as AttachedQueue<T>, {
    get(_, key) {
      if (key === 'pushSync') return pushSync
      const queue = host.queue()
      const value: unknown = Reflect.get(queue, key)
      return typeof value === 'function' ? value.bind(queue) : value
    },
  })
}
