import { messageOf, QueueError } from '@dueq/core/errors.ts'

/** After iOS has backgrounded a page, even new connections can fail until it is loaded again. */
const RELOAD_ADVICE = "Reload the page if this goes on, and close the site's other tabs."

export function storageFull(cause?: unknown): QueueError {
  const message = "The browser's storage for this site is full. Drain or clear the queue."
  return new QueueError('STORAGE_FULL', message, { cause })
}

/** What an error of IndexedDB means to a caller, where it is known that nothing was written. */
export function storageError(what: string, cause?: unknown): QueueError {
  const name = (cause as Error | undefined)?.name
  if (name === 'QuotaExceededError') return storageFull(cause)
  if (name === 'VersionError') {
    const message = 'A newer dueq has upgraded this queue. Reload the page to use it.'
    return new QueueError('NEWER_FORMAT', message, { cause })
  }
  const why = cause ? ` (${messageOf(cause)})` : ''
  return new QueueError('STORAGE', `${what}${why}. ${RELOAD_ADVICE}`, { cause })
}
