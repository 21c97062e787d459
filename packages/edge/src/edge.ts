import type { QueueOptions } from '@dueq/core/api/options.ts'
import type { Queue } from '@dueq/core/api/queue.ts'
import { checkOptions, refuseClock } from '@dueq/core/queue/arguments.ts'
import { createQueue } from '@dueq/core/queue/create.ts'
import { rpcTransport } from './remote/rpc-transport.ts'
import { checkNamespace, type QueueNamespace, readRegistry } from './remote/stub.ts'
import { allNames, checkEdgeName } from './wire/names.ts'

export type { Action } from '@dueq/core/protocol/operations.ts'
export { mintToken, type TokenOptions } from './access/token.ts'
export type { Authorize, QueueApiOptions } from './api/options.ts'
export { queueApi } from './api/queue-api.ts'
export { type AttachedQueue, type AttachOptions, attachQueue } from './object/attach.ts'
export type { ObjectWorkOptions } from './object/handling.ts'
export { QueueObject } from './object/queue-object.ts'
export type { QueueNamespace }

/** What `openQueue` takes inside a Worker. */
export interface EdgeQueueOptions<T = unknown> extends QueueOptions<T> {
  /** The binding of `QueueObject`, or of your subclass. */
  namespace: QueueNamespace
}

/** Opens a queue from a Worker, over RPC. Open it in the request that uses it: that costs nothing. */
export function openQueue<T = unknown>(name: string, options: EdgeQueueOptions<T>): Queue<T> {
  const { namespace, ...rest } = options ?? {}
  return createQueue(name, rest, () => {
    checkEdgeName(name)
    refuseClock(rest)
    checkNamespace(namespace)
    return rpcTransport(namespace, name)
  })
}

/** The names of the queues that exist in a namespace, in order. */
export async function listQueues(options: {
  namespace: QueueNamespace
  prefix?: string
}): Promise<string[]> {
  const { namespace, prefix = '' } = checkOptions(options, ['namespace', 'prefix'])
  checkNamespace(namespace)
  return allNames(prefix, (cursor) => readRegistry(namespace, prefix, cursor))
}
