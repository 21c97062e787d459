import type { Job } from '../src/api/job.ts'
import type { PushOptions } from '../src/api/options.ts'
import { hasCode, messageOf, QueueError } from '../src/errors.ts'
import { History, isLeased, type Story } from './history.ts'
import type { Scheduler } from './scheduler.ts'

/** In the message of every fault that the simulation causes. */
export const INJECTED = 'a simulated fault'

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
] as const

/** What the callers know of one item. */
export interface Entry {
  readonly item: string
  readonly options: PushOptions
  status: 'unknown' | 'stored' | 'refused'
  id?: string
  wasDelivered?: boolean
  wasPopped?: boolean
}

/** Holds what callers were told against what reached the disk. */
export class Ledger {
  readonly history: History = new History((isKept, promise) => this.check(isKept, promise))
  readonly entries: Entry[] = []
  /** The most items that pops may have taken without being able to hand them over. */
  popsInDoubt = 0
  /** By job and attempt: when a lease ends, for as long as its holder has not touched it. */
  readonly untouchedLeases: Map<string, number> = new Map()
  readonly #scheduler: Scheduler
  readonly #leasesSeen = new Set<string>()

  constructor(scheduler: Scheduler) {
    this.#scheduler = scheduler
  }

  check(isKept: unknown, promise: string): void {
    if (!isKept) this.#scheduler.fail(new Error(promise))
  }

  explained(error: unknown): void {
    if (hasCode(error, ...ANSWERS) || messageOf(error).includes(INJECTED)) return
    this.#scheduler.fail(error instanceof QueueError ? error : new Error(messageOf(error)))
  }

  story(id: string | undefined): Story | undefined {
    return this.history.stories.get(id ?? '')
  }

  newEntry(options: PushOptions, padding: number): Entry {
    const number = this.entries.length
    const item = `${number}:`.padEnd(padding, `${number}-`)
    const entry: Entry = { item, options, status: 'unknown' }
    this.entries.push(entry)
    return entry
  }

  stored(entry: Entry, id: string): void {
    this.check(this.story(id), `a push resolved with job ${id}, which is not on disk`)
    entry.status = 'stored'
    this.#identify(entry, id)
  }

  popped(item: string): void {
    const entry = this.#delivered(item)
    this.check(!entry.wasPopped, `item ${item.slice(0, 9)} was popped twice`)
    entry.wasPopped = true
    const fate = entry.id ? this.story(entry.id)?.fate : 'popped'
    this.check(fate === 'popped', `a pop returned job ${entry.id}, which on disk is not popped`)
  }

  leased({
    id,
    item,
    attempt,
    group,
  }: Pick<Job<string>, 'id' | 'item' | 'attempt' | 'group'>): void {
    this.#identify(this.#delivered(item), id)
    const onDisk = this.story(id)?.leases.length ?? 0
    this.check(onDisk >= attempt, `lease ${attempt} of job ${id} is not on disk`)
    this.check(!this.#leasesSeen.has(`${id}/${attempt}`), `two callers got one lease on job ${id}`)
    this.#leasesSeen.add(`${id}/${attempt}`)
    const earlierEnds = this.untouchedLeases.get(`${id}/${attempt - 1}`) ?? 0
    // A step back moves the end of a lease with it.
    this.check(
      earlierEnds <= this.#scheduler.latest || this.#scheduler.hasJumped,
      `job ${id} was taken from a live lease`,
    )
    if (group === undefined) return
    const running = this.entries.filter((entry) => {
      const story = this.story(entry.id)
      return entry.options.group === group && story && isLeased(story)
    })
    this.check(running.length <= 1, `two jobs of group ${group} are running`)
  }

  /** The jobs that any take must find for as long as nothing happens to them. */
  surelyReady(): Entry[] {
    return this.entries.filter(({ id, status, options: { eta, group, after } }) => {
      const isPlain = eta === undefined && group === undefined && after === undefined
      return status === 'stored' && isPlain && this.story(id)?.events.length === 1
    })
  }

  /** Once the queue has drained: nothing was lost, and nothing doubled. */
  balance(): void {
    const stories = [...this.history.stories.values()]
    const accepted = this.entries.filter(({ status }) => status !== 'refused')
    this.check(stories.length <= accepted.length, 'there were more jobs than pushes')
    const isUnfinished = ({ fate }: Story): boolean => fate === undefined
    this.check(!stories.some(isUnfinished), 'a job vanished')
    const missing =
      stories.filter(({ fate }) => fate === 'popped').length -
      this.entries.filter(({ wasPopped }) => wasPopped).length
    this.check(missing >= 0 && missing <= this.popsInDoubt, `${missing} popped items were dropped`)
    for (const { id, status, wasDelivered } of this.entries) {
      this.check(status !== 'refused' || !wasDelivered, 'a push that was refused took effect')
      this.check(
        wasDelivered || this.story(id)?.fate !== 'done',
        `job ${id} is done, yet never ran`,
      )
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
    this.check(
      Number(eta) <= this.#scheduler.latest,
      `item ${item.slice(0, 9)} came before its eta`,
    )
    for (const parent of after) {
      const fate = this.story(parent)?.fate
      this.check(fate === 'done' || fate === 'popped', `a job ran before its parent ${parent}`)
    }
    return entry
  }
}
