import type { JobState } from '../api/job.ts'
import { FORWARDING_MEMORY_MS, OUTCOME_LIFE_MS } from '../limits.ts'
import { keyAfter } from '../storage/run.ts'
import type { Row } from '../storage/table.ts'
import { decodeJob, encodeJob, isWaiting, type JobRecord } from './job-record.ts'
import { laneTable, NAMED_READY, nameOfLane, rowOf, stateOfTable, timeKey } from './layout.ts'
import type { Ending } from './outcomes.ts'
import { SLICE, type Transaction } from './transaction.ts'

const FIRST_CHUNK = 16
const LARGEST_CHUNK = 1024
/** The most that bulk work reads at a time. A job's row can hold 64 KiB of error, and more. */
const SLICE_CHARS = 2 ** 20

export function isEnding(found: JobRecord | Ending): found is Ending {
  return 'ended' in found
}

function expiryKeyOf(job: JobRecord): string | undefined {
  return job.expires !== undefined && isWaiting(job) ? timeKey(job.expires) + job.id : undefined
}

/** A job's entry in `ids`. The revision tells its row from an older copy, should damage bare one. */
export function pointerTo({ table, key, revision }: NonNullable<JobRecord['row']>): string {
  return revision ? `${table}\t${key}\t${revision}` : `${table}\t${key}`
}

interface Range {
  from?: string
  to?: string
  /** Only for ready jobs, from the head. */
  names?: readonly string[]
  maxChars?: number
}

/** The first rows of one table or index, and whether they are all that it has in the range. */
interface Source {
  table: string
  rows: Row[]
  isWhole: boolean
}

/** Reads and writes jobs, and keeps their rows, indexes and counts in step. No rules. */
export class Jobs {
  readonly #tx: Transaction
  /** One object for each job, so that a rule never overwrites what another changed under it. */
  readonly #loaded = new Map<string, JobRecord>()
  /** Those found by name, which may have jobs of other names ahead of them. */
  readonly #pickedOut = new Set<string>()
  /** Each of a parent's many dependants asks for its ending, which may hold a large result. */
  #lastEnding: [entry: string, ending: Ending] | undefined

  constructor(tx: Transaction) {
    this.#tx = tx
  }

  forgetLoaded(): void {
    if (this.#loaded.size > 0) this.#loaded.clear()
    if (this.#pickedOut.size > 0) this.#pickedOut.clear()
  }

  /** The job, or how it ended. */
  async trace(id: string): Promise<JobRecord | Ending | undefined> {
    const loaded = this.#loaded.get(id)
    if (loaded) return loaded
    const entry = await this.#tx.table('ids').get(id)
    if (entry === undefined) return this.#tx.outcomes.markOf(id)
    // As format 1 wrote a job that was done with no result.
    if (entry === '') return { ended: 'done' }
    if (entry[0] === '{') {
      if (this.#lastEnding?.[0] !== entry) this.#lastEnding = [entry, JSON.parse(entry)]
      return { ...this.#lastEnding[1] }
    }
    const [table, key] = entry.split('\t') as [string, string]
    return this.#adopt(table, key, (await this.#tx.map.table(table).get(key)) as string)
  }

  async find(id: string): Promise<JobRecord | undefined> {
    const found = await this.trace(id)
    return found && !isEnding(found) ? found : undefined
  }

  /** For an id that an index holds, which always names a job. */
  async load(id: string): Promise<JobRecord> {
    const job = await this.find(id)
    if (!job) throw new Error(`An index names the job ${id}, which the queue does not hold`)
    return job
  }

  /**
   * Jobs of one state in order, with keys from `from` and below `to`. There may be fewer than
   * `limit` though more follow, but none only at the end.
   */
  async scan(state: JobState, limit: number, range: Range = {}): Promise<JobRecord[]> {
    const sources =
      state === 'ready'
        ? await this.#readySources(limit, range)
        : [await this.#source(state, limit, range)]
    const rows: [key: string, text: string, table: string][] = []
    // Past the last key read from a source that has more, the merged order is not known.
    let last: string | undefined
    for (const source of sources) {
      for (const [key, text] of source.rows) rows.push([key, text, source.table])
      const key = source.isWhole ? undefined : source.rows.at(-1)?.[0]
      if (key !== undefined && (last === undefined || key < last)) last = key
    }
    if (sources.length > 1) rows.sort((a, b) => (a[0] < b[0] ? -1 : 1))
    const jobs: JobRecord[] = []
    for (const [key, text, table] of rows) {
      if (jobs.length === limit || (last !== undefined && key > last)) break
      jobs.push(this.#adopt(table, key, text))
    }
    return jobs
  }

  /** As `scan`, with no more jobs or bytes than bulk work may touch in a commit. */
  slice(state: JobState, range: Range = {}, limit = SLICE): Promise<JobRecord[]> {
    return this.scan(state, limit, { ...range, maxChars: SLICE_CHARS })
  }

  /** Every job of one state in order, from the key `from`. Each may be changed as it comes. */
  async *all(state: JobState, from = ''): AsyncGenerator<JobRecord> {
    for (let next = from, chunk = FIRST_CHUNK; ; chunk = Math.min(chunk * 4, LARGEST_CHUNK)) {
      const jobs = await this.slice(state, { from: next }, chunk)
      const lastKey = jobs.at(-1)?.row?.key
      if (lastKey === undefined) return
      next = keyAfter(lastKey)
      for (const job of jobs) if (job.row && job.state === state) yield job
      // Only the jobs of this chunk are forgotten, so that a long scan takes bounded memory.
      for (const job of jobs) this.#loaded.delete(job.id)
    }
  }

  /** Deletes the rows of jobs that head their tables, in one stroke. Save or erase each next. */
  liftHead(jobs: readonly JobRecord[]): void {
    const lastKeys = new Map<string, string>()
    for (const job of jobs) {
      if (this.#pickedOut.has(job.id)) continue
      if (job.row) lastKeys.set(job.row.table, job.row.key)
      this.#vacate(job)
    }
    for (const [table, key] of lastKeys) this.#tx.map.table(table).deleteThrough(key)
  }

  /** Writes a job, new or changed, in a state. */
  save(job: JobRecord, state: JobState = job.state): void {
    const { map, meta } = this.#tx
    const old = job.row
    if (meta.era > 0 && (state !== job.state || !old)) job.era = meta.era
    this.#vacate(job)
    job.state = state
    const row = { ...rowOf(job), name: job.name, revision: job.revision }
    const isMoved = old?.table !== row.table || old.key !== row.key
    if (old && isMoved) map.table(old.table).delete(old.key)
    if (isMoved || old.revision !== row.revision) map.table('ids').set(job.id, pointerTo(row))
    map.table(row.table).set(row.key, encodeJob(job))
    job.row = row
    this.#count(job, 1)
    this.#indexExpiry(job, expiryKeyOf(job))
    this.#loaded.set(job.id, job)
  }

  /** Counts and indexes a job whose row is stored, after damage has had all that thrown away. */
  reindex(job: JobRecord): void {
    this.#count(job, 1)
    this.#indexExpiry(job, expiryKeyOf(job))
  }

  /** Replaces a job with its ending. */
  erase(job: JobRecord, ending: Ending): Promise<void> {
    if (job.row) this.#tx.map.table(job.row.table).delete(job.row.key)
    this.#vacate(job)
    this.#indexExpiry(job, undefined)
    this.#loaded.delete(job.id)
    // Its id stays good for as long as a push can be given it, or the device that sent it may ask.
    const lifeMs = Math.max(
      job.rememberMs ?? 0,
      job.source === undefined ? 0 : FORWARDING_MEMORY_MS,
    )
    if (lifeMs > OUTCOME_LIFE_MS) ending.lifeMs = lifeMs
    if (job.keepsOutcome) ending.lasts = true
    return this.#tx.outcomes.save(job.id, ending)
  }

  #indexExpiry(job: JobRecord, key: string | undefined): void {
    if (job.expiryKey === key) return
    if (job.expiryKey) this.#tx.table('expiries').delete(job.expiryKey)
    if (key) this.#tx.table('expiries').set(key, job.id)
    job.expiryKey = key
  }

  #adopt(table: string, key: string, text: string): JobRecord {
    const job = decodeJob(stateOfTable(table), table, key, text)
    const loaded = this.#loaded.get(job.id)
    if (loaded) return loaded
    if (job.expires !== undefined) job.expiryKey = expiryKeyOf(job)
    this.#loaded.set(job.id, job)
    return job
  }

  async #source(table: string, limit: number, range: Range): Promise<Source> {
    const { from, to, maxChars = Infinity } = range
    const rows = await this.#tx.map.table(table).scan(limit, from, to, maxChars)
    const isCut = (): boolean =>
      rows.reduce((chars, [, text]) => chars + text.length + 1, 0) >= maxChars
    return { table, rows, isWhole: rows.length < limit && !isCut() }
  }

  async #readySources(limit: number, range: Range): Promise<Source[]> {
    const { meta, names } = this.#tx
    const wanted = range.names && new Set(range.names)
    const lanes = [...meta.lanes.keys()].filter((name) => !wanted || wanted.has(name))
    const sources: Source[] = []
    const share = Math.ceil(limit / Math.max(1, lanes.length))
    for (const name of lanes) sources.push(await this.#source(laneTable(name), share, range))
    if (names.isEmpty) return sources
    const named = wanted
      ? this.#namedSource(wanted, limit, range)
      : this.#source(NAMED_READY, limit, range)
    return [...sources, await named]
  }

  async #namedSource(wanted: Set<string>, limit: number, range: Range): Promise<Source> {
    const { names } = this.#tx
    const present = [...wanted].filter((name) => names.has(name))
    if (present.length === 0) return { table: NAMED_READY, rows: [], isWhole: true }
    // A consumer mostly knows the names at the head, and then needs no index.
    const head = await this.#source(NAMED_READY, limit, range)
    const isUnwanted = ([key, text]: Row): boolean =>
      !wanted.has(this.#adopt(NAMED_READY, key, text).name as string)
    const end = head.rows.findIndex(isUnwanted)
    if (end < 0) return head
    if (end > 0) return { ...head, rows: head.rows.slice(0, end), isWhole: false }

    const share = Math.ceil(limit / present.length)
    let keys: string[] = []
    let last = '~'
    for (const name of present) {
      const own = await names.keysOf(name, share)
      keys.push(...own)
      if (own.length === share && (own.at(-1) as string) < last) last = own.at(-1) as string
    }
    keys = keys.filter((key) => key <= last).sort()
    const rows: Row[] = []
    let chars = 0
    for (const key of keys.slice(0, limit)) {
      const row = await names.rowOf(key)
      rows.push(row)
      this.#pickedOut.add(this.#adopt(NAMED_READY, ...row).id)
      chars += row[1].length
      if (chars >= (range.maxChars ?? Infinity)) break
    }
    return { table: NAMED_READY, rows, isWhole: last === '~' && rows.length === keys.length }
  }

  #vacate(job: JobRecord): void {
    if (job.row) this.#count(job, -1)
    job.row = undefined
  }

  #count({ partition, row }: JobRecord, change: 1 | -1): void {
    const { meta, names } = this.#tx
    const { table, key, name } = row as NonNullable<JobRecord['row']>
    const state = stateOfTable(table)
    meta.counts[state] += change
    if (partition && state !== 'done') this.#countBacklog(partition, state, change)
    if (table === NAMED_READY) names[change > 0 ? 'add' : 'remove'](name as string, key)
    else if (state === 'ready') {
      const lane = nameOfLane(table)
      const count = (meta.lanes.get(lane) ?? 0) + change
      if (count > 0) meta.lanes.set(lane, count)
      else meta.lanes.delete(lane)
    }
  }

  #countBacklog(partition: number, state: JobState, change: number): void {
    const { [partition]: before, ...others } = this.#tx.meta.backlogs
    const backlog = { pending: 0, failed: 0, ...before }
    backlog[state === 'failed' ? state : 'pending'] += change
    const isEmpty = backlog.pending + backlog.failed === 0
    this.#tx.meta.backlogs = isEmpty ? others : { ...others, [partition]: backlog }
  }
}
