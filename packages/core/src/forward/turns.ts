import type { Link } from '../queue/link.ts'

/** After this the holder of the turn is taken to be frozen, or stuck on a dead connection. */
const LONGEST_WAIT_MS = 20_000

/**
 * Runs `work` while no other tab runs its own, so that a batch is not uploaded by each of them.
 * That only saves traffic: where there are no Web Locks, or the wait is long, `work` runs anyway.
 */
export function inTurn<T>(
  local: Link,
  remote: Link,
  signal: AbortSignal,
  work: () => Promise<T>,
): Promise<T> {
  const { isSecureContext, navigator } = globalThis as {
    isSecureContext?: boolean
    navigator?: { locks?: Locks }
  }
  const locks = isSecureContext ? navigator?.locks : undefined
  if (!locks) return work()

  const name = `dueq forward ${JSON.stringify([local.name, remote.name])}`
  const waiting = new AbortController()
  const giveUp = (): void => waiting.abort()
  const cancelTimer = local.clock.setTimer(giveUp, LONGEST_WAIT_MS)
  signal.addEventListener('abort', giveUp)
  let running: Promise<T> | undefined
  const run = (): Promise<T> => {
    cancelTimer()
    signal.removeEventListener('abort', giveUp)
    running ??= signal.aborted ? Promise.reject(signal.reason) : work()
    return running
  }
  // A request also rejects when its lock is stolen, or is refused, as in a sandboxed frame.
  return locks
    .request(name, { signal: waiting.signal }, run)
    .catch(() => (running || signal.aborted ? run() : locks.request(name, { steal: true }, run)))
    .catch(run)
}

interface Locks {
  request<T>(name: string, options: object, callback: () => Promise<T>): Promise<T>
}
