import assert from 'node:assert/strict'
import { JOB_STATES } from '../src/api/job.ts'
import { blobIdOf, itemBytes } from '../src/engine/item-storage.ts'
import { decodeJob, type JobRecord } from '../src/engine/job-record.ts'
import { stateOfTable } from '../src/engine/layout.ts'
import { decodeMeta, type Meta, NEW_META } from '../src/engine/meta.ts'
import type { ScheduleRecord } from '../src/engine/rules/schedules.ts'
import { toText } from '../src/items/payload.ts'
import type { EventRun } from '../src/protocol/messages.ts'
import { Journal } from '../src/storage/journal.ts'
import type { OrderedMap } from '../src/storage/ordered-map.ts'
import type { Store } from '../src/storage/store.ts'
import { checkBounds } from './checks/bounds.ts'

/** An engine's work on one commit. It reads the clock at some time between this and the commit. */
export interface Round {
  beganAtMs: number
  /** A read failed, which may have kept the timers from running. */
  hadFault?: boolean
  /** The disk has lately refused to grow. */
  lackedRoom?: boolean
}

/** `entryNumber` is the number that its item begins with, if it has one. */
export type StoredJob = JobRecord & { entryNumber: number | undefined; rowChars: number }

export type Events = [type: EventRun[0], id: string][]

/** What one commit did. A job that it left alone is the same object `before` and `after`. */
export interface Commit extends Round {
  number: number
  events: Events
  before: ReadonlyMap<string, StoredJob>
  after: ReadonlyMap<string, StoredJob>
  schedules: ScheduleRecord[]
  meta: Meta
}

export function hasEvent({ events }: Commit, id: string, ...types: EventRun[0][]): boolean {
  return events.some(([type, other]) => other === id && types.includes(type))
}

export function entryNumberOf(payload: string): number | undefined {
  const digits = /^\D{0,4}(\d+):/.exec(payload)?.[1]
  return digits === undefined ? undefined : Number(digits)
}

/** Reads a commit's line of events. */
export function eventsOf(note: string): Events {
  return (JSON.parse(note) as EventRun[]).flatMap(([type, ids]) =>
    (ids.length > 0 ? ids : ['']).map((id): Events[number] => [type, id]),
  )
}

/** Hears of each commit that reaches a store. */
export interface Follower {
  follow(store: Store, round: Round, events: Events): Promise<void>
}

/** Reads a store after each commit, as one more engine would, and holds the commit to its bounds. */
export class CommitReader implements Follower {
  readonly #onCommit: (commit: Commit) => void
  #journal: Journal | undefined
  #jobs = new Map<string, StoredJob>()
  /** By their rows, so that only those that changed are decoded. */
  #decoded = new Map<string, StoredJob>()

  constructor(onCommit: (commit: Commit) => void) {
    this.#onCommit = onCommit
  }

  async follow(store: Store, round: Round, events: Events): Promise<void> {
    this.#journal ??= new Journal({ store, random: () => 0, onError: assert.ifError })
    await this.#journal.catchUp()
    const { map, commitNumber: number } = this.#journal
    const before = this.#jobs
    await this.#readJobs(map)
    const schedules = (await map.table('schedules').scan(Infinity)).map(([, text]) =>
      JSON.parse(text),
    )
    const meta = decodeMeta((await map.table('meta').get('meta')) ?? NEW_META)
    const commit = { ...round, number, events, before, after: this.#jobs, schedules, meta }
    checkBounds(commit)
    this.#onCommit(commit)
  }

  async #readJobs(map: OrderedMap): Promise<void> {
    const known = this.#decoded
    this.#decoded = new Map()
    this.#jobs = new Map()
    for (const [name, table] of map.tables) {
      if (table.isBlank || !JOB_STATES.includes(stateOfTable(name))) continue
      for (const [key, text] of await table.scan(Infinity)) {
        const job = known.get(name + text) ?? (await this.#decode(map, name, key, text))
        this.#decoded.set(name + text, job)
        this.#jobs.set(job.id, job)
      }
    }
  }

  async #decode(
    { blobs }: OrderedMap,
    table: string,
    key: string,
    text: string,
  ): Promise<StoredJob> {
    const job = decodeJob(stateOfTable(table), table, key, text)
    const blobId = blobIdOf(job.item)
    const item =
      blobId === undefined ? job.item : toText(await blobs.get(blobId, itemBytes(job.item)))
    return Object.assign(job, { entryNumber: entryNumberOf(item), rowChars: text.length })
  }
}
