import type { Duration, Found, Job, JobRef, JobState, Schedule, Stats, Time } from '../api/job.ts'
import { JOB_STATES } from '../api/job.ts'
import type {
  ListOptions,
  PushOptions,
  ReserveOptions,
  ScheduleOptions,
  Settings,
  TakeOptions,
  WorkOptions,
} from '../api/options.ts'
import type {
  BatchHandler,
  Consumer,
  Handler,
  JobPage,
  Lease,
  Listener,
  Queue,
} from '../api/queue.ts'
import { asyncDispose } from '../dispose.ts'
import { hasCode, inQueue, invalid } from '../errors.ts'
import type { OperationOf } from '../protocol/operations.ts'
import { checkOptions, isPlainObject, refuseExtra, runCall, toWaitMs, toWire } from './arguments.ts'
import type { Connection } from './connection.ts'
import { checkWorkOptions, type Runner, WorkLoop } from './consumer.ts'
import { toJobs, whenReady } from './decoding.ts'
import type { Link } from './link.ts'
import { listJobs } from './listing.ts'
import {
  addressed,
  encodeFor,
  type OptionsFor,
  pushOperation,
  shareTimeZone,
  whenBothReady,
} from './pushing.ts'
import { awaitResult } from './result.ts'
import { runMany, runOne } from './runners.ts'
import { listSchedules, scheduleOperation } from './schedules.ts'
import { Subscription } from './subscription.ts'
import { popItems, reserveLeases, type Take } from './taking.ts'

const RESERVE_OPTIONS = ['wait', 'signal', 'names', 'lease'] as const

interface Defaults {
  wait: Duration | undefined
  lease: Duration | undefined
}

/** The one implementation of `Queue`: it turns calls into operations, on any transport. */
export class ClientQueue<T> implements Queue<T> {
  readonly name: string
  /** For dueq's own helpers, which speak the protocol. */
  readonly link: Link
  readonly #connection: Connection
  readonly #defaults: Defaults
  readonly #subscription: Subscription
  #closing: Promise<void> | undefined

  constructor(link: Link, defaults: Defaults) {
    this.name = link.name
    this.link = link
    this.#connection = link.connection
    this.#defaults = defaults
    this.#subscription = new Subscription(link)
    link.connection.closed.addEventListener('abort', () => {
      if (link.connection.wasDestroyed) this.close().catch(link.report)
    })
  }

  async push(item: T, options?: Time | PushOptions, ...extra: unknown[]): Promise<string> {
    if (typeof options === 'function')
      throw inQueue(invalid('Options must be an object.'), this.name)
    return (await this.pushMany([item], options, ...extra))[0] as string
  }

  pushMany(items: Iterable<T>, options?: OptionsFor<T>, ...extra: unknown[]): Promise<string[]> {
    return runCall(this, extra, () =>
      this.#connection.call<'push'>(pushOperation(this.link, items, options)),
    )
  }

  async pop(options?: TakeOptions, ...extra: unknown[]): Promise<T | undefined> {
    return (await this.popMany(1, options, ...extra))[0]
  }

  popMany(count: number, options: TakeOptions = {}, ...extra: unknown[]): Promise<T[]> {
    return runCall(this, extra, () =>
      popItems(this.link, this.#take(count, checkOptions(options, ['wait', 'signal', 'names']))),
    )
  }

  async reserve(options?: ReserveOptions, ...extra: unknown[]): Promise<Lease<T> | undefined> {
    return (await this.reserveMany(1, options, ...extra))[0]
  }

  reserveMany(
    count: number,
    options: ReserveOptions = {},
    ...extra: unknown[]
  ): Promise<Lease<T>[]> {
    return runCall(this, extra, () => {
      checkOptions(options, RESERVE_OPTIONS)
      return reserveLeases<T>(this.link, this.#take(count, options))
    })
  }

  async *leases(
    options: ReserveOptions = {},
    ...extra: unknown[]
  ): AsyncIterableIterator<Lease<T>> {
    const { closed } = this.#connection
    closed.throwIfAborted()
    await runCall(this, extra, async () => checkOptions(options, RESERVE_OPTIONS))
    for (;;) {
      const lease = await this.reserve({ ...options, wait: options.wait ?? Infinity }).catch(
        (error) => {
          const isOver = error === options.signal?.reason || error === closed.reason
          if (!isOver || this.#connection.wasDestroyed) throw error
        },
      )
      if (!lease) return
      let isLeaving = true
      try {
        yield lease
        isLeaving = false
      } finally {
        if (isLeaving) await lease[asyncDispose]()
      }
    }
  }

  [Symbol.asyncIterator](): AsyncIterator<Lease<T>> {
    return this.leases()
  }

  work(handler: Handler<T>, options?: WorkOptions, ...extra: unknown[]): Consumer {
    return this.#work(1, () => runOne(handler), options, extra)
  }

  workMany(
    count: number,
    handler: BatchHandler<T>,
    options?: WorkOptions,
    ...extra: unknown[]
  ): Consumer {
    return this.#work(count, () => runMany(handler), options, extra)
  }

  count(state?: JobState, ...extra: unknown[]): Promise<number> {
    return runCall(this, extra, async () => {
      if (state !== undefined && !JOB_STATES.includes(state)) {
        throw invalid(`state must be one of ${JOB_STATES.join(', ')}; got "${String(state)}".`)
      }
      const stats = await this.#connection.call({ op: 'stats' })
      return state ? stats[state] : stats.outstanding - stats.failed
    })
  }

  stats(...extra: unknown[]): Promise<Stats> {
    return runCall(this, extra, async () => {
      const stats = await this.#connection.call({ op: 'stats' })
      return { ...stats, transport: this.#connection.route.transport.kind }
    })
  }

  peek(count = 1, ...extra: unknown[]): Promise<Job<T>[]> {
    return runCall(this, extra, async () =>
      toJobs(this.link, await this.#connection.call({ op: 'peek', count: toWire(count, 'count') })),
    )
  }

  list(options: ListOptions = {}, ...extra: unknown[]): Promise<JobPage<Job<T>>> {
    return runCall(this, extra, () => listJobs(this.link, options))
  }

  get(job: JobRef, ...extra: unknown[]): Promise<Job<T> | undefined> {
    return runCall(this, extra, async () => {
      const reply = await this.#connection.call<'get'>(this.#about(job, { op: 'get' }))
      return toJobs<T>(this.link, reply)[0]
    })
  }

  result<R>(
    job: JobRef,
    options: { wait?: Duration; signal?: AbortSignal } = {},
    ...extra: unknown[]
  ): Promise<R> {
    return runCall(this, extra, () => {
      const { wait = Infinity, signal } = checkOptions(options, ['wait', 'signal'])
      const waitMs = toWaitMs(wait, 'wait')
      return whenReady(this.#about(job, {}), (about) =>
        awaitResult(this.link, about.job, waitMs, signal),
      ) as Promise<R>
    })
  }

  readonly subscribe = (listener: Listener, ...extra: unknown[]): (() => void) => {
    // Svelte gives a store's `subscribe` a second function.
    refuseExtra(extra.filter(isPlainObject))
    return this.#subscription.add(listener)
  }
  readonly snapshot = (): Stats | undefined => this.#subscription.stats

  cancel(job: JobRef, ...extra: unknown[]): Promise<Found> {
    return runCall(this, extra, () =>
      this.#connection.call<'cancel'>(this.#about(job, { op: 'cancel' })),
    )
  }

  reschedule(
    job: JobRef,
    eta: Time,
    options: { timeZone?: string } = {},
    ...extra: unknown[]
  ): Promise<Found> {
    return runCall(this, extra, () => {
      shareTimeZone(this.link, toWire(eta, 'eta'))
      const fields = { op: 'reschedule', eta, ...checkOptions(options, ['timeZone']) }
      const operation = toWire<OperationOf<'reschedule'>>(fields, 'options')
      return this.#connection.call<'reschedule'>(this.#about(job, operation))
    })
  }

  retry(ref: JobRef, options: { item?: T } = {}, ...extra: unknown[]): Promise<void> {
    return runCall(this, extra, () => {
      const corrected = checkOptions(options, ['item']).item
      const payload = corrected === undefined ? undefined : encodeFor(this.link, corrected)
      const operation = whenReady(payload, (item) => ({ op: 'retry' as const, item }))
      return this.#connection.call<'retry'>(this.#about(ref, operation))
    })
  }

  retryAll(...extra: unknown[]): Promise<number> {
    return runCall(this, extra, () => this.#sweep({ op: 'retryAll' }))
  }

  clear(state?: JobState, ...extra: unknown[]): Promise<number> {
    return runCall(this, extra, () => this.#sweep({ op: 'clear', state: toWire(state, 'state') }))
  }

  pause(options: { until?: Time; reason?: string } = {}, ...extra: unknown[]): Promise<void> {
    return runCall(this, extra, () => {
      shareTimeZone(this.link, toWire(checkOptions(options, ['until', 'reason']).until, 'until'))
      return this.#connection.call<'pause'>(toWire({ op: 'pause', ...options }, 'options'))
    })
  }

  resume(...extra: unknown[]): Promise<void> {
    return runCall(this, extra, () => this.#connection.call({ op: 'resume' }))
  }

  configure(settings: Settings, ...extra: unknown[]): Promise<void> {
    return runCall(this, extra, () =>
      this.#connection.call({ op: 'configure', settings: toWire(settings, 'settings') }),
    )
  }

  schedule(name: string, options: ScheduleOptions<T>, ...extra: unknown[]): Promise<void> {
    return runCall(this, extra, () =>
      this.#connection.call<'schedule'>(scheduleOperation(this.link, name, options)),
    )
  }

  unschedule(name: string, ...extra: unknown[]): Promise<boolean> {
    return runCall(this, extra, () =>
      this.#connection.call({ op: 'unschedule', schedule: toWire(name, 'name') }),
    )
  }

  schedules(...extra: unknown[]): Promise<Schedule<T>[]> {
    return runCall(this, extra, () => listSchedules(this.link))
  }

  close(...extra: unknown[]): Promise<void> {
    // As the listener of a process's signal, it is given that signal's name and number.
    return runCall(this, extra.filter(isPlainObject), () => (this.#closing ??= this.#close()))
  }

  [asyncDispose](): Promise<void> {
    return this.close()
  }

  destroy(options: { ifEmpty?: boolean } = {}, ...extra: unknown[]): Promise<boolean> {
    return runCall(this, extra, async () => {
      const ifEmpty = toWire<boolean>(checkOptions(options, ['ifEmpty']).ifEmpty, 'ifEmpty')
      // Binds to this instance, so that a resent call cannot destroy one that was made since.
      let isBound = false
      const bound = this.#connection.call({ op: 'stats' }).catch((error) => {
        if (!hasCode(error, 'STORAGE', 'STORAGE_FULL', 'INTERNAL')) throw error
      })
      const operation = bound.then((): OperationOf<'destroy'> => {
        isBound = true
        return { op: 'destroy', ifEmpty }
      })
      // It is called now, and so goes ahead of any later call.
      const isGone = await this.#connection.call<'destroy'>(operation).catch((error) => {
        if (!isBound || !hasCode(error, 'CLOSED')) throw error
        return true
      })
      if (isGone) this.link.holdings = 0
      if (isGone) await this.close()
      return isGone
    })
  }

  async #close(): Promise<void> {
    const connection = this.#connection
    await connection.close()
    if (this.link.holdings > 0 && !connection.wasDestroyed) {
      // If this fails the leases expire instead, so closing goes on.
      await connection
        .abandon()
        .catch((error) => hasCode(error, 'CLOSED') || this.link.report(error))
    }
    await connection.route.transport.close()
  }

  /** Names a job in an operation. In a queue that forwards, a key is that of the present user. */
  #about<const Op extends object>(
    ref: JobRef,
    operation: Op | Promise<Op>,
  ): (Op & { job: JobRef }) | Promise<Op & { job: JobRef }> {
    const given = toWire<JobRef>(ref, 'job')
    const job = isPlainObject(given) ? addressed(this.link, given) : given
    return whenBothReady(operation, job, (op, ready) => ({ ...op, job: ready }))
  }

  #take(count: number, options: ReserveOptions): Take {
    const { wait = this.#defaults.wait ?? 0, lease = this.#defaults.lease, signal } = options
    const wanted = toWire<number>(count, 'count')
    return {
      count: () => wanted,
      waitMs: wait === 0 ? 0 : toWaitMs(wait, 'wait'),
      signal,
      names: toWire(options.names, 'names'),
      lease: toWire(lease, 'lease'),
    }
  }

  #work(
    count: number,
    runner: () => Runner<T>,
    options: WorkOptions = {},
    extra: unknown[],
  ): Consumer {
    try {
      refuseExtra(extra)
      const run = runner()
      const lease = checkWorkOptions(options).lease ?? this.#defaults.lease
      return new WorkLoop(this.link, count, run, { ...options, lease })
    } catch (error) {
      throw inQueue(error, this.name)
    }
  }

  async #sweep(operation: OperationOf<'clear' | 'retryAll'>): Promise<number> {
    let total = 0
    await this.#connection.callInSlices<'clear' | 'retryAll'>(operation, ({ count, cursor }) => {
      total += count
      return cursor === undefined ? undefined : { ...operation, cursor }
    })
    return total
  }
}
