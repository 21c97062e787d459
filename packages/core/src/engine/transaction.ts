import type { JobState } from '../api/job.ts'
import type { QueueError } from '../errors.ts'
import type { SizeLimits } from '../limits.ts'
import type { EventRun } from '../protocol/messages.ts'
import type { Random } from '../random.ts'
import type { OrderedMap } from '../storage/ordered-map.ts'
import type { Table } from '../storage/table.ts'
import { Jobs } from './jobs.ts'
import { type IndexName, seqKey, timeOfKey } from './layout.ts'
import { copyMeta, decodeMeta, encodeMeta, type Meta, NEW_META } from './meta.ts'
import { toEventRuns } from './notices.ts'
import { Outcomes } from './outcomes.ts'
import { ReadyNames } from './ready-names.ts'

/** What stays the same for as long as an engine runs. */
export interface Environment {
  readonly random: Random
  /** Ends each id that this engine makes, so that ids differ even after a backup is restored. */
  readonly idSuffix: string
  readonly limits: SizeLimits
  readonly reportFailures: boolean
  /** When the engine started. */
  readonly startedAt: number
  /** Set on a server, whose clock does not leap. */
  readonly hasTrueClock: boolean
  readonly holders?: Holders
}

/** What a host knows of the sessions that hold leases, beyond what they tell the engine. */
export interface Holders {
  /** Whether it still exists and is not frozen, though it may be too busy to speak. */
  isAlive(session: string): boolean
  /** Whether it was closed, frozen or hidden, so that its silence is no fault of its jobs. */
  isExcused(session: string): boolean
}

const META_KEY = 'meta'

/** Once a commit has changed this much, the work still waiting goes into the next. */
export const COMMIT_CHARS = 4 * 2 ** 20
/** The most jobs that bulk work touches in a commit, so that other calls get in. */
export const SLICE = 2000

/** The state that the rules work on during one commit. Time stands still inside it. */
export class Transaction {
  readonly map: OrderedMap
  readonly now: number
  readonly environment: Environment
  readonly jobs: Jobs = new Jobs(this)
  readonly outcomes: Outcomes = new Outcomes(this)
  readonly names: ReadyNames = new ReadyNames(this)
  meta: Meta
  /** Set when the store has refused this commit for its size, and it is tried without growing. */
  isStorageFull = false
  /** What `onError` is to hear of, once it has committed. */
  readonly warnings: QueueError[] = []
  /** How many times a job has looked again at a parent. */
  reviews = 0
  /** Whether it adds jobs, and so must be refused by a store that is nearly full. */
  grows = false
  /** Whether it frees so much that the room should be given back at once. */
  wantsCheckpoint = false
  /** Whether some due jobs are still among the delayed ones, waiting for their slice. */
  hasUnpromoted = false
  /** Whether a take got fewer jobs than it asked for. */
  turnedAway = false
  /** The size of its replies, which are all in memory until it has committed. */
  replyBytes = 0
  readonly #storedMeta: string
  readonly #events: [type: EventRun[0], id?: string][] = []

  private constructor(map: OrderedMap, environment: Environment, storedMeta: string) {
    this.map = map
    this.now = map.now
    this.environment = environment
    this.#storedMeta = storedMeta
    this.meta = decodeMeta(storedMeta)
  }

  static async begin(map: OrderedMap, now: number, environment: Environment): Promise<Transaction> {
    map.now = now
    return new Transaction(map, environment, (await map.table('meta').get(META_KEY)) ?? NEW_META)
  }

  /** Whether it has changed so much that the work still waiting must go into the next commit. */
  get isFull(): boolean {
    return this.map.changedChars > COMMIT_CHARS
  }

  table(name: IndexName): Table {
    return this.map.table(name)
  }

  /** The row at `key`, for tables that hold JSON. */
  async read<T>(name: IndexName, key: string): Promise<T | undefined> {
    const text = await this.table(name).get(key)
    return text === undefined ? undefined : JSON.parse(text)
  }

  /** The time with which the first key of a table begins. `Infinity` if it has none. */
  firstTimeIn(name: IndexName | JobState): Promise<number> | number {
    const table = this.map.table(name)
    if (table.isBlank) return Infinity
    return table.first().then((row) => (row ? timeOfKey(row[0]) : Infinity))
  }

  /** Now if a table has any row, and otherwise never. */
  dueIfAny(name: IndexName): Promise<number> | number {
    const table = this.table(name)
    return table.isBlank ? Infinity : table.first().then((row) => (row ? this.now : Infinity))
  }

  nextSeq(): number {
    return ++this.meta.seq
  }

  /** Ids sort in push order, so their index is written at its end. */
  idFor(seq: number, suffix = this.environment.idSuffix): string {
    return seqKey(seq) + suffix
  }

  /** The number from which this engine has yet to make `id`, if it could. */
  pendingSeqOf(id: string): number | undefined {
    const { idSuffix } = this.environment
    if (!id.endsWith(idSuffix)) return undefined
    const seq = Number.parseInt(id.slice(0, -idSuffix.length), 36)
    return seq > this.meta.seq ? seq : undefined
  }

  emit(type: EventRun[0], id?: string): void {
    this.#events.push([type, id])
  }

  /** Runs `work` so that a throw leaves no trace of it. */
  async atomically<T>(work: () => Promise<T> | T): Promise<T> {
    const savepoint = this.map.savepoint()
    const meta = copyMeta(this.meta)
    const eventCount = this.#events.length
    try {
      return await work()
    } catch (error) {
      this.map.rollback(savepoint)
      this.meta = meta
      this.#events.length = eventCount
      throw error
    } finally {
      this.jobs.forgetLoaded()
    }
  }

  /** Writes what is still only in this object, and returns what happened. */
  finish(mustExist: boolean): EventRun[] {
    this.outcomes.finish()
    this.names.finish()
    if (mustExist || this.map.changes.length > 0 || encodeMeta(this.meta) !== this.#storedMeta) {
      this.meta.time = Math.max(this.meta.time, this.now)
      this.meta.doubt = this.map.doubt
      const meta = encodeMeta(this.meta)
      if (meta !== this.#storedMeta) this.table('meta').set(META_KEY, meta)
    }
    return toEventRuns(this.#events)
  }
}
