import { systemRandom } from '../random.ts'
import { nextPauseMs } from '../time/backoff.ts'
import type { Clock } from '../time/clock.ts'
import { type Note, Trouble } from './holds.ts'
import { HTTP_BACKOFF } from './policy.ts'

/** With fewer, the fault may lie in the requests and not in their server. */
const REQUESTS_TO_TRIP = 3
const SHORTEST_PAUSE_MS = 1000
const PROBE_BACKOFF = { ...HTTP_BACKOFF, maxMs: 30_000 }

interface Outage {
  /** The requests that have met it, up to `REQUESTS_TO_TRIP`. */
  ids: Set<string>
  trouble: Trouble
  probes: number
  /** Set once it has tripped: the present pause, and whether the server asked for it. */
  pause?: { from: number; until: number; isAskedFor: boolean }
}

/**
 * Spares a server in trouble. Each request backs off by itself, but a thousand groups would still
 * make a thousand attempts, so once several have failed only one is let through in each pause.
 */
export class Breaker {
  readonly #clock: Clock
  readonly #outages = new Map<string, Outage>()

  constructor(clock: Clock) {
    this.#clock = clock
  }

  /** Throws the server's trouble, unless the request with this note may go. */
  admit(server: string, { dueAt = 0, isAskedFor, isRefreshing }: Note): void {
    const outage = this.#outages.get(server)
    if (!outage?.pause) return
    const { pause, trouble } = outage
    const now = this.#clock.now()
    // It has just been let through, and is back with fresh credentials.
    if (isRefreshing && !this.#isAskedToWait(outage)) return
    // By another tab, whose "retry now" must work though this one took the request.
    const wasWoken = dueAt > now && (isAskedFor || !pause.isAskedFor)
    if (this.#isPaused(outage) && !(wasWoken && now >= pause.from + SHORTEST_PAUSE_MS)) {
      const leastMs = pause.until - now
      const askedMs = pause.isAskedFor ? leastMs : undefined
      throw new Trouble(trouble.cause, trouble.message, { leastMs, askedMs })
    }
    outage.probes++
    this.#pause(outage, undefined)
  }

  failed(server: string, id: string, trouble: Trouble): void {
    const outage = this.#outages.get(server) ?? { ids: new Set<string>(), trouble, probes: 0 }
    this.#outages.set(server, outage)
    if (this.#isAskedToWait(outage)) return
    outage.trouble = trouble
    // A 429 speaks to the client, and not of one request.
    if (outage.pause || trouble.status === 429 || outage.ids.add(id).size >= REQUESTS_TO_TRIP) {
      this.#pause(outage, trouble.askedMs)
    }
  }

  /** The server gave a final answer. Returns whether other requests were being held for it. */
  answered(server: string): boolean {
    const outage = this.#outages.get(server)
    if (!outage || this.#isAskedToWait(outage)) return false
    this.#outages.delete(server)
    return outage.pause !== undefined
  }

  /** Lets the next request to each server through. */
  probeNow(evenIfAskedToWait: boolean): void {
    for (const { pause } of this.#outages.values()) {
      if (pause && (evenIfAskedToWait || !pause.isAskedFor)) pause.until = pause.from
    }
  }

  /** A clock that is set back ends the pause. */
  #isPaused({ pause }: Outage): boolean {
    const now = this.#clock.now()
    return pause !== undefined && pause.from <= now && now < pause.until
  }

  /** What becomes of requests that were already on their way does not undo a Retry-After. */
  #isAskedToWait(outage: Outage): boolean {
    return this.#isPaused(outage) && outage.pause?.isAskedFor === true
  }

  #pause(outage: Outage, askedMs: number | undefined): void {
    const from = this.#clock.now()
    const until = from + (askedMs ?? nextPauseMs(PROBE_BACKOFF, outage.probes, systemRandom))
    outage.pause = { from, until, isAskedFor: askedMs !== undefined }
  }
}
