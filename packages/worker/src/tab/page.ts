/** What a page's life means to its queues. Workers have no such events. */
export interface PageListener {
  /** The page is being left. If `isCached`, it may come back. */
  onHide(isCached: boolean): void
  onReturn(): void
  /** The page has gone out of sight, where the browser may end it without warning. */
  onBackground(): void
  onFreeze(): void
  /** The page is in use again, perhaps after timers have stood still. */
  onWake(): void
}

const listeners = new Set<PageListener>()
let returned: Promise<void> | undefined
let isListening = false

/** While the page is left: resolves if it comes back. */
export function whenReturned(): Promise<void> | undefined {
  return returned
}

/** Returns a function that stops listening. */
export function listenToPage(listener: PageListener): () => void {
  if (!isListening && typeof indexedDB !== 'undefined' && typeof document !== 'undefined') listen()
  listeners.add(listener)
  return () => listeners.delete(listener)
}

function listen(): void {
  isListening = true
  let comeBack: (() => void) | undefined
  addEventListener('pagehide', ({ persisted }) => {
    returned ??= new Promise((resolve) => {
      comeBack = resolve
    })
    for (const listener of listeners) listener.onHide(persisted)
  })
  addEventListener('pageshow', () => {
    if (!returned) return
    returned = undefined
    for (const listener of listeners) listener.onReturn()
    comeBack?.()
  })
  document.addEventListener('freeze', () => {
    for (const listener of listeners) listener.onFreeze()
  })
  const wake = (): void => {
    if (!returned) for (const listener of listeners) listener.onWake()
  }
  document.addEventListener('visibilitychange', () => {
    if (!document.hidden) return wake()
    for (const listener of listeners) listener.onBackground()
  })
  document.addEventListener('resume', wake)
}
