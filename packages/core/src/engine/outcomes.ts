import { payloadBytes } from '../items/payload.ts'
import {
  FORWARDING_MEMORY_MS,
  OUTCOME_BUDGET_BYTES,
  OUTCOME_GRACE_MS,
  OUTCOME_LIFE_MS,
} from '../limits.ts'
import { sortable } from '../storage/record.ts'
import type { Row } from '../storage/table.ts'
import { MARKS, type Marks, pack, placeOf, unpack } from './id-blocks.ts'
import type { Transaction } from './transaction.ts'

/** What is left of a job that the queue no longer holds. */
export interface Ending {
  /** `forgotten` is a job whose result is not known: it was done in another queue, or damaged. */
  ended: 'done' | 'cancelled' | 'superseded' | 'forgotten'
  result?: string
  successor?: string
  /** The push numbers of a job that was replaced, and of its successor. */
  seqs?: [own: number, successors: number]
  /** While jobs depend on it, it does not expire. */
  pins?: number
  /** Dependants in another queue will ask for it, so the byte budget does not drop it. */
  lasts?: boolean
  /** For how long it is kept, if that is longer than usual. */
  lifeMs?: number
  /** No later than where the log has counted it, so that each pin does not count it again. */
  logOffset?: number
}

/** The tables with rows that outlive their jobs, and count against the budget. */
export type OutcomeTable = 'ids' | 'ended' | 'keys'

/** A row of the `outcomes` table: when a commit kept some rows, and which. */
type LogEntry = [time: number, rows: [table: OutcomeTable, key: string][]]

/** What a block is reckoned to take. One whose jobs all ended alike takes half of that. */
const BLOCK_BYTES = 64
/** The budget frees a log entry's rows together, so an entry stays small beside it. */
const LOG_ENTRY_BYTES = 2 ** 18

interface Block {
  marks: Marks
  /** When it was last written. */
  time: number
  /** The longest that any of its marks is kept for. */
  lifeMs: number
  isChanged: boolean
  isLogged: boolean
}

const logKey = (offset: number): string => sortable(offset, 11)

/**
 * Keeps the outcomes of jobs that have gone, for a time and within a budget. A job that has only
 * to be known as done or cancelled takes one mark in a block that its neighbours share.
 */
export class Outcomes {
  readonly #tx: Transaction
  readonly #blocks = new Map<string, Block>()
  readonly #kept: [table: OutcomeTable, key: string, bytes: number][] = []

  constructor(tx: Transaction) {
    this.#tx = tx
  }

  /** How a job ended, if its block has a mark for it. */
  async markOf(id: string): Promise<Ending | undefined> {
    const place = placeOf(id)
    if (!place) return undefined
    const [key, at] = place
    const mark = (this.#blocks.get(key) ?? (await this.#load(key))).marks[at]
    if (mark === MARKS.none) return undefined
    return { ended: mark === MARKS.done ? 'done' : 'cancelled' }
  }

  /** Puts an ending in place of a job's row in `ids`. */
  async save(id: string, ending: Ending): Promise<void> {
    const { ended, result, pins, lasts, lifeMs = OUTCOME_LIFE_MS } = ending
    const ids = this.#tx.table('ids')
    const isBare = (ended === 'done' || ended === 'cancelled') && result === undefined
    const place = isBare && placeOf(id)
    if (pins) ids.set(id, JSON.stringify(ending))
    else if (lasts) ids.set(id, JSON.stringify(ending), this.#tx.now + FORWARDING_MEMORY_MS)
    else if (place) ids.delete(id)
    else if ((ending.logOffset ?? -Infinity) >= this.#surplus) {
      ids.set(id, JSON.stringify(ending), this.#tx.now + lifeMs)
    } else {
      const logOffset = this.#tx.meta.outcomeBytes
      this.keep('ids', id, JSON.stringify({ ...ending, logOffset }), lifeMs)
    }
    // Even beside a row, whose page may be damaged one day.
    if (!place) return

    const [key, at] = place
    const block = this.#blocks.get(key) ?? (await this.#load(key))
    const before = block.marks[at] as number
    this.#tx.map.onRollback(() => block.marks.fill(before, at, at + 1))
    block.marks[at] = MARKS[ended]
    block.lifeMs = Math.max(block.lifeMs, lifeMs)
    block.isChanged = true
  }

  /** Writes a row that lasts for `lifeMs`, unless the budget drops it sooner. */
  keep(table: OutcomeTable, key: string, value: string, lifeMs: number): void {
    this.#tx.table(table).set(key, value, this.#tx.now + lifeMs)
    // The key is in the log too.
    this.#kept.push([table, key, 2 * payloadBytes(key) + payloadBytes(value)])
    this.#tx.map.onRollback(() => this.#kept.pop())
  }

  /** For when their tables have been emptied. */
  forgetAll(): void {
    const blocks = [...this.#blocks]
    this.#blocks.clear()
    this.#tx.map.onRollback(() => {
      this.#blocks.clear()
      for (const [key, block] of blocks) this.#blocks.set(key, block)
    })
  }

  /** Writes the blocks that have changed, and logs what this commit has kept. */
  finish(): void {
    const { meta, now } = this.#tx
    for (const [key, { marks, lifeMs, isChanged, isLogged }] of this.#blocks) {
      if (!isChanged) continue
      const numbers = lifeMs > OUTCOME_LIFE_MS ? [now, lifeMs] : [now]
      const text = [pack(marks), ...numbers.map((each) => each.toString(36))].join(' ')
      this.#tx.table('ended').set(key, text, now + lifeMs)
      if (!isLogged) this.#kept.push(['ended', key, BLOCK_BYTES])
    }
    let rows: LogEntry[1] = []
    let start = meta.outcomeBytes
    for (const [at, [table, key, bytes]] of this.#kept.entries()) {
      rows.push([table, key])
      meta.outcomeBytes += bytes
      if (at < this.#kept.length - 1 && meta.outcomeBytes - start < LOG_ENTRY_BYTES) continue
      const entry = JSON.stringify([now, rows] satisfies LogEntry)
      this.#tx.table('outcomes').set(logKey(start), entry, now + FORWARDING_MEMORY_MS)
      rows = []
      start = meta.outcomeBytes
    }
  }

  /** When the oldest outcomes must go, to keep within the budget. */
  async surplusAt(): Promise<number> {
    const oldest = await this.#oldestSurplus()
    if (!oldest) return Infinity
    const [time]: LogEntry = JSON.parse(oldest[1])
    // A time to come was logged under a wrong clock.
    return time > this.#tx.now ? this.#tx.now : time + OUTCOME_GRACE_MS
  }

  /** Drops the rows of the oldest log entry, but for newer ones and those that `isNeeded`. */
  async dropOldest(isNeeded: (table: OutcomeTable, value: string) => boolean): Promise<void> {
    const [key, entry] = (await this.#oldestSurplus()) as Row
    const [time, rows]: LogEntry = JSON.parse(entry)
    for (const [table, rowKey] of rows) {
      const value = await this.#tx.table(table).get(rowKey)
      if (value === undefined || isNeeded(table, value)) continue
      // A key that a later job has let go of is in a later entry too.
      if (table === 'keys' && JSON.parse(value).releasedAt > time) continue
      if (table === 'ended') await this.#dropBlock(rowKey, time)
      else this.#tx.table(table).delete(rowKey)
    }
    this.#tx.table('outcomes').deleteThrough(key)
  }

  /** One that has had marks since it was logged goes to the end of the log instead. */
  async #dropBlock(key: string, loggedAt: number): Promise<void> {
    const block = this.#blocks.get(key) ?? (await this.#load(key))
    if (block.isChanged || block.time > loggedAt) {
      Object.assign(block, { isChanged: true, isLogged: false })
    } else {
      this.#blocks.delete(key)
      this.#tx.table('ended').delete(key)
    }
  }

  /** The log's entries before this offset are past the budget. */
  get #surplus(): number {
    return this.#tx.meta.outcomeBytes - OUTCOME_BUDGET_BYTES
  }

  async #oldestSurplus(): Promise<Row | undefined> {
    if (this.#surplus <= 0) return undefined
    return (await this.#tx.table('outcomes').scan(1, '', logKey(this.#surplus)))[0]
  }

  async #load(key: string): Promise<Block> {
    const text = await this.#tx.table('ended').get(key)
    const [marks, ...numbers] = text?.split(' ') ?? []
    const [time = 0, lifeMs = OUTCOME_LIFE_MS] = numbers.map((each) => Number.parseInt(each, 36))
    const isLogged = text !== undefined
    const block = { marks: unpack(marks), time, lifeMs, isChanged: false, isLogged }
    this.#blocks.set(key, block)
    return block
  }
}
