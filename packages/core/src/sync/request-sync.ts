import type { Stats } from '../api/job.ts'
import type { Queue } from '../api/queue.ts'
import { markPageOpen } from './open-pages.ts'

/** The parts of a page's global object that are used here. Only Chromium has `sync`. */
interface Scope {
  document?: unknown
  SyncManager?: unknown
  navigator?: {
    serviceWorker?: { ready: Promise<{ sync: { register(tag: string): Promise<void> } }> }
  }
}

export function syncTagOf(queue: { name: string }): string {
  return `dueq:${queue.name}`
}

/** Blocked jobs are left out: they wait for one of these, or for a person to mend a failed one. */
export function sendableCount({ delayed, ready, reserved }: Stats): number {
  return delayed + ready + reserved
}

/**
 * The page's side of Background Sync: asks for a sync whenever `queue` gets work. It does nothing
 * until the page has a service worker. Returns a function that stops it.
 */
export function requestSyncWhileUnsent(queue: Pick<Queue, 'name' | 'subscribe'>): () => void {
  const scope = globalThis as unknown as Scope
  if (!scope.document || !scope.SyncManager) return () => {}
  const stopping = new AbortController()
  const { signal } = stopping
  const start = async (): Promise<void> => {
    const registration = await scope.navigator?.serviceWorker?.ready
    if (!registration || signal.aborted) return
    let hadWork = false
    const request = (): void => {
      if (hadWork) registration.sync.register(syncTagOf(queue)).catch(leaveToNextVisit)
    }
    // The browser may have used up its tries at a sync while this page did the sending.
    await markPageOpen(queue, signal, request)
    if (signal.aborted) return
    const unsubscribe = queue.subscribe((stats, events) => {
      // Not at every change: each attempt by the service worker would ask for another.
      const isNews = !hadWork || events.some(({ type }) => type === 'pushed' || type === 'missed')
      hadWork = sendableCount(stats) > 0
      if (isNews) request()
    })
    signal.addEventListener('abort', unsubscribe)
  }
  start().catch(leaveToNextVisit)
  return () => stopping.abort()
}

/** Users can turn Background Sync off, and a sandboxed frame may not ask about service workers. */
function leaveToNextVisit(): void {}
