import CRC32 from 'crc-32'
import type { JobEventType } from '../src/api/job.ts'
import type { Commit } from './commits.ts'

/** What the commits that reached the disk say of one job. */
export interface Story {
  events: JobEventType[]
  /** How each of its leases ended, in order. `undefined` for one that holds. */
  leases: (JobEventType | undefined)[]
  /** `popped` is done with no lease. */
  fate?: 'done' | 'popped' | 'cancelled' | 'superseded'
}

export const isLeased = ({ leases }: Story): boolean => leases.length > 0 && !leases.at(-1)

/** Follows the commits as they land, and checks that they tell one possible story. */
export class History {
  readonly stories: Map<string, Story> = new Map()
  /** Of every commit. Two runs with the same digest did the same. */
  digest = 0
  readonly #check: (isKept: unknown, promise: string) => void
  #commits = 0

  constructor(check: (isKept: unknown, promise: string) => void) {
    this.#check = check
  }

  commit({ number, events, after }: Commit): void {
    this.#check(number === ++this.#commits, `commit ${number} does not follow the one before it`)
    this.digest = CRC32.str(JSON.stringify([number, events]), this.digest)
    for (const [type, id] of events) {
      if (type === 'cleared') this.#clear()
      else if (type !== 'overdue') this.#add(id, type as JobEventType, after.get(id)?.attempt)
    }
    for (const [id, story] of this.stories) {
      const isHeld = after.has(id) && after.get(id)?.state !== 'done'
      if (isHeld === !story.fate) continue
      this.#check(false, `job ${id} is ${after.get(id)?.state ?? 'gone'} after ${story.events}`)
    }
  }

  #clear(): void {
    for (const [id, { fate }] of this.stories) if (!fate) this.#add(id, 'cancelled')
  }

  /** `attempts` is how many the job has had by the end of the commit. */
  #add(id: string, type: JobEventType, attempts = Infinity): void {
    const story = this.stories.get(id) ?? { events: [], leases: [] }
    this.stories.set(id, story)
    const isPossible = !story.fate && (type === 'pushed') === (story.events.length === 0)
    this.#check(isPossible, `job ${id} was ${type} after ${story.events.join(', ')}`)
    story.events.push(type)
    const wasLeased = isLeased(story)
    if (type === 'reserved') {
      this.#check(!wasLeased, `job ${id} is held by two leases`)
      // A lapsed lease that is taken up again is no new attempt.
      if (story.leases.length >= attempts) story.leases.pop()
      story.leases.push(undefined)
    } else if (wasLeased && type !== 'progress') {
      story.leases[story.leases.length - 1] = type
    }
    if (type === 'done') story.fate = wasLeased ? 'done' : 'popped'
    if (type === 'cancelled' || type === 'superseded') story.fate = type
  }
}
