import { invalid } from '@dueq/core/errors.ts'
import { checkOptions } from '@dueq/core/queue/arguments.ts'
import { setDeadline } from '@dueq/idb/deadline.ts'
import { storageError } from '@dueq/idb/errors.ts'
import { storedQueues } from '@dueq/idb/list.ts'

const LIST_DEADLINE_MS = 15_000

/** How safe and how full this site's storage is. It covers all that the site stores. */
export interface StorageStatus {
  /** Whether the browser has promised not to evict it. */
  persistent: boolean
  /** Bytes in use, by the browser's estimate. `undefined` where it does not say. */
  usage: number | undefined
  /** Bytes allowed, by the browser's estimate. `undefined` where it does not say. */
  quota: number | undefined
}

/** The names of this site's queues, in order. A queue exists from its first call until `destroy`. */
export async function listQueues(options: { prefix?: string } = {}): Promise<string[]> {
  const { prefix = '' } = checkOptions(options, ['prefix'])
  if (typeof prefix !== 'string') throw invalid('prefix must be text.')
  return new Promise<string[]>((resolve, reject) => {
    const cancel = setDeadline(() => reject(new Error('no answer came')), LIST_DEADLINE_MS)
    storedQueues(prefix).then(resolve, reject).finally(cancel)
  }).catch((cause) => {
    throw storageError('IndexedDB could not list the queues', cause)
  })
}

/** Whether the browser may evict this site's queues, and how much room is left for them. */
export async function storageStatus(): Promise<StorageStatus> {
  const storage = globalThis.navigator?.storage
  const [persistent, estimate] = await Promise.all([storage?.persisted?.(), storage?.estimate?.()])
  return { persistent: persistent ?? false, usage: estimate?.usage, quota: estimate?.quota }
}

/**
 * Asks the browser never to evict this site's storage, and says whether it has agreed. Firefox asks
 * the user. Only a page can ask: in a worker this gives the answer as it stands.
 */
export async function requestPersistence(): Promise<boolean> {
  const storage = globalThis.navigator?.storage
  return (await (storage?.persist?.() ?? storage?.persisted?.())) ?? false
}
