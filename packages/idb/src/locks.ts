/** Insecure origins have no Web Locks, and in happy-dom they are `null`. */
export function hasLocks(): boolean {
  return Boolean(globalThis.navigator?.locks)
}

/** Waits for a Web Lock, and gives the function that lets go of it. */
export function holdLock(name: string, options: LockOptions = {}): Promise<() => void> {
  return new Promise((granted, refused) => {
    navigator.locks.request(name, options, () => new Promise<void>(granted)).catch(refused)
  })
}

/** Runs `then` once the holder of a lock has let go or died, unless `signal` aborts first. */
export function whenFree(name: string, then: () => unknown, signal?: AbortSignal): void {
  navigator.locks.request(name, { mode: 'shared', signal }, then).catch((error) => {
    if (!signal?.aborted) console.error(error)
  })
}
