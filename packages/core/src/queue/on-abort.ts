const listenersOf = new WeakMap<AbortSignal, Set<() => void>>()

/**
 * Calls `listener` when `signal` aborts, and returns a function that cancels. Adding a listener to
 * the signal itself searches all that it has, which is too slow for thousands of waiting calls.
 */
export function onAbort(signal: AbortSignal, listener: () => void): () => void {
  let listeners = listenersOf.get(signal)
  if (!listeners) {
    const all = new Set<() => void>()
    listenersOf.set(signal, all)
    signal.addEventListener('abort', () => {
      for (const each of all) each()
    })
    listeners = all
  }
  listeners.add(listener)
  return () => listeners.delete(listener)
}
