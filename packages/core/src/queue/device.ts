import type { Clock } from '../time/clock.ts'

// What a browser says of the device, by which a failed attempt may be no fault of its job.

/** The parts of a page's or a worker's global object that are used here. Servers lack them. */
interface Scope {
  navigator?: { onLine?: boolean }
  document?: Partial<EventTarget>
}

export type Network = 'online' | 'offline'

/** What `fetch` says in each browser when a request gets no answer. */
const NO_ANSWER =
  /^(failed to fetch|fetch failed|load failed|network ?(error|request)|the (network|internet) connection)/i
const MAX_CAUSES = 10

/** A hidden page's timers can be a minute late. Any later, and the page was not running. */
const LONGEST_THROTTLE_MS = 70_000

/** `undefined` outside browsers. */
export function networkState(): Network | undefined {
  const isOnline = (globalThis as Scope).navigator?.onLine
  if (isOnline === undefined) return undefined
  return isOnline ? 'online' : 'offline'
}

/** If `error` comes from a browser's request that got no answer: the state of the network. */
export function networkBehind(error: unknown): Network | undefined {
  const network = networkState()
  let cause = Object(error)
  for (let depth = 0; network && cause && depth < MAX_CAUSES; depth++, cause = cause.cause) {
    const { name, code, message } = cause
    if (code === 'ERR_NETWORK' || name === 'NetworkError') return network
    if (name === 'TypeError' && NO_ANSWER.test(message)) return network
    // A request can also hang when the network goes.
    if (network === 'offline' && (name === 'TimeoutError' || code === 'TIMEOUT')) return network
  }
  return undefined
}

/** Counts the times that a page has been frozen, or its device asleep, while jobs ran. */
export class Suspensions {
  readonly #clock: Clock
  readonly #document = (globalThis as Scope).document
  #count = 0
  #expectedAt = Infinity

  constructor(clock: Clock) {
    this.#clock = clock
    this.#document?.addEventListener?.('freeze', this.#note)
  }

  get count(): number {
    if (this.#document && this.#clock.now() > this.#expectedAt + LONGEST_THROTTLE_MS) this.#note()
    return this.#count
  }

  /** Says that a timer is set to call this again in `delayMs`, or with `Infinity` that none is. */
  expect(delayMs: number): void {
    this.#count = this.count
    this.#expectedAt = this.#clock.now() + delayMs
  }

  stop(): void {
    this.#document?.removeEventListener?.('freeze', this.#note)
  }

  readonly #note = (): void => {
    this.#count++
    this.#expectedAt = Infinity
  }
}
