import { fromWireError } from '@dueq/core/errors.ts'
import { LOCAL_LIMITS } from '@dueq/core/limits.ts'
import type { Batch, Notice, Reply, WatchLevel } from '@dueq/core/protocol/messages.ts'
import type { Transport } from '@dueq/core/protocol/transport.ts'
import { hasLocks, holdLock } from '@dueq/idb/locks.ts'
import { departuresFrom, forgetDeparture, recordDeparture } from '../departures.ts'
import {
  abandonBatch,
  type Caller,
  frozenLock,
  type SessionWord,
  sessionChannel,
  sessionLock,
} from '../protocol.ts'
import { Exchange, type Member } from './exchange.ts'
import type { Dialer, Line } from './line.ts'
import { whenReturned } from './page.ts'

let watchesMade = 0

/** One `Queue`'s way to its engine in a browser. */
export class BrowserTransport implements Transport, Member {
  readonly limits = LOCAL_LIMITS
  kind: Line['kind']
  readonly #caller: Caller
  readonly #exchange: Exchange
  /** The line on which the queue is open. */
  #line: Line | undefined
  #opening: Promise<unknown> | undefined
  #locking: Promise<void> | undefined
  /** Set while the session may hold leases. */
  #releaseLock: (() => void) | undefined
  /** Set while the page is frozen. */
  #frozenLock: Promise<() => void> | undefined
  #isClosed = false

  constructor(caller: Caller, dialer: Dialer) {
    this.kind = dialer.kind
    this.#caller = caller
    this.#exchange = Exchange.join(dialer, this)
  }

  async send(batch: Batch, onGiveUp: (cleanUp: () => void) => void): Promise<Reply> {
    if (!this.#releaseLock && batch.operations.some(({ op }) => op === 'reserve')) {
      // A batch that is sent again meanwhile must not ask for the lock a second time.
      this.#locking ??= this.#becomeHolder().finally(() => {
        this.#locking = undefined
      })
      await this.#locking
    }
    const line = this.#line?.isBroken === false ? this.#line : await this.#open()
    onGiveUp(() => line.break())
    return line.await(line.service.execute(this.#caller, batch))
  }

  async watch(
    level: WatchLevel,
    listener: (notice: Notice) => void,
    signal: AbortSignal,
  ): Promise<void> {
    await whenReturned()
    const line = await this.#open()
    if (signal.aborted) return
    const { service } = line
    const { queue } = this.#caller
    const id = watchesMade++
    const stop = (): void => void service.unwatch(id)
    signal.addEventListener('abort', stop)
    try {
      let step = await line.await(service.watch(id, queue, level))
      for (; step.notice; step = await line.await(service.nextStep(id))) listener(step.notice)
      if (step.error) throw fromWireError(step.error, queue)
    } finally {
      signal.removeEventListener('abort', stop)
      stop()
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true
    if (this.#releaseLock) {
      this.#stopHolding()
      forgetDeparture(this.#caller.session)
    }
    const closing = this.#line?.service.close(this.#caller)
    // Nothing depends on a worker's answer, and a worker that is stuck gives none.
    if (this.kind === 'direct') await closing
    this.#exchange.leave(this)
  }

  depart(isCached: boolean): void {
    if (!this.#releaseLock) return
    const { queue, session } = this.#caller
    recordDeparture(queue, session)
    // A commit that is frozen half way would hold up the other tabs.
    if (!isCached || this.kind !== 'direct') {
      void this.#line?.service.execute(this.#caller, abandonBatch(session, false))
    }
    this.#stopHolding()
  }

  tellState(isFrozen: boolean): void {
    void this.#frozenLock?.then((release) => release())
    this.#frozenLock = undefined
    if (!this.#releaseLock) return
    const { queue, session } = this.#caller
    if (isFrozen && hasLocks()) this.#frozenLock = holdLock(frozenLock(queue, session))
    // With no locks, an engine would take the record of a hidden page for that of one that is gone.
    const isAway = hasLocks() && (isFrozen || globalThis.document?.hidden)
    if (isAway) recordDeparture(queue, session)
    else forgetDeparture(session)
    this.#say(isAway ? (isFrozen ? 'frozen' : 'hidden') : 'holding')
  }

  async #open(): Promise<Line> {
    const line = await this.#exchange.connect()
    if (line === this.#line || this.#isClosed) return line
    this.#line = line
    this.kind = line.kind
    const departed = departuresFrom(this.#caller.queue)
    this.#opening = line.await(line.service.open(this.#caller, departed)).then(
      (ended) => ended.forEach(forgetDeparture),
      () => {},
    )
    return line
  }

  async #becomeHolder(): Promise<void> {
    const { queue, session } = this.#caller
    await whenReturned()
    // A page that has come back first lets the engine return the leases that it left.
    await this.#open()
    await this.#opening
    const release = hasLocks() ? await holdLock(sessionLock(queue, session)) : () => {}
    if (whenReturned() || this.#isClosed) {
      release()
      return this.#isClosed ? undefined : this.#becomeHolder()
    }
    this.#releaseLock = release
    this.tellState(false)
  }

  #stopHolding(): void {
    this.#say('departed')
    this.#releaseLock?.()
    this.#releaseLock = undefined
  }

  #say(what: SessionWord[0]): void {
    const channel = new BroadcastChannel(sessionChannel(this.#caller.queue))
    channel.postMessage([what, this.#caller.session] satisfies SessionWord)
    channel.close()
  }
}
