import type { JobInfo, JobState } from '../api/job.ts'
import type { Queue } from '../api/queue.ts'
import { linkOf } from '../queue/create.ts'
import type { OutboxHold } from './api.ts'
import { jobNamesFor } from './owners.ts'

const PAGE = 1000

/** What an attempt leaves as its job's progress, for the next attempt and for other tabs. */
export interface Note {
  cause?: OutboxHold['cause']
  /** When its pause was to end. If it is delivered sooner, someone woke it. */
  dueAt?: number
  /** The pause was asked for, so a reload or a change of network does not end it. */
  isAskedFor?: boolean
  /** The last answer was a 401. */
  wasRefused?: boolean
  /** The server took the request once, but its response was cut off. */
  wasCutOff?: boolean
  /** The attempt that left this note. If a later one left none, its tab died. */
  attempt?: number
  /** How many times it has been held for each cause. */
  holds?: Partial<Record<OutboxHold['cause'], number>>
  /** It got a 401, and goes again at once with fresh credentials. */
  isRefreshing?: boolean
  /** The status that the last attempt got. */
  status?: number
  /** An attempt may have reached the server, which has not said what became of it. */
  isInDoubt?: boolean
  /** How many 409s it has been held for. */
  conflicts?: number
  /** How many attempts ran out of time. */
  timeouts?: number
  /** How many attempts got no answer though the device was online. */
  unanswered?: number
  /** How many 5xx answers it has had. */
  serverErrors?: number
  /** When it last got an answer that it will not wait out for ever, and its wait so far. */
  fault?: { at: number; waitedMs: number }
  /** How many times the server has refused it. Each refusal changes its idempotency key. */
  refusals?: number
  /** The URL that it was to write to, as of this revision of its item. */
  target?: { url: string; revision: number }
}

/** Passing trouble, which holds a request without using an attempt. */
export class Trouble extends Error {
  override readonly cause: OutboxHold['cause']
  /** There is no point in another attempt sooner than this. */
  readonly leastMs: number
  /** The pause that the server or the app asked for. */
  readonly askedMs: number | undefined
  /** Of the response, if there was one. */
  readonly status: number | undefined

  constructor(
    cause: OutboxHold['cause'],
    reason: string,
    { leastMs = 0, askedMs, status }: { leastMs?: number; askedMs?: number; status?: number } = {},
  ) {
    super(reason)
    this.cause = cause
    this.leastMs = leastMs
    this.askedMs = askedMs
    this.status = status
  }
}

export const NOT_SIGNED_IN = 'Its owner is not signed in.'

/** A delayed job that has never been delivered was given its time by the caller. */
export function noteOfHeld(job: JobInfo): Note | undefined {
  if (job.state !== 'delayed' || job.attempt === 0) return undefined
  return (job.progress as Note | undefined) ?? {}
}

export const UNFINISHED: JobState[] = ['reserved', 'ready', 'blocked', 'delayed']

/** The wanted jobs in some states, without their items. */
export async function listStates(
  queue: Queue<unknown>,
  states: JobState[],
  isWanted: (job: JobInfo) => boolean,
): Promise<JobInfo[]> {
  // Called together, their first pages see the queue at one moment.
  const lists = await Promise.all(states.map((state) => listAll(queue, state, isWanted)))
  return [...new Map(lists.flat().map((job) => [job.id, job])).values()]
}

/** The wanted jobs in one state, without their items. */
export async function listAll(
  queue: Queue<unknown>,
  state: JobState,
  isWanted: (job: JobInfo) => boolean,
): Promise<JobInfo[]> {
  const jobs: JobInfo[] = []
  let cursor: string | undefined
  do {
    const page = await queue.list({ state, items: false, limit: PAGE, cursor })
    jobs.push(...page.jobs.filter(isWanted))
    cursor = page.cursor
  } while (cursor !== undefined)
  return jobs
}

/** Makes the held requests that `owner` may send due now. */
export async function wakeHeld(
  queue: Queue<unknown>,
  owner: string | undefined,
  isWanted: (note: Note) => boolean,
): Promise<void> {
  const names = jobNamesFor(owner)
  // Gathered first: a request that is woken and held again would come round in a later page.
  const held = await listAll(queue, 'delayed', (job) => {
    const note = names.includes(job.name ?? '') && noteOfHeld(job)
    return note ? isWanted(note) : false
  })
  // Another tab may have taken one since, and it may have failed there.
  const { connection } = linkOf(queue)
  await Promise.all(
    held.map(({ id }) => connection.call({ op: 'retry', job: id, ifWaiting: true })),
  )
}
