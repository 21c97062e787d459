// A page that is being left has no time for a commit, and a hidden one may be ended with no warning.
// But localStorage is written at once. The next page to open the queue tells its engine, which then
// returns the leases without blame.

const PREFIX = 'dueq-departed:'

/** Workers have no localStorage, and a page's may be blocked or full. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return typeof document === 'undefined' ? undefined : use(localStorage)
  } catch {
    return undefined
  }
}

export function recordDeparture(queue: string, session: string): void {
  withStorage((storage) => storage.setItem(PREFIX + session, queue))
}

export function forgetDeparture(session: string): void {
  withStorage((storage) => storage.removeItem(PREFIX + session))
}

export function isDepartureRecorded(session: string): boolean {
  return withStorage((storage) => storage.getItem(PREFIX + session) !== null) ?? false
}

/** The sessions of a queue whose pages were left. */
export function departuresFrom(queue: string): string[] {
  const keys = withStorage((storage) =>
    Object.keys(storage).filter((key) => key.startsWith(PREFIX) && storage.getItem(key) === queue),
  )
  return (keys ?? []).map((key) => key.slice(PREFIX.length))
}
