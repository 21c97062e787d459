import type { JobState } from '../api/job.ts'
import { rememberLast, sortable } from '../storage/record.ts'
import type { JobRecord } from './job-record.ts'

/**
 * The tables beside those that hold the jobs themselves, which are one for each state and one more
 * for the ready jobs that have names.
 */
export type IndexName =
  /** One row: the counts, settings and counters. */
  | 'meta'
  /** Job id → where its row is, or how it ended. */
  | 'ids'
  /** Name → how many ready jobs have it. */
  | 'names'
  /** Name and key of each ready job that has a name. */
  | 'byName'
  /** Job id → how many jobs may still need its outcome, where that is more than one. */
  | 'pins'
  /** Number → how far a walk over the jobs of one state has got. */
  | 'walks'
  /** While indexes are being rebuilt: each blob that is still needed. */
  | 'blobs'
  /** Block of ids → which of its jobs ended with nothing to keep but that fact. */
  | 'ended'
  /** Bytes written so far → the rows in which one commit kept outcomes. */
  | 'outcomes'
  /** Key → its newest job. */
  | 'keys'
  /** Group → its head. */
  | 'groups'
  /** Group and place → a job behind the head. */
  | 'members'
  /** Parent id and child id → the child, while it waits. */
  | 'dependants'
  /** Id of a job whose dependants have yet to hear of a change to it. */
  | 'cascades'
  /** Id of a job that waits for the network to return. */
  | 'offline'
  /** Time and id → a job that must start by then. */
  | 'expiries'
  /** Name → schedule. */
  | 'schedules'
  /** Time and name → the schedule that is due then. */
  | 'slots'
  /** Time → how many jobs were delivered, for the rate limit. */
  | 'starts'
  /** Session → its last batch's outcomes. */
  | 'receipts'
  /** Time and blob → a large item or a bundle of items that a `pop`'s receipt still needs. */
  | 'held'
  /** Number → a copy of a failed job that its host has yet to hear of. */
  | 'failures'
  /** Destination → the partition of its jobs. */
  | 'destinations'
  /** Partition → its name as a source of forwarded jobs, and its sealed batch. */
  | 'outbound'
  /** Source → the verdict on its last batch. */
  | 'sources'
  /** One row: a name for the time since the last `clear`. */
  | 'epoch'
  /** Export and job → that it has been imported. */
  | 'imports'

const TIME_WIDTH = 10
/** Puts the year 0 above zero. */
const TIME_OFFSET = 1e14
const SEQ_WIDTH = 8

export const timeKey: (time: number) => string = rememberLast((time) =>
  sortable(time + TIME_OFFSET, TIME_WIDTH),
)
const priorityKey = rememberLast((priority) => sortable(priority + 2 ** 31, 7))

/** The time that a key begins with. */
export function timeOfKey(key: string): number {
  return Number.parseInt(key.slice(0, TIME_WIDTH), 36) - TIME_OFFSET
}

export function seqKey(seq: number): string {
  return sortable(seq, SEQ_WIDTH)
}

/** Any text as a key: no tabs, line breaks or lone surrogates, and never the start of another. */
export function textKey(text: string): string {
  return JSON.stringify(text)
}

/** A job's key or group as a table's key, which differs from one partition to the next. */
export function scopedKey(partition: number | undefined, text: string): string {
  return partition ? JSON.stringify([partition, text]) : textKey(text)
}

/** Small tables that nothing could rebuild, which are kept out of pages. */
export const UNPAGED: IndexName[] = ['meta', 'destinations', 'outbound']

export const NAMED_READY = 'ready+'

/** The table of the ready jobs with no name. Format 1 had one for each name too, which drains. */
export function laneTable(name: string): string {
  return name ? `ready${textKey(name)}` : 'ready'
}

export function nameOfLane(table: string): string {
  return table === 'ready' ? '' : JSON.parse(table.slice('ready'.length))
}

export function stateOfTable(table: string): JobState {
  return table.startsWith('ready') ? 'ready' : (table as JobState)
}

/** Each state's table is in the order in which its jobs next need attention. */
export function rowOf(job: JobRecord): { table: string; key: string } {
  const table = job.state
  switch (table) {
    case 'ready': {
      const key = priorityKey(job.priority) + timeKey(job.rank) + seqKey(job.seq)
      return { table: job.name ? NAMED_READY : 'ready', key: job.isImported ? key + job.id : key }
    }
    case 'delayed':
      return { table, key: timeKey(job.eta) + job.id }
    case 'blocked':
      return { table, key: job.id }
    case 'reserved':
      return { table, key: timeKey(job.lease?.remindAt ?? (job.lease?.ends as number)) + job.id }
    default:
      return { table, key: timeKey(job.finishedAt as number) + job.id }
  }
}
