import type { QueueEvent, Stats } from '../api/job.ts'
import type { Listener } from '../api/queue.ts'
import { inQueue, invalid } from '../errors.ts'
import type { Notice } from '../protocol/messages.ts'
import { callListener } from './arguments.ts'
import type { Link } from './link.ts'

/** How long later calls wait for a new subscription to be in place. */
const CONNECT_GRACE_MS = 2000

function eventsOf({ events }: Notice): QueueEvent[] {
  return events.flatMap(([type, ids]): QueueEvent[] => {
    if (type === 'overdue') return []
    return type === 'cleared' || type === 'missed' ? [{ type }] : ids.map((id) => ({ type, id }))
  })
}

/** A `Queue`'s subscribers, and the counts that they last heard. */
export class Subscription {
  /** The same object until something in it changes, as React requires. */
  stats: Stats | undefined
  readonly #link: Link
  /** Each with whether it has heard anything yet. */
  readonly #listeners = new Map<Listener, boolean>()
  #stop: (() => void) | undefined
  /** Whether calls went ahead before the watch was in place. */
  #isLate = false

  constructor(link: Link) {
    this.#link = link
  }

  add(given: Listener): () => void {
    if (typeof given !== 'function') {
      throw inQueue(invalid('The listener must be a function.'), this.#link.name)
    }
    this.#link.connection.closed.throwIfAborted()
    // Its own function, so that one listener can subscribe twice.
    const listener: Listener = (stats, events) => given(stats, events)
    this.#listeners.set(listener, false)
    this.#stop ??= this.#start()
    queueMicrotask(() => this.#listeners.get(listener) === false && this.#tell(listener, []))
    return () => {
      if (!this.#listeners.delete(listener) || this.#listeners.size > 0) return
      this.#stop?.()
      this.#stop = undefined
      this.stats = undefined
    }
  }

  #start(): () => void {
    const { watcher, connection, clock, report } = this.#link
    let connected = (): void => {}
    const isConnected = new Promise<void>((resolve) => {
      connected = resolve
    })
    let isFailing = false
    let hasHeard = false
    this.#isLate = false
    const fail = (error: unknown): void => {
      // Once for each outage, and not at all for a queue closed on purpose.
      if (!isFailing && (!connection.closed.aborted || connection.wasDestroyed)) report(error)
      isFailing = true
      connected()
    }
    const onNotice = (notice: Notice, isFresh: boolean): void => {
      isFailing = false
      hasHeard = true
      connected()
      if (watcher.isOfAnotherQueue(notice)) connection.call({ op: 'stats' }).catch(fail)
      else this.#hear(notice, isFresh)
    }
    const stop = watcher.listen({ level: 'events', onNotice, onError: fail })
    if (watcher.latest) onNotice({ ...watcher.latest, events: [] }, false)

    // Calls keep their order, so this one holds back the rest until their events would be heard.
    void isConnected.then(clock.setTimer(connected, CONNECT_GRACE_MS))
    const letCallsGo = (): { op: 'stats' } => {
      this.#isLate = !hasHeard
      return { op: 'stats' }
    }
    connection.call<'stats'>(isConnected.then(letCallsGo)).catch(fail)
    connection.closed.addEventListener('abort', connected)
    return () => {
      connection.closed.removeEventListener('abort', connected)
      connected()
      stop()
    }
  }

  #hear(notice: Notice, isFresh: boolean): void {
    if (!notice.stats) return
    const events = eventsOf(notice)
    if (isFresh && (this.stats || this.#isLate)) events.unshift({ type: 'missed' })
    const text = JSON.stringify({
      ...notice.stats,
      transport: this.#link.connection.route.transport.kind,
    })
    if (text !== JSON.stringify(this.stats)) this.stats = JSON.parse(text)
    else if (events.length === 0) return
    for (const listener of [...this.#listeners.keys()]) this.#tell(listener, events)
  }

  #tell(listener: Listener, events: QueueEvent[]): void {
    const { stats } = this
    if (!stats || !this.#listeners.has(listener)) return
    this.#listeners.set(listener, true)
    callListener(() => listener(stats, events), this.#link.report)
  }
}
