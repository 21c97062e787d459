// `dueq/browser` for a service worker, which can neither start a SharedWorker nor load code on
// demand. Most are classic scripts, where `import.meta` is a syntax error, so this file must
// never reach tab/dial.ts.
import type { Queue } from '@dueq/core/api/queue.ts'
import { invalid } from '@dueq/core/errors.ts'
import { installHost } from './host/install.ts'
import { inPlace } from './tab/in-place.ts'
import { type IdbQueueOptions, openIdbQueue } from './tab/open.ts'

export { listQueues, type StorageStatus, storageStatus } from './storage.ts'
export type { IdbQueueOptions as ServiceWorkerQueueOptions }

const dialer = inPlace(installHost)

/** Opens the queue in IndexedDB that pages open by `dueq/browser`, with an engine in this thread. */
export function openQueue<T = unknown>(name: string, options: IdbQueueOptions<T> = {}): Queue<T> {
  return openIdbQueue(name, options, (worker) => {
    if (worker) throw invalid('A service worker cannot start a SharedWorker. Leave out worker.')
    return dialer
  })
}
