import { QueueError } from '@dueq/core/errors.ts'
import { HOST, type HostScope, type Service } from '../protocol.ts'
import { type Dialer, Line } from './line.ts'

type Host = () => Service

/** Connects to an engine in this thread. `loadHost` is called only if the thread has none yet. */
export function inPlace(loadHost: () => Host | Promise<Host>): Dialer {
  return {
    kind: 'direct',
    async dial() {
      if (typeof indexedDB === 'undefined') {
        throw new QueueError(
          'UNAVAILABLE',
          "There is no IndexedDB here. On a server, use 'dueq/client', 'dueq/edge' or " +
            "'dueq/memory'. In a test, import 'fake-indexeddb/auto'.",
        )
      }
      const service = ((globalThis as HostScope)[HOST] ?? (await loadHost()))()
      return new Line('direct', service, () => void service.end())
    },
  }
}
