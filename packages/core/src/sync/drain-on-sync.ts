import type { Duration } from '../api/job.ts'
import type { Consumer, Queue } from '../api/queue.ts'
import { invalid, QueueError } from '../errors.ts'
import { checkFunction, checkOptions } from '../queue/arguments.ts'
import { linkOf } from '../queue/create.ts'
import { sleep } from '../time/clock.ts'
import { toMilliseconds } from '../time/duration.ts'
import { isPageOpen } from './open-pages.ts'
import { sendableCount, syncTagOf } from './request-sync.ts'

/** Chromium ends a sync after 3 minutes, and a request under way needs time to finish. */
const DEFAULT_TIMEOUT_MS = 2 * 60_000
const LOOK_EVERY_MS = 250

/** What `outbox` and `forward` return. */
export type Drain = Pick<Consumer, 'stop' | 'done'>

interface SyncEvent extends Event {
  tag: string
  waitUntil(work: Promise<unknown>): void
}

/**
 * In a service worker: on Background Sync, runs the `outbox` or `forward` that `start` returns until
 * `queue` is empty. If work is left after `timeout` (default 2 minutes), the browser tries again
 * later. Call it as the script starts. Pages that use `outbox` or `forward` ask for the sync, and
 * do the sending themselves while one is open.
 */
export function drainOnSync<T>(
  queue: Queue<T>,
  start: () => Drain | Promise<Drain>,
  options: { timeout?: Duration } = {},
): void {
  linkOf(queue)
  checkFunction(start, 'start')
  const { timeout = DEFAULT_TIMEOUT_MS } = checkOptions(options, ['timeout'])
  const timeoutMs = toMilliseconds(timeout, 'timeout')
  if (!('ServiceWorkerGlobalScope' in globalThis)) {
    throw invalid('Call drainOnSync in a service worker. A page only needs outbox or forward.')
  }
  ;(globalThis as unknown as EventTarget).addEventListener('sync', (event) => {
    const sync = event as SyncEvent
    if (sync.tag === syncTagOf(queue)) sync.waitUntil(drain(queue, start, timeoutMs))
  })
}

/** Goes by the queue's counts, as a job that a tab is sending comes back if that tab closes. */
async function drain<T>(
  queue: Queue<T>,
  start: () => Drain | Promise<Drain>,
  timeoutMs: number,
): Promise<void> {
  const { clock } = linkOf(queue)
  const over = new AbortController()
  const end = (): void => over.abort()
  const cancelTimer = clock.setTimer(end, timeoutMs)
  const unsubscribe = queue.subscribe((stats) => sendableCount(stats) === 0 && end())
  const waitWhile = async (isOpen: boolean): Promise<void> => {
    while (!over.signal.aborted && (await isPageOpen(queue)) === isOpen) {
      await sleep(clock, LOOK_EVERY_MS, over.signal)
    }
  }
  try {
    // An open page does the sending, where DevTools and a test's routes can see it.
    for (await waitWhile(true); !over.signal.aborted; await waitWhile(true)) {
      const running = await start()
      try {
        const hasEnded = await Promise.race([running.done.then(() => true), waitWhile(false)])
        if (hasEnded) end()
      } finally {
        await running.stop()
      }
    }
  } finally {
    end()
    cancelTimer()
    unsubscribe()
  }
  const left = sendableCount(await queue.stats())
  if (left === 0) return
  const message = `${left} jobs are still unsent. The browser or the next visit will try again.`
  throw new QueueError('TIMEOUT', message, { queue: queue.name })
}
