// What a browser says of its network, by which a failed attempt may be no fault of its job.
import type { JobError } from '../api/job.ts'
import { encodeError } from '../items/error.ts'

export type Network = 'online' | 'offline'

/** What `fetch` and `import` say in each browser when a request gets no answer, or half of one. */
const NO_ANSWER = new RegExp(
  [
    'failed to fetch|fetch failed|\\bload failed|network ?(error|request)',
    'the (network|internet) connection|header of network response|error in (input|body) stream',
    'error loading dynamically imported module|importing a module script failed',
  ].join('|'),
  'i',
)

/** `undefined` outside browsers. */
export function networkState(): Network | undefined {
  const isOnline = (globalThis as { navigator?: { onLine?: boolean } }).navigator?.onLine
  if (isOnline === undefined) return undefined
  return isOnline ? 'online' : 'offline'
}

/** If `thrown` comes from a browser's request that got no answer: the state of the network. */
export function networkBehind(thrown: unknown): Network | undefined {
  const network = networkState()
  if (!network) return undefined
  // From an XMLHttpRequest's `onerror = reject`.
  const isErrorEvent = thrown instanceof Event && thrown.type === 'error'
  if (isErrorEvent && Object(thrown.target).status === 0) return network
  // Its description has no getters that throw, and no circle of causes.
  let error = encodeError(thrown) as JobError | undefined
  for (; error; error = error.cause as JobError | undefined) {
    const { name, code, message } = error
    if (code === 'ERR_NETWORK' || name === 'NetworkError') return network
    // Libraries pass the words on in errors of their own. Online, those may be a server's words.
    if ((name === 'TypeError' || network === 'offline') && NO_ANSWER.test(message)) return network
    // A request can also hang when the network goes.
    if (network === 'offline' && (name === 'TimeoutError' || code === 'TIMEOUT')) return network
  }
  return undefined
}
