import type { JobState, Stats, StoredSettings } from '../api/job.ts'
import type { Backlog } from '../forward/types.ts'
import type { EngineStats } from '../protocol/messages.ts'
import type { Repair } from './repair/rebuild.ts'

/** All that a queue stores beside its tables. It is small, and rewritten whenever it changes. */
export interface Meta {
  /** The last number given to a job, a blob or a failure. */
  seq: number
  /** The rank of the last job pushed with no time. */
  stamp: number
  /** How far ranks run ahead of the clock, since it stepped back. */
  lead: number
  /** The time of the last commit. */
  time: number
  /** Set for a while after the clock may have leapt forward from `since`. */
  doubt?: {
    since: number
    until: number
    /** When the latest gap between two commits began, and the engine that saw it. */
    lastGap?: number
    engine?: string
  }
  /** Set while the delayed jobs are being moved after the clock stepped back. */
  step?: { fromTime: number; byMs: number; cursor: string }
  /** Goes up when a sweep starts, so that it can pass over jobs that arrive while it runs. */
  era: number
  /** While a sweep is removing jobs, those that depend on them are not failed before this. */
  cascadesAt: number
  counts: Record<JobState, number>
  /** The partition of pushes that name none. */
  partition: number
  /** For each partition but 0, how many of its jobs are unfinished and how many have failed. */
  backlogs: Record<number, Backlog>
  /** The size of all the outcomes that were ever kept. */
  outcomeBytes: number
  /** How many ready jobs are in each lane: those with no name, and those that format 1 stored. */
  lanes: Map<string, number>
  /** Goes up with each change to the `names` table. */
  namesVersion: number
  totals: Stats['totals']
  /** How many jobs were lost to damaged records. */
  lost: number
  /** Set while the indexes are being rebuilt after damage. */
  repair?: Repair
  /** What has been spent since some time on receipts for calls that changed nothing. */
  idleReceipts: { since: number; chars: number }
  paused: Stats['paused']
  /** Whether the pause is for a length of time, and not until a time that was named. */
  isPauseRelative?: boolean
  settings: StoredSettings
  /** The settings that were last given to `openQueue`, each as JSON. */
  openedWith: Record<string, string>
  /** The sum of the `starts` table, and its latest time. */
  starts: number
  lastStartAt: number
  /** When a schedule's next slot was last worked out. */
  scheduledAt: number
  /** While slots are being worked out again: the last schedule that has been. */
  rescheduled?: { name?: string }
}

export function noJobs(): Meta['counts'] {
  return { delayed: 0, blocked: 0, ready: 0, reserved: 0, done: 0, failed: 0 }
}

export function encodeMeta(meta: Meta): string {
  return JSON.stringify({ ...meta, lanes: [...meta.lanes] })
}

export function decodeMeta(text: string): Meta {
  // Format 1 lacks some fields.
  const meta = { ...BLANK, ...JSON.parse(text) }
  meta.lanes = new Map(meta.lanes)
  return meta
}

/** The other objects in it are replaced, never changed, so they can be shared. */
export function copyMeta(meta: Meta): Meta {
  const { counts, lanes, totals } = meta
  return { ...meta, counts: { ...counts }, lanes: new Map(lanes), totals: { ...totals } }
}

const BLANK: Meta = {
  seq: 0,
  stamp: 0,
  lead: 0,
  time: 0,
  era: 0,
  cascadesAt: 0,
  counts: noJobs(),
  partition: 0,
  backlogs: {},
  outcomeBytes: 0,
  lanes: new Map(),
  namesVersion: 0,
  lost: 0,
  idleReceipts: { since: 0, chars: 0 },
  totals: { pushed: 0, done: 0, failed: 0 },
  paused: false,
  settings: {},
  openedWith: {},
  starts: 0,
  lastStartAt: 0,
  scheduledAt: 0,
}

export const NEW_META = encodeMeta(BLANK)

export function unfinishedCount({ counts }: Meta): number {
  return counts.delayed + counts.blocked + counts.ready + counts.reserved
}

export function statsOf(meta: Meta): EngineStats {
  const { counts, totals, lost, paused, settings } = meta
  const outstanding = unfinishedCount(meta) + counts.failed
  return { ...counts, outstanding, totals: { ...totals }, lost, paused, settings }
}
