import { MAX_FORWARDED_JOBS } from '../../limits.ts'
import { SortedMap } from '../../storage/sorted-map.ts'
import type { JobRecord } from '../job-record.ts'
import { isEnding } from '../jobs.ts'
import { rowOf } from '../layout.ts'
import { dependantsOf, follow } from '../rules/dependencies.ts'
import { groupKey, membersOf } from '../rules/groups.ts'
import type { Transaction } from '../transaction.ts'

/** How far the picking has got in one group. */
interface Line {
  members: AsyncIterator<string, void>
  /** The first member that has not been picked. */
  next: string | undefined
  /** The earliest delayed job of the group that cannot go yet. */
  stuck?: JobRecord
}

function comesAfter(job: JobRecord, other: JobRecord): boolean {
  return (job.rank - other.rank || job.seq - other.seq) > 0
}

/**
 * Goes through the jobs that can leave, in the order in which `pop` would take them, and then the
 * delayed ones. It changes nothing, and nothing may change until it is through.
 */
export class Picker {
  readonly #tx: Transaction
  readonly #partition: number | undefined
  readonly #picked = new Set<string>()
  readonly #lines = new Map<string, Line>()
  /** The jobs that would be ready if those picked were done. */
  readonly #due = new SortedMap<JobRecord>()

  constructor(tx: Transaction, partition: number) {
    this.#tx = tx
    this.#partition = partition || undefined
  }

  /** Up to `limit` jobs. What waits for one follows only if it is picked before the next is asked for. */
  async *candidates(limit: number): AsyncGenerator<JobRecord> {
    let ready = 0
    for await (const job of this.#tx.jobs.all('ready')) {
      if (job.partition !== this.#partition) continue
      this.#due.set(job.row?.key as string, job)
      if (++ready === limit) break
    }
    const delayed = this.#tx.jobs.all('delayed')
    for (let count = 0; count < limit; count++) {
      const job = this.#nextDue() ?? (await this.#nextDelayed(delayed))
      if (!job) return
      yield job
    }
  }

  async pick(job: JobRecord): Promise<void> {
    this.#picked.add(job.id)
    if (job.place) {
      const line = await this.#line(job)
      line.next = (await line.members.next()).value ?? undefined
      if (line.next) await this.#consider(line.next)
    }
    if (!job.pins) return
    // Any others are ready once this one has left.
    for (const id of await dependantsOf(this.#tx, job.id, MAX_FORWARDED_JOBS))
      await this.#consider(id)
  }

  #nextDue(): JobRecord | undefined {
    const key = this.#due.firstKey
    return key === undefined ? undefined : this.#due.set(key, undefined)
  }

  async #nextDelayed(delayed: AsyncIterator<JobRecord>): Promise<JobRecord | undefined> {
    for (let step = await delayed.next(); !step.done; step = await delayed.next()) {
      const job = step.value
      if (job.partition !== this.#partition) continue
      if (await this.#isFree(job)) return job
      if (job.group === undefined || job.place) continue
      const line = await this.#line(job)
      if (!line.stuck || comesAfter(line.stuck, job)) line.stuck = job
    }
    return undefined
  }

  async #consider(id: string): Promise<void> {
    const job = await this.#tx.jobs.find(id)
    if (job?.state !== 'blocked' || job.partition !== this.#partition) return
    if (!(await this.#isFree(job))) return
    this.#due.set(rowOf({ ...job, state: 'ready' }).key, job)
  }

  /** Whether everything that a job waits for has been picked. */
  async #isFree(job: JobRecord): Promise<boolean> {
    if (job.behind || this.#picked.has(job.id)) return false
    if (job.group !== undefined) {
      const { next, stuck } = await this.#line(job)
      if (job.place ? next !== job.id : next || (stuck && comesAfter(job, stuck))) return false
    }
    for (const given of job.after ?? []) {
      const { id, found } = await follow(this.#tx, given)
      const isUnfinished = found && !isEnding(found) && found.state !== 'done'
      if (isUnfinished && !this.#picked.has(id)) return false
    }
    return true
  }

  async #line(job: JobRecord): Promise<Line> {
    const group = groupKey(job)
    let line = this.#lines.get(group)
    if (!line) {
      const members = membersOf(this.#tx, group)
      line = { members, next: (await members.next()).value ?? undefined }
      this.#lines.set(group, line)
    }
    return line
  }
}
