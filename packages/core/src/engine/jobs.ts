import type { JobState } from '../api/job.ts'
import { FORWARDING_MEMORY_MS, OUTCOME_LIFE_MS } from '../limits.ts'
import { keyAfter } from '../storage/run.ts'
import { decodeJob, encodeJob, isWaiting, type JobRecord } from './job-record.ts'
import { laneTable, nameOfLane, rowOf, stateOfTable, timeKey } from './layout.ts'
import type { Ending } from './outcomes.ts'
import type { Transaction } from './transaction.ts'

const FIRST_CHUNK = 16
const LARGEST_CHUNK = 1024

export function isEnding(found: JobRecord | Ending): found is Ending {
  return 'ended' in found
}

function expiryKeyOf(job: JobRecord): string | undefined {
  return job.expires !== undefined && isWaiting(job) ? timeKey(job.expires) + job.id : undefined
}

/** Reads and writes jobs, and keeps their rows, indexes and counts in step. No rules. */
export class Jobs {
  readonly #tx: Transaction
  /** One object for each job, so that a rule never overwrites what another changed under it. */
  readonly #loaded = new Map<string, JobRecord>()

  constructor(tx: Transaction) {
    this.#tx = tx
  }

  forgetLoaded(): void {
    if (this.#loaded.size > 0) this.#loaded.clear()
  }

  /** The job, or how it ended. */
  async trace(id: string): Promise<JobRecord | Ending | undefined> {
    const loaded = this.#loaded.get(id)
    if (loaded) return loaded
    const entry = await this.#tx.table('ids').get(id)
    if (entry === undefined) return this.#tx.outcomes.markOf(id)
    // As format 1 wrote a job that was done with no result.
    if (entry === '') return { ended: 'done' }
    if (entry[0] === '{') return JSON.parse(entry)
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
  async scan(
    state: JobState,
    limit: number,
    range: { from?: string; to?: string; names?: readonly string[] } = {},
  ): Promise<JobRecord[]> {
    const tables = state === 'ready' ? this.#lanes(range.names) : [state]
    const share = Math.ceil(limit / tables.length)
    const rows: [key: string, text: string, table: string][] = []
    // Past the last key read from a lane that has more, the merged order is not known.
    let to = range.to
    for (const table of tables) {
      const found = await this.#tx.map.table(table).scan(share, range.from, to)
      for (const [key, text] of found) rows.push([key, text, table])
      if (found.length === share) to = keyAfter(found.at(-1)?.[0] as string)
    }
    if (tables.length > 1) rows.sort((a, b) => (a[0] < b[0] ? -1 : 1))
    const jobs: JobRecord[] = []
    for (const [key, text, table] of rows) {
      if (jobs.length === limit || (to !== undefined && key >= to)) break
      jobs.push(this.#adopt(table, key, text))
    }
    return jobs
  }

  /** Every job of one state in order, from the key `from`. Each may be changed as it comes. */
  async *all(state: JobState, from = ''): AsyncGenerator<JobRecord> {
    for (let next = from, chunk = FIRST_CHUNK; ; chunk = Math.min(chunk * 4, LARGEST_CHUNK)) {
      const jobs = await this.scan(state, chunk, { from: next })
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
    const row = rowOf(job)
    if (old?.table !== row.table || old.key !== row.key) {
      if (old) map.table(old.table).delete(old.key)
      map.table('ids').set(job.id, `${row.table}\t${row.key}`)
    }
    map.table(row.table).set(row.key, encodeJob(job))
    job.row = row
    this.#count(job, row.table, 1)
    this.#indexExpiry(job, expiryKeyOf(job))
    this.#loaded.set(job.id, job)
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

  #lanes(names: readonly string[] | undefined): string[] {
    const { lanes } = this.#tx.meta
    const wanted = names ? [...new Set(names)].filter((name) => lanes.has(name)) : [...lanes.keys()]
    return wanted.map(laneTable)
  }

  #vacate(job: JobRecord): void {
    if (job.row) this.#count(job, job.row.table, -1)
    job.row = undefined
  }

  #count({ partition }: JobRecord, table: string, change: number): void {
    const { counts, lanes } = this.#tx.meta
    const state = stateOfTable(table)
    counts[state] += change
    if (partition && state !== 'done') this.#countBacklog(partition, state, change)
    if (state !== 'ready') return
    const name = nameOfLane(table)
    const count = (lanes.get(name) ?? 0) + change
    if (count > 0) lanes.set(name, count)
    else lanes.delete(name)
  }

  #countBacklog(partition: number, state: JobState, change: number): void {
    const { [partition]: before, ...others } = this.#tx.meta.backlogs
    const backlog = { pending: 0, failed: 0, ...before }
    backlog[state === 'failed' ? state : 'pending'] += change
    const isEmpty = backlog.pending + backlog.failed === 0
    this.#tx.meta.backlogs = isEmpty ? others : { ...others, [partition]: backlog }
  }
}
