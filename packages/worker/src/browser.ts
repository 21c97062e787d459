import type { Queue } from '@dueq/core/api/queue.ts'
import { dialerFor } from './tab/dial.ts'
import { type IdbQueueOptions, openIdbQueue } from './tab/open.ts'

export { listQueues, requestPersistence, type StorageStatus, storageStatus } from './storage.ts'

/** What `openQueue` takes in a browser. */
export interface BrowserQueueOptions<T = unknown> extends IdbQueueOptions<T> {
  /**
   * Makes the SharedWorker, whose script must import `dueq/worker`. `false` runs the engine in this
   * thread. By default dueq starts a worker of its own.
   */
  worker?: (() => SharedWorker) | false
}

/** Opens a queue in IndexedDB, which every tab and worker of this origin shares. */
export function openQueue<T = unknown>(
  name: string,
  options: BrowserQueueOptions<T> = {},
): Queue<T> {
  return openIdbQueue(name, options, dialerFor)
}
