import type { JobEventType, JobState } from '../src/api/job.ts'
import type { PushOptions, Settings, TakeOptions } from '../src/api/options.ts'
import type { Consumer, Lease, Queue } from '../src/api/queue.ts'
import { hasCode } from '../src/errors.ts'
import { MAX_INLINE_CHARS } from '../src/limits.ts'
import { createQueue } from '../src/queue/create.ts'
import { type Clock, sleep } from '../src/time/clock.ts'
import type { Host } from './host.ts'
import { type Entry, INJECTED } from './ledger.ts'
import { Line } from './line.ts'
import type { Process } from './scheduler.ts'
import type { World } from './world.ts'

const RESEND_WINDOW_MS = 2 * 60_000

/** The name of a job that takes twice as long as its lease. */
export const LONG_JOB = 'long'

/** How the disk may show a lease to have ended, once each way to settle it has resolved. */
const ENDINGS: Record<'ack' | 'release' | 'fail' | 'abort', JobEventType[]> = {
  ack: ['done'],
  release: ['released', 'superseded', 'cancelled'],
  fail: ['retrying', 'failed', 'superseded', 'cancelled'],
  abort: ['failed', 'superseded', 'cancelled'],
}

/** A tab with a real `Queue`, which tells the ledger all that it hears. */
export class Client implements Process {
  isAlive = true
  isOpen = true
  isHidden = false
  isSubscribed = false
  /** How many of its calls have yet to settle. */
  unsettled = 0
  readonly queue: Queue<string>
  readonly line: Line
  readonly consumers: Consumer[] = []
  readonly #world: World
  readonly #clock: Clock
  readonly #isThrottled: boolean
  readonly #leases: string[] = []

  constructor(world: World, host: Host, settings: Settings) {
    this.#world = world
    this.#clock = world.scheduler.clockOf(this)
    this.#isThrottled = Boolean(settings.concurrency ?? settings.rateLimit)
    this.line = new Line(world, host, this)
    const onError = (error: unknown): void => world.ledger.explained(error)
    const options = { clock: this.#clock, settings, onError }
    this.queue = createQueue('simulated', options, () => this.line, world.dice.random)
  }

  /** Makes a call that must settle, and with no error that the faults do not explain. */
  async call(work: (queue: Queue<string>) => Promise<unknown>): Promise<void> {
    const { scheduler, ledger } = this.#world
    const startedAtMs = scheduler.elapsedMs
    this.unsettled++
    await work(this.queue).catch((error) => {
      ledger.explained(error)
      this.#world.note(error.code ?? 'aborted')
      if (!hasCode(error, 'OUTCOME_UNKNOWN')) return
      const waitedMs = scheduler.seemsSince(startedAtMs)
      ledger.check(waitedMs >= RESEND_WINDOW_MS, `a call was given up after ${waitedMs} ms`)
    })
    this.unsettled--
  }

  push(count: number, options: PushOptions, isLarge = false): Entry[] {
    const { ledger } = this.#world
    const entries = Array.from({ length: count }, (_, at) =>
      ledger.newEntry(options, isLarge && at < 2 ? MAX_INLINE_CHARS : 0),
    )
    void this.call(async (queue) => {
      const items = entries.map(({ item }) => item)
      const ids = await queue.pushMany(items, options).catch((error) => {
        if (!hasCode(error, 'OUTCOME_UNKNOWN')) for (const each of entries) each.status = 'refused'
        throw error
      })
      for (const [at, entry] of entries.entries()) ledger.stored(entry, ids[at] as string)
    })
    return entries
  }

  pop(count: number): void {
    const { ledger } = this.#world
    ledger.popsInDoubt += count
    void this.call(async (queue) => {
      const items = await this.#take((options) => queue.popMany(count, options)).catch((error) => {
        if (!hasCode(error, 'OUTCOME_UNKNOWN')) ledger.popsInDoubt -= count
        throw error
      })
      ledger.popsInDoubt -= count
      for (const item of items) ledger.popped(item)
    })
  }

  reserve(count: number): void {
    const lease = this.#world.dice.pick([300, 2000, 30_000])
    void this.call(async (queue) => {
      const leases = await this.#take((options) => queue.reserveMany(count, { ...options, lease }))
      for (const each of leases) void this.#hold(each)
    })
  }

  work(): void {
    const world = this.#world
    const { dice, ledger } = world
    const options = { concurrency: dice.pick([1, 3]), lease: dice.pick([3000, 30_000]) }
    const consumer = this.queue.work(async (_, job) => {
      ledger.leased(job)
      if (job.name === LONG_JOB) {
        await new Promise((resolve) => world.scheduler.after(2 * options.lease, () => resolve(0)))
      }
      if (world.isCalm) return
      await sleep(this.#clock, dice.pick([0, 10, 500, 4000]))
      if (dice.chance(0.2)) throw new Error(INJECTED)
    }, options)
    this.consumers.push(consumer)
  }

  cancel(id: string): void {
    this.#world.ledger.removals.push(id)
    void this.call((queue) => queue.cancel(id))
  }

  /** With no state, clears the whole queue. */
  clear(state?: JobState): Promise<void> {
    const { ledger } = this.#world
    ledger.removals.push(state ?? 'all')
    const { jobs: before } = ledger
    return this.call(async (queue) => {
      await queue.clear(state)
      for (const [id, job] of ledger.jobs) {
        // With a state, a job that has changed meanwhile may have left it and come back.
        const isLeft = state ? job.state === state && before.get(id) === job : before.has(id)
        ledger.check(!isLeft, `clear(${state ?? ''}) left job ${id}`)
      }
    })
  }

  subscribe(): void {
    this.isSubscribed = true
    this.queue.subscribe((_, events) => {
      const { ledger } = this.#world
      for (const event of events) {
        const isOnDisk = !('id' in event) || ledger.story(event.id)?.events.includes(event.type)
        ledger.check(isOnDisk, `a subscriber heard of a ${event.type} job that is not on disk`)
      }
    })
  }

  close(): void {
    this.isOpen = false
    for (const name of this.#leases) this.#world.ledger.untouchedLeases.delete(name)
    for (const consumer of this.consumers) void this.call(() => consumer.done)
    void this.call((queue) => queue.close())
  }

  crash(): void {
    this.isAlive = false
    this.isOpen = false
    this.unsettled = 0
  }

  async #take<T>(take: (options: TakeOptions) => Promise<T[]>): Promise<T[]> {
    const { dice, ledger } = this.#world
    const abort = new AbortController()
    const wait = dice.pick([0, 0, 500, 5000])
    if (dice.chance(0.3)) {
      this.#clock.setTimer(() => abort.abort(new Error(INJECTED)), dice.below(wait + 20))
    }
    const readyBefore = this.#isThrottled ? [] : ledger.surelyReady()
    const taken = await take({ wait, signal: abort.signal })
    const passedOver =
      taken.length === 0 && ledger.surelyReady().find((e) => readyBefore.includes(e))
    ledger.check(!passedOver, `a take found nothing while job ${(passedOver as Entry)?.id} was due`)
    return taken
  }

  /** Settles a lease in time, too late or never. */
  async #hold(lease: Lease<string>): Promise<void> {
    const { dice, ledger } = this.#world
    const { id, attempt } = lease.job
    const name = `${id}/${attempt}`
    ledger.leased(lease.job)
    if (this.isOpen) ledger.untouchedLeases.add(name)
    this.#leases.push(name)
    if (dice.chance(0.1)) return
    await sleep(this.#clock, dice.pick([0, 100, 1000, 3000]))
    ledger.untouchedLeases.delete(name)
    if (dice.chance(0.2)) await this.call(() => lease.extend())
    const way = dice.pick(['ack', 'ack', 'ack', 'release', 'fail', 'abort'] as const)
    const ending = (): JobEventType | undefined => ledger.story(id)?.leases[attempt - 1]
    await this.call(async () => {
      await (way === 'release' ? lease.release() : lease[way](INJECTED)).catch((error) => {
        const isRefused = !hasCode(error, 'OUTCOME_UNKNOWN')
        ledger.check(!isRefused || ending() !== 'done', `a refused ack finished job ${id}`)
        throw error
      })
      const isOnDisk = ENDINGS[way].includes(ending() as JobEventType)
      ledger.check(isOnDisk, `${way} resolved for lease ${name}, which ended as ${ending()}`)
    })
  }
}
