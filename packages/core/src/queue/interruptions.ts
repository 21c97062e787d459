import { onReconnect } from '../sync/reconnect.ts'
import type { Clock } from '../time/clock.ts'
import { networkState } from './device.ts'
import type { Link } from './link.ts'

/** The part of a page's global object that is used here. Workers and servers lack it. */
interface Scope {
  document?: Partial<EventTarget> & { visibilityState?: string }
}

/** A hidden page's timers can be a minute late. Any later, and the page was not running. */
const LONGEST_THROTTLE_MS = 70_000

/** What has happened to a page so far. Two of these tell what happened during an attempt. */
export interface Tally {
  /** How often it was frozen, or its device slept. That can make a handler fail in any way. */
  readonly suspensions: number
  /** How often it was hidden or shown, or its network changed. That can break a request. */
  readonly changes: number
}

function isPageHidden(): boolean {
  return (globalThis as Scope).document?.visibilityState === 'hidden'
}

/** Whether a browser may freeze or end this consumer without warning: a hidden page, or a worker. */
export function isOutOfSight({ connection }: Link): boolean {
  if ((globalThis as Scope).document) return isPageHidden()
  // A remote queue would excuse a worker every time, even for a job that crashes it.
  const isLocal = ['direct', 'shared-worker'].includes(connection.route.transport.kind)
  return isLocal && networkState() !== undefined
}

/** Counts what happens to a page or a worker that can fail an attempt through no fault of its job. */
export class Interruptions {
  readonly #clock: Clock
  /** Stops listening. */
  readonly stop: () => void
  #tally: Tally = { suspensions: 0, changes: 0 }
  #expectedAt = Infinity
  /** Whether the page has been hidden at any time since `expect`. */
  #wasHidden = false

  constructor(clock: Clock, onChange: () => void) {
    this.#clock = clock
    const hear = (): void => {
      this.#wasHidden ||= isPageHidden()
      this.#count('changes')
      onChange()
    }
    const onFreeze = (): void => this.#count('suspensions')
    const onHide = (): unknown => isPageHidden() && hear()
    const { document } = globalThis as Scope
    const stopHearing = onReconnect(hear)
    document?.addEventListener?.('freeze', onFreeze)
    document?.addEventListener?.('visibilitychange', onHide)
    this.stop = () => {
      stopHearing()
      document?.removeEventListener?.('freeze', onFreeze)
      document?.removeEventListener?.('visibilitychange', onHide)
    }
  }

  get tally(): Tally {
    if (this.#clock.now() > this.#expectedAt + LONGEST_THROTTLE_MS) {
      this.#expectedAt = Infinity
      // In a page that stayed in sight, the handler itself may have kept the thread.
      this.#count(this.#wasHidden ? 'suspensions' : 'changes')
    }
    return this.#tally
  }

  /** Says that a timer is set to call this again in `delayMs`, or with `Infinity` that none is. */
  expect(delayMs: number): void {
    this.#tally = this.tally
    this.#expectedAt = this.#clock.now() + delayMs
    this.#wasHidden = isPageHidden()
  }

  #count(what: keyof Tally): void {
    this.#tally = { ...this.#tally, [what]: this.#tally[what] + 1 }
  }
}
