import type { Queue } from '../api/queue.ts'
import { asyncDispose } from '../dispose.ts'
import { invalid, type QueueError, toQueueError } from '../errors.ts'
import type { Destination } from '../protocol/fields.ts'
import type { Notice } from '../protocol/messages.ts'
import { callListener, checkFunction, checkOptions } from '../queue/arguments.ts'
import { linkOf } from '../queue/create.ts'
import { whenReady } from '../queue/decoding.ts'
import type { Link } from '../queue/link.ts'
import { type Random, seededRandom } from '../random.ts'
import { onReconnect } from '../sync/reconnect.ts'
import { requestSyncWhileUnsent } from '../sync/request-sync.ts'
import { Courier, type Trip } from './courier.ts'
import { type AskDestination, destinationAsker } from './destination.ts'
import { holdOf, pauseMsAfter } from './holds.ts'
import { inTurn } from './turns.ts'
import type { Backlog, Forwarder, ForwardOptions, ForwardStatus } from './types.ts'

/** With `untilEmpty`: how many tries in a row may fail before the work is left for later. */
const TRIES_UNTIL_EMPTY = 4
/** How often `owner` is asked who is signed in, while jobs wait that may be somebody else's. */
const OWNER_CHECK_MS = 30_000

/**
 * Moves the jobs that are pushed to `local` on to `remote`, each exactly once, until it is stopped.
 * A job leaves only when the remote has it. Every tab may call this.
 */
export function forward<T>(
  local: Queue<T>,
  remote: Queue<T>,
  options: ForwardOptions = {},
): Forwarder {
  checkOptions(options, ['untilEmpty', 'signal', 'owner', 'takeOver'])
  if (options.owner !== undefined) checkFunction(options.owner, 'owner')
  for (const name of ['untilEmpty', 'takeOver'] as const) {
    if (typeof (options[name] ?? false) !== 'boolean')
      throw invalid(`${name} must be true or false.`)
  }
  if (local === remote) throw invalid('A queue cannot forward to itself.')
  const forwarder = new ForwardLoop(linkOf(local), linkOf(remote), options)
  const stopRequesting = requestSyncWhileUnsent(local)
  forwarder.done.then(stopRequesting, stopRequesting)
  return forwarder
}

class ForwardLoop implements Forwarder {
  status: ForwardStatus = { state: 'sending' }
  readonly done: Promise<void>
  readonly #local: Link
  readonly #remote: Link
  readonly #askDestination: AskDestination
  readonly #takeOver: boolean | undefined
  readonly #courier: Courier
  readonly #random: Random
  readonly #untilEmpty: boolean
  readonly #hasOwner: boolean
  readonly #stopping = new AbortController()
  readonly #listeners = new Set<(status: ForwardStatus) => void>()
  /** Reasons to try again that have come up since the last try began. */
  #news = { urged: false, changed: false, settled: false }
  #onNews: (() => void) | undefined
  #lastState = ''
  #hasUnsent = false
  #failures = 0
  /** The destination that the local queue was last told of, as JSON. */
  #routed = ''

  constructor(local: Link, remote: Link, options: ForwardOptions) {
    this.#local = local
    this.#remote = remote
    this.#askDestination = destinationAsker(remote.name, options.owner)
    this.#takeOver = options.takeOver
    this.#courier = new Courier(local, remote, this.#askDestination, options.takeOver)
    // The session's id is random, and in a simulation comes from its seed.
    this.#random = seededRandom(Number.parseInt(local.connection.session.slice(0, 6), 36))
    this.#hasOwner = options.owner !== undefined
    // It outlasts this forwarder, or a later push would go to whoever another tab has named.
    local.destination = this.#askDestination
    this.#untilEmpty = options.untilEmpty ?? false
    this.done = this.#run([options.signal, local.connection.closed, remote.connection.closed])
    this.done.catch((error) => this.#untilEmpty || local.report(error))
  }

  readonly snapshot = (): ForwardStatus => this.status

  readonly subscribe = (given: (status: ForwardStatus) => void): (() => void) => {
    checkFunction(given, 'The listener')
    const listener = (status: ForwardStatus): void =>
      callListener(() => given(status), this.#local.report)
    this.#listeners.add(listener)
    listener(this.status)
    return () => void this.#listeners.delete(listener)
  }

  readonly retryNow = (): void => {
    this.#news.urged = true
    this.#onNews?.()
  }

  async backlog(): Promise<Backlog> {
    const destination = await this.#destinationIfAny()
    if (!destination) return { pending: 0, failed: 0 }
    return this.#local.connection.call({ op: 'backlog', ...destination, takeOver: this.#takeOver })
  }

  async stop(): Promise<void> {
    this.#halt()
    await this.done.catch(() => {})
  }

  [asyncDispose](): Promise<void> {
    return this.stop()
  }

  readonly #halt = (): void => {
    this.#stopping.abort()
    this.#onNews?.()
  }

  async #run(stoppers: (AbortSignal | undefined)[]): Promise<void> {
    const { watcher, connection } = this.#local
    for (const each of stoppers) each?.addEventListener('abort', this.#halt)
    if (stoppers.some((each) => each?.aborted)) this.#halt()
    const stopHearing = onReconnect(this.retryNow)
    const stopWatching = watcher.listen({ level: 'events', onNotice: this.#hear })
    let error: QueueError | undefined
    try {
      while (!this.#stopping.signal.aborted && !error) error = await this.#step()
      if (connection.wasDestroyed) error = connection.closed.reason
      if (error) throw error
    } finally {
      this.#halt()
      stopWatching()
      stopHearing()
      for (const each of stoppers) each?.removeEventListener('abort', this.#halt)
      this.#tell(error ? { state: 'stopped', error } : { state: 'stopped' })
    }
  }

  /** One try, and the wait for a reason to make the next. Returns an error that ends them. */
  async #step(): Promise<QueueError | undefined> {
    const { signal } = this.#stopping
    this.#news = { urged: false, changed: false, settled: false }
    const onSend = (): void => {
      if (this.#failures === 0) this.#tell({ state: 'sending' })
    }
    let trip: Trip
    try {
      const destination = await this.#route()
      const carry = (): Promise<Trip> => this.#courier.carry(destination, onSend, signal)
      trip = await inTurn(this.#local, this.#remote, signal, carry)
    } catch (error) {
      return signal.aborted ? undefined : this.#rideOut(error)
    }
    this.#failures = 0
    if (!trip) return void this.#tell({ state: 'sending' })

    if (this.#untilEmpty) return void this.#halt()
    this.#tell(trip.paused ? { state: 'held', reason: 'paused' } : { state: 'idle' })
    await this.#idle()
    return undefined
  }

  /** Waits for a change to the local queue, or for someone else to sign in. */
  async #idle(): Promise<void> {
    const hasChanged = (): boolean => this.#news.changed
    while (!(await this.#until(hasChanged, this.#ownerCheckMs()))) {
      if (JSON.stringify(await this.#destinationIfAny()) !== this.#routed) return
    }
  }

  #ownerCheckMs(): number {
    return this.#hasOwner && this.#hasUnsent ? OWNER_CHECK_MS : Infinity
  }

  /** `undefined` while nobody is signed in. */
  #destinationIfAny(): Promise<Destination | undefined> {
    return Promise.resolve(this.#askDestination()).catch(() => undefined)
  }

  /** Tells the local queue where to send the jobs of callers that run no forwarder of their own. */
  #route(): Promise<Destination> {
    return whenReady(this.#askDestination(), async (destination) => {
      const text = JSON.stringify(destination)
      if (text === this.#routed) return destination
      await this.#local.connection.call({ op: 'route', destination })
      this.#routed = text
      return destination
    }) as Promise<Destination>
  }

  async #rideOut(cause: unknown): Promise<QueueError | undefined> {
    const error = toQueueError(cause)
    if (++this.#failures >= TRIES_UNTIL_EMPTY && this.#untilEmpty) return error
    const pauseMs = pauseMsAfter(this.#failures, this.#random)
    const retryAt = this.#local.clock.now() + pauseMs
    this.#tell({ state: 'held', reason: holdOf(error), error, retryAt })
    await this.#until(() => this.#news.settled, pauseMs)
    return undefined
  }

  /** False if `waitMs` passed with no news. */
  #until(isWorthTrying: () => boolean, waitMs: number): Promise<boolean> {
    return new Promise((resolve) => {
      const finish = (hasNews = false): void => {
        this.#onNews = undefined
        cancel?.()
        resolve(hasNews)
      }
      const cancel = waitMs === Infinity ? undefined : this.#local.clock.setTimer(finish, waitMs)
      this.#onNews = () => {
        if (this.#news.urged || this.#stopping.signal.aborted || isWorthTrying()) finish(true)
      }
      this.#onNews()
    })
  }

  /** A look that finds nothing may itself commit a receipt, which must not lead to another. */
  readonly #hear = ({ instance, stats, events }: Notice, isFresh: boolean): void => {
    const text = JSON.stringify([instance, stats])
    this.#news.changed ||= isFresh || events.length > 0 || text !== this.#lastState
    this.#lastState = text
    if (stats) this.#hasUnsent = stats.outstanding > stats.failed
    // Another tab got through, or nothing is left to be held.
    const hasSettled = events.some(([type]) => type === 'done' || type === 'cancelled')
    this.#news.settled ||= hasSettled || (events.length > 0 && stats?.reserved === 0)
    this.#onNews?.()
  }

  #tell(status: ForwardStatus): void {
    if (status.state === this.status.state && !status.error && !this.status.error) return
    this.status = status
    for (const listener of [...this.#listeners]) if (this.#listeners.has(listener)) listener(status)
  }
}
