// A page that is sending a queue's jobs holds a shared Web Lock, by which the service worker knows
// to leave them to it. Every browser with Background Sync has Web Locks.

interface Scope extends EventTarget {
  document: EventTarget
  navigator: {
    locks: {
      request(name: string, options: object, hold: () => Promise<unknown>): Promise<unknown>
      query(): Promise<{ held?: { name?: string }[] }>
    }
  }
}

function lockNameOf(queue: { name: string }): string {
  return `dueq sending page ${queue.name}`
}

/**
 * In a page: holds the lock until `signal` aborts, and resolves once it has it. The page lets go,
 * and calls `onLeave`, when it is frozen or left, since it then sends nothing.
 */
export function markPageOpen(
  queue: { name: string },
  signal: AbortSignal,
  onLeave: () => void,
): Promise<void> {
  const scope = globalThis as unknown as Scope
  let release: (() => void) | undefined
  const take = (): Promise<void> =>
    new Promise((resolve) => {
      if (release) return resolve()
      const released = new Promise<void>((end) => {
        release = end
      })
      const hold = (): Promise<void> => {
        resolve()
        return released
      }
      // Without the lock, the service worker only shares the sending.
      scope.navigator.locks.request(lockNameOf(queue), { mode: 'shared' }, hold).catch(resolve)
    })
  const letGo = (): void => {
    release?.()
    release = undefined
  }
  const leave = (): void => {
    letGo()
    onLeave()
  }
  scope.addEventListener('pagehide', leave, { signal })
  scope.addEventListener('pageshow', take, { signal })
  scope.document.addEventListener('freeze', leave, { signal })
  scope.document.addEventListener('resume', take, { signal })
  signal.addEventListener('abort', letGo)
  return take()
}

/** In a service worker: whether a page is sending this queue's jobs. */
export async function isPageOpen(queue: { name: string }): Promise<boolean> {
  const { held = [] } = await (globalThis as unknown as Scope).navigator.locks.query()
  return held.some(({ name }) => name === lockNameOf(queue))
}
