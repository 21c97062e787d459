import { type Batch, PROTOCOL_VERSION, type Reply } from '@dueq/core/protocol/messages.ts'
import { sleep, systemClock } from '@dueq/core/time/clock.ts'
import { hasLocks, whenFree } from '@dueq/idb/locks.ts'
import { isDepartureRecorded } from '../departures.ts'
import {
  abandonBatch,
  frozenLock,
  type SessionWord,
  sessionChannel,
  sessionLock,
} from '../protocol.ts'

/** A page's word that it is being left may arrive a little after its lock is free. */
const LAST_WORD_MS = 500
const MAX_DEPARTED = 1000
const LIST_HOLDERS: Batch = { protocol: PROTOCOL_VERSION, operations: [{ op: 'holders' }] }

/** Watches the sessions that hold one queue's leases, and returns the leases of those that end. */
export class Holders {
  /** Resolves once it has found the sessions that were there before it. */
  readonly known: Promise<void>
  readonly #queue: string
  readonly #execute: (batch: Batch) => Promise<Reply>
  readonly #channel: BroadcastChannel
  readonly #closing = new AbortController()
  readonly #watched = new Set<string>()
  readonly #departed = new Set<string>()
  readonly #frozen = new Set<string>()
  /** Those that are watched, and whose locks were held when last seen. */
  readonly #living = new Set<string>()

  constructor(queue: string, execute: (batch: Batch) => Promise<Reply>) {
    this.#queue = queue
    this.#execute = execute
    this.#channel = new BroadcastChannel(sessionChannel(queue))
    this.#channel.onmessage = ({ data: [what, session] }: MessageEvent<SessionWord>) => {
      if (what === 'holding') this.#departed.delete(session)
      else this.#noteDeparted([session])
      if (what === 'frozen') this.#frozen.add(session)
      else this.#frozen.delete(session)
      if (what !== 'departed') this.#watch(session)
      else if (!hasLocks()) void this.#abandon(session)
    }
    this.known = this.#findSessions().catch(() => {})
  }

  isAlive(session: string): boolean {
    return this.#living.has(session) && !this.#frozen.has(session)
  }

  /** Whether a session's page was left or out of sight, so that its jobs are not to blame. */
  isExcused(session: string): boolean {
    return this.#departed.has(session) || this.#frozen.has(session) || isDepartureRecorded(session)
  }

  #noteDeparted(sessions: string[]): void {
    for (const session of sessions) this.#departed.add(session)
    for (const oldest of this.#departed) {
      if (this.#departed.size <= MAX_DEPARTED) break
      this.#departed.delete(oldest)
    }
  }

  /**
   * Returns the leases of the sessions that have ended, and watches the rest. Gives those of
   * `departed` that have ended and hold nothing.
   */
  async review(departed: string[]): Promise<string[]> {
    this.#noteDeparted(departed)
    const reply = await this.#execute(LIST_HOLDERS)
    const [outcome] = reply.error ? [] : reply.outcomes
    if (!outcome || outcome.error) return []
    const checks = await Promise.all((outcome.value as string[]).map((each) => this.#check(each)))
    // A hidden page lives on, and may yet be ended with a lease.
    return checks.every(Boolean) ? departed.filter((each) => !this.#watched.has(each)) : []
  }

  close(): void {
    this.#closing.abort()
    this.#channel.close()
  }

  /** Those that hold no lease now may take one through another engine. */
  async #findSessions(): Promise<void> {
    if (!hasLocks()) return
    const { held = [] } = await navigator.locks.query()
    const owners = (prefix: string): string[] =>
      held.flatMap(({ name, mode }) =>
        mode === 'exclusive' && name?.startsWith(prefix) ? name.slice(prefix.length) : [],
      )
    for (const session of owners(sessionLock(this.#queue, ''))) this.#watch(session)
    for (const session of owners(frozenLock(this.#queue, ''))) {
      this.#frozen.add(session)
      const thaw = (): unknown => this.#frozen.delete(session)
      whenFree(frozenLock(this.#queue, session), thaw, this.#closing.signal)
    }
  }

  /** False on a fault. */
  async #check(session: string): Promise<boolean> {
    if (!hasLocks()) return !this.isExcused(session) || this.#abandon(session)
    const options = { mode: 'shared', ifAvailable: true } as const
    return navigator.locks.request(sessionLock(this.#queue, session), options, (lock) => {
      if (lock && (this.isExcused(session) || !this.#watched.has(session))) {
        return this.#abandon(session)
      }
      this.#watch(session)
      return true
    })
  }

  #watch(session: string): void {
    if (!hasLocks() || this.#watched.has(session)) return
    this.#watched.add(session)
    this.#living.add(session)
    const { signal } = this.#closing
    // The lock is held meanwhile, so a page that comes back cannot lose the leases it takes next.
    const returnLeases = async (): Promise<void> => {
      this.#living.delete(session)
      this.#frozen.delete(session)
      if (!this.isExcused(session)) await sleep(systemClock, LAST_WORD_MS, signal)
      if (!signal.aborted) await this.#abandon(session)
      this.#watched.delete(session)
    }
    whenFree(sessionLock(this.#queue, session), returnLeases, signal)
  }

  /** If this fails, the leases expire instead. */
  async #abandon(session: string): Promise<boolean> {
    const reply = await this.#execute(abandonBatch(session, !this.isExcused(session)))
    return !reply.error && !reply.outcomes[0]?.error
  }
}
