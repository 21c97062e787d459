import type { Job } from '../src/api/job.ts'
import type { PushOptions } from '../src/api/options.ts'
import { hasCode, messageOf, QueueError } from '../src/errors.ts'
import type { Commit, StoredJob } from './commits.ts'
import { History, type Story } from './history.ts'
import type { Scheduler } from './scheduler.ts'

/** In the message of every fault that the simulation causes. */
export const INJECTED = 'a simulated fault'

/** In the error of a job whose large item was damaged. */
export const DAMAGED_ITEM = 'stored item is damaged or missing'

/** Errors that are ordinary answers. Any other must stem from a simulated fault. */
const ANSWERS = [
  'LEASE_LOST',
  'OUTCOME_UNKNOWN',
  'UNAVAILABLE',
  'CLOSED',
  'NOT_FOUND',
  'JOB_FAILED',
  'CANCELLED',
  'TIMEOUT',
  'QUEUE_FULL',
] as const

/** The item of a schedule's jobs. Every other item begins with the number of its entry. */
export const SLOT_ITEM = 'slot'

/** When an item reached the disk. */
export interface Landing {
  /** Counts up, in the order in which the engine took the items. */
  order: number
  beganAtMs: number
  /** What the wall showed during that commit. */
  wall: { earliest: number; latest: number }
}

/** What the callers know of one item. */
export interface Entry {
  readonly item: string
  readonly options: PushOptions
  readonly pushedAtMs: number
  status: 'unknown' | 'stored' | 'refused'
  id?: string
  /** Absent if its job was replaced or removed by the commit that brought it. */
  landing?: Landing
  wasDelivered?: boolean
  wasPopped?: boolean
}

/** Holds what callers were told against what reached the disk. */
export class Ledger {
  readonly history: History = new History((isKept, promise) => this.check(isKept, promise))
  readonly entries: Entry[] = []
  /** The most items that pops may have taken without being able to hand them over. */
  popsInDoubt = 0
  /** How many jobs the schedules have added. */
  slots = 0
  /** By job and attempt: the leases that their holders have not touched, and so can only expire. */
  readonly untouchedLeases: Set<string> = new Set()
  /** The jobs that callers have tried to cancel, the states to clear, and `all` for each `clear()`. */
  readonly removals: string[] = []
  /** The keys of the records that were damaged, and how many errors have named one. */
  readonly damaged: string[] = []
  damageReports = 0
  /** The jobs as the last commit left them. */
  jobs: Commit['after'] = new Map()
  readonly #scheduler: Scheduler
  readonly #leasesSeen = new Set<string>()
  /** The jobs that had an item which no commit shows. */
  readonly #hiding = new Set<string>()
  #landings = 0
  #popped = 0

  constructor(scheduler: Scheduler) {
    this.#scheduler = scheduler
  }

  check(isKept: unknown, promise: string): void {
    if (!isKept) this.#scheduler.fail(new Error(promise))
  }

  explained(error: unknown): void {
    if (this.damaged.length > 0 && messageOf(error).includes(DAMAGED_ITEM)) return
    if (this.damaged.some((key) => messageOf(error).includes(key))) return void this.damageReports++
    if (hasCode(error, ...ANSWERS) || messageOf(error).includes(INJECTED)) return
    this.#scheduler.fail(error instanceof QueueError ? error : new Error(messageOf(error)))
  }

  story(id: string | undefined): Story | undefined {
    return this.history.stories.get(id ?? '')
  }

  entryOf(job: StoredJob | undefined): Entry | undefined {
    return this.entries[job?.entryNumber ?? -1]
  }

  /** Notes the items that a commit brought. None may come twice. */
  follow(commit: Commit): void {
    const { events, before, after, beganAtMs } = commit
    this.history.commit(commit)
    this.jobs = after
    const writes = events.filter(([type]) => type === 'pushed' || type === 'updated')
    for (const [at, [, id]] of writes.entries()) {
      const entry = this.entryOf(after.get(id))
      const isLast = writes.findLastIndex(([, other]) => other === id) === at
      if (!entry || !isLast) this.#hiding.add(id)
      if (!entry || !isLast || entry === this.entryOf(before.get(id))) continue
      this.check(!entry.landing, `item ${entry.item.slice(0, 9)} was stored twice`)
      const wall = this.#scheduler.wallSince(beganAtMs)
      entry.landing = { order: ++this.#landings, beganAtMs, wall }
      this.#identify(entry, id)
    }
  }

  newEntry(options: PushOptions, padding: number): Entry {
    const number = this.entries.length
    const item = `${number}:`.padEnd(padding, `${number}-`)
    const entry: Entry = { item, options, pushedAtMs: this.#scheduler.elapsedMs, status: 'unknown' }
    this.entries.push(entry)
    return entry
  }

  stored(entry: Entry, id: string): void {
    this.check(this.story(id), `a push resolved with job ${id}, which is not on disk`)
    entry.status = 'stored'
    const wasWritten = entry.landing || this.#hiding.has(id)
    this.check(wasWritten || !entry.options.replace, `a replacement never reached job ${id}`)
    this.#identify(entry, id)
  }

  popped(item: string): void {
    this.#popped++
    if (item === SLOT_ITEM) return
    const entry = this.#delivered(item)
    this.check(!entry.wasPopped, `item ${item.slice(0, 9)} was popped twice`)
    entry.wasPopped = true
    const fate = entry.id ? this.story(entry.id)?.fate : 'popped'
    this.check(fate === 'popped', `a pop returned job ${entry.id}, which on disk is not popped`)
  }

  leased({ id, item, attempt }: Pick<Job<string>, 'id' | 'item' | 'attempt'>): void {
    if (item !== SLOT_ITEM) this.#identify(this.#delivered(item), id)
    const onDisk = this.story(id)?.leases.length ?? 0
    this.check(onDisk >= attempt, `lease ${attempt} of job ${id} is not on disk`)
    this.check(!this.#leasesSeen.has(`${id}/${attempt}`), `two callers got one lease on job ${id}`)
    this.#leasesSeen.add(`${id}/${attempt}`)
  }

  /** The jobs that any take must find for as long as nothing happens to them. */
  surelyReady(): Entry[] {
    return this.entries.filter(
      ({ id, status, options: { eta, delay, expires, key, group, after } }) => {
        const isPlain = (eta ?? delay ?? expires ?? key ?? group ?? after) === undefined
        return status === 'stored' && isPlain && this.story(id)?.events.length === 1
      },
    )
  }

  /** Once the queue has drained: nothing was lost, and nothing doubled. */
  balance(): void {
    const stories = [...this.history.stories.values()]
    const accepted = this.entries.filter(({ status }) => status !== 'refused')
    this.check(stories.length <= accepted.length + this.slots, 'there were more jobs than pushes')
    const isUnfinished = ({ fate }: Story): boolean => fate === undefined
    this.check(!stories.some(isUnfinished), 'a job vanished')
    const missing = stories.filter(({ fate }) => fate === 'popped').length - this.#popped
    this.check(missing >= 0 && missing <= this.popsInDoubt, `${missing} popped items were dropped`)
    for (const { id, status, wasDelivered, landing } of this.entries) {
      const tookEffect = wasDelivered || landing
      this.check(status !== 'refused' || !tookEffect, 'a push that was refused took effect')
      const isDone = this.story(id)?.fate === 'done'
      this.check(wasDelivered || !isDone, `job ${id} is done, yet never ran`)
    }
  }

  /** A key may have several items share a job. */
  #identify(entry: Entry, id: string): void {
    if (entry.options.key !== undefined) return
    entry.id ??= id
    this.check(entry.id === id, `one push made the jobs ${entry.id} and ${id}`)
  }

  #delivered(item: string): Entry {
    const entry = this.entries[Number.parseInt(item, 10)] as Entry
    this.check(entry.item === item, `item ${item.slice(0, 9)} came back changed`)
    entry.wasDelivered = true
    const { eta = 0, after = [] } = entry.options
    const { latest } = this.#scheduler.wallSince(entry.pushedAtMs)
    this.check(Number(eta) <= latest, `item ${item.slice(0, 9)} came before its eta`)
    for (const parent of after) {
      const fate = this.story(parent)?.fate
      this.check(fate === 'done' || fate === 'popped', `a job ran before its parent ${parent}`)
    }
    return entry
  }
}
