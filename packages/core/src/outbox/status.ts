import type { JobInfo, JobState, Stats } from '../api/job.ts'
import type { Queue } from '../api/queue.ts'
import type { OutboxHold, OutboxStatus } from './api.ts'
import { listStates, NOT_SIGNED_IN, noteOfHeld, UNFINISHED } from './holds.ts'
import { isRequest, jobNamesFor } from './owners.ts'

/** Reads an outbox's status from its queue. */
export class StatusReader {
  readonly #queue: Queue<unknown>
  /** When the queue last held only one user's requests. That stays true until the next push. */
  #alone: { owner: string; pushed: number } | undefined

  constructor(queue: Queue<unknown>) {
    this.#queue = queue
  }

  /** Of `owner`'s requests. With nobody signed in it is of all, since they are still unsent. */
  async read(owner: string | undefined): Promise<OutboxStatus> {
    const names = jobNamesFor(owner)
    const maySend = ({ name = '' }: JobInfo): boolean => names.includes(name)
    if (owner === undefined || this.#alone?.owner === owner) {
      const first = (state: JobState) => this.#queue.list({ state, items: false })
      // Called together, they see the queue at one moment.
      const [stats, ...pages] = await Promise.all([
        this.#queue.stats(),
        first('delayed'),
        first('ready'),
      ])
      if (owner === undefined || this.#alone?.pushed === stats.totals.pushed) {
        const waiting = pages.flatMap(({ jobs }) => jobs).filter(isRequest)
        const held = holdOf(stats, waiting.filter(maySend))
        const heldForOwner = waiting.every(maySend) ? undefined : SIGNED_OUT
        return statusOf(stats.outstanding - stats.failed, stats.failed, held ?? heldForOwner)
      }
    }

    const [stats, jobs] = await Promise.all([
      this.#queue.stats(),
      listStates(this.#queue, [...UNFINISHED, 'failed'], () => true),
    ])
    const own = jobs.filter((job) => maySend(job) || !isRequest(job))
    const isAlone = own.length === jobs.length && jobs.length === stats.outstanding
    this.#alone = isAlone ? { owner, pushed: stats.totals.pushed } : undefined
    const failed = own.filter(({ state }) => state === 'failed').length
    return statusOf(own.length - failed, failed, holdOf(stats, own))
  }
}

const SIGNED_OUT: OutboxHold = { cause: 'owner', reason: NOT_SIGNED_IN }

function statusOf(pending: number, failed: number, held: OutboxHold | undefined): OutboxStatus {
  return held && pending > 0 ? { pending, failed, held } : { pending, failed }
}

function holdOf({ paused }: Stats, jobs: JobInfo[]): OutboxHold | undefined {
  if (paused) {
    return { cause: 'app', reason: paused.reason ?? 'The queue is paused.', retryAt: paused.until }
  }
  for (const job of jobs) {
    const cause = noteOfHeld(job)?.cause
    if (cause && job.reason) return { cause, reason: job.reason, retryAt: job.eta }
  }
  return undefined
}
