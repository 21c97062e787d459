import { messageOf, QueueError } from '../errors.ts'
import type { Store } from './store.ts'

/** Rethrows whatever a store threw as a `QueueError`, so that it is not taken for a bug. */
function throwAsStorageError(cause: unknown): never {
  if (cause instanceof QueueError) throw cause
  throw new QueueError('STORAGE', `Storage failed: ${messageOf(cause)}`, { cause })
}

/** The methods of a store that only read, and so have no effect if they fail. */
export type StoreReads = Pick<Store, 'get' | 'tail' | 'endsWith'>

/** The same reads, which fail only with a `QueueError`. */
export function readsOf(store: Store): StoreReads {
  const attempt = async <T>(read: () => Promise<T>): Promise<T> => {
    try {
      return await read()
    } catch (error) {
      return throwAsStorageError(error)
    }
  }
  return {
    get: (keys) => attempt(() => store.get(keys)),
    tail: (after) => attempt(() => store.tail(after)),
    endsWith: (lastKey) => attempt(() => store.endsWith(lastKey)),
  }
}
