import type { QueueOptions } from '@dueq/core/api/options.ts'
import type { Queue } from '@dueq/core/api/queue.ts'
import { invalid } from '@dueq/core/errors.ts'
import { refuseClock } from '@dueq/core/queue/arguments.ts'
import { createQueue } from '@dueq/core/queue/create.ts'
import type { Dialer } from './line.ts'
import { BrowserTransport } from './transport.ts'

/** What `openQueue` takes for a queue in IndexedDB. */
export interface IdbQueueOptions<T = unknown> extends QueueOptions<T> {
  /** `'strict'`, the default, survives a power cut. `'relaxed'` is faster and may not. */
  durability?: 'strict' | 'relaxed'
}

/** Opens a queue in IndexedDB. `dialerFor` checks the option `worker`, and finds the engine. */
export function openIdbQueue<T>(
  name: string,
  options: IdbQueueOptions<T> & { worker?: unknown },
  dialerFor: (worker: unknown) => Dialer,
): Queue<T> {
  const { worker, durability = 'strict', ...rest } = options ?? {}
  // Anything else is passed on as it is, to be refused.
  const isObject = Object.prototype.toString.call(options) === '[object Object]'
  return createQueue(name, isObject ? rest : options, (session) => {
    const dialer = dialerFor(worker)
    if (durability !== 'strict' && durability !== 'relaxed') {
      throw invalid(`durability must be 'strict' or 'relaxed'; got "${String(durability)}".`)
    }
    refuseClock(rest)
    return new BrowserTransport({ queue: name, session, durability }, dialer)
  })
}
