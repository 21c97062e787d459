import * as v from 'valibot'
import type { Found, JobError, JobInfo, Schedule } from '../api/job.ts'
import * as field from './fields.ts'
import {
  acceptFields,
  backlogFields,
  type ForwardingResults,
  sealFields,
  settleFields,
} from './forwarding.ts'
import type { EngineStats, Payload } from './messages.ts'
import { dumpFields, dumpKeysFields, restoreFields, type TransferResults } from './transfer.ts'

/** What a token must allow for an operation to run. */
export type Action = 'push' | 'consume' | 'read' | 'manage'

/** `grows` operations are refused when storage is full. `reads` leave no receipt. */
export type Effect = 'reads' | 'writes' | 'grows'

function define<const Fields extends v.ObjectEntries>(
  action: Action,
  effect: Effect,
  fields: Fields,
) {
  return { action, effect, schema: v.strictObject({ op: v.string(), ...fields }) }
}

const take = {
  count: field.jobCount,
  names: v.optional(field.names),
  /** The caller's codec, or `''` for none. If given, an item that needs another is not taken. */
  codec: v.optional(field.text(256)),
}
const held = { id: field.id, token: field.text(64) }
const cursor = v.optional(field.text(200))

/** Every operation that an engine runs. It checks each against its schema, whoever sent it. */
export const OPERATIONS = {
  push: define('push', 'grows', {
    items: field.perJob(field.payload),
    options: v.optional(field.pushOptions),
    /** In place of `options`: one for each item. */
    each: v.optional(field.perJob(field.pushOptions)),
    /** For what neither the options nor a job that is replaced have. */
    defaults: v.optional(field.pushOptions),
    /** Default: the one that was last named. */
    destination: v.optional(field.destination),
  }),

  pop: define('consume', 'writes', take),
  reserve: define('consume', 'writes', {
    ...take,
    lease: v.optional(field.duration),
    /** The caller renews the leases for as long as it lives. */
    renews: v.optional(field.flag),
    /** Takes fewer jobs to stay within this, but always one. */
    maxBytes: v.optional(field.integer(1)),
    /** The caller is a hidden page, which a browser may freeze or end without warning. */
    hidden: v.optional(field.flag),
  }),
  ack: define('consume', 'writes', { ...held, result: v.optional(field.value) }),
  release: define('consume', 'writes', {
    ...held,
    delay: v.optional(field.duration),
    priority: v.optional(field.priority),
    reason: v.optional(field.text(1000)),
  }),
  fail: define('consume', 'writes', {
    ...held,
    error: field.jobError,
    permanent: v.optional(field.flag),
    /** For a browser's request that got no answer: what the device says of its network. */
    network: v.optional(v.picklist(['online', 'offline'], "must be 'online' or 'offline'")),
  }),
  /** Makes due a slice of the jobs that are held for want of a network. True if more are left. */
  reconnect: define('consume', 'writes', {}),
  extend: define('consume', 'writes', {
    ...held,
    lease: v.optional(field.duration),
    hidden: v.optional(field.flag),
  }),
  progress: define('consume', 'writes', { ...held, value: v.optional(field.value) }),
  /** Ends every lease of a session: as a failure if it `crashed`, else as a release. */
  abandon: define('consume', 'writes', { holder: field.text(200), crashed: field.flag }),

  stats: define('read', 'reads', {}),
  get: define('read', 'reads', { job: field.jobRef }),
  peek: define('read', 'reads', { count: field.jobCount }),
  list: define('read', 'reads', {
    state: v.optional(field.state),
    group: v.optional(field.name),
    cursor,
    limit: v.optional(field.jobCount),
    items: v.optional(field.flag),
  }),
  outcome: define('read', 'reads', { job: field.jobRef }),
  schedules: define('read', 'reads', {
    cursor: v.optional(field.name),
    /** Adds the push options of each. */
    options: v.optional(field.flag),
  }),

  cancel: define('manage', 'writes', { job: field.jobRef }),
  reschedule: define('manage', 'writes', {
    job: field.jobRef,
    eta: field.time,
    timeZone: v.optional(field.timeZone),
  }),
  retry: define('manage', 'writes', {
    job: field.jobRef,
    item: v.optional(field.payload),
    /** Do nothing to a job that has started, failed or gone meanwhile. */
    ifWaiting: v.optional(field.flag),
  }),
  retryAll: define('manage', 'writes', { cursor }),
  clear: define('manage', 'writes', { state: v.optional(field.state), cursor }),
  pause: define('manage', 'writes', {
    until: v.optional(field.time),
    reason: v.optional(field.text(1000)),
  }),
  resume: define('manage', 'writes', {}),
  configure: define('manage', 'writes', { settings: field.settings }),
  schedule: define('manage', 'grows', {
    schedule: field.name,
    item: field.value,
    cron: v.optional(field.text(200)),
    timeZone: v.optional(field.timeZone),
    every: v.optional(field.duration),
    ifAbsent: v.optional(field.flag),
    destination: v.optional(field.destination),
    ...field.jobPolicy,
  }),
  unschedule: define('manage', 'writes', { schedule: field.name }),
  /** Must be alone in its batch. */
  destroy: define('manage', 'writes', { ifEmpty: v.optional(field.flag) }),

  /** Has later pushes that name no destination go to this one. */
  route: define('consume', 'writes', { destination: field.destination }),
  backlog: define('consume', 'reads', backlogFields),
  seal: define('consume', 'writes', sealFields),
  accept: define('push', 'grows', acceptFields),
  settle: define('consume', 'writes', settleFields),

  dump: define('read', 'reads', dumpFields),
  dumpKeys: define('read', 'reads', dumpKeysFields),
  restore: define('manage', 'grows', restoreFields),

  /** For hosts: the sessions that hold leases. */
  holders: define('manage', 'reads', {}),
  /** For hosts that `reportFailures`: the oldest failures not yet confirmed. */
  failures: define('manage', 'reads', { count: field.jobCount }),
  confirmFailures: define('manage', 'writes', {
    through: field.text(200),
    /** The positions of those to report again, after all the others. */
    again: field.perJob(field.integer(0)),
  }),
}

export type OperationName = keyof typeof OPERATIONS
export type OperationOf<Name extends OperationName> = v.InferOutput<
  (typeof OPERATIONS)[Name]['schema']
> & { op: Name }
export type Operation = { [Name in OperationName]: OperationOf<Name> }[OperationName]

/** A job as it travels: values still encoded, and `maxAttempts` 0 for no limit. */
export interface WireJob extends Omit<JobInfo, 'queue' | 'progress' | 'result' | 'results'> {
  progress?: string
  result?: string
  results?: (string | null)[]
}

/** Jobs, and their items in the same order. An item that is damaged or not asked for is `null`. */
export interface WireJobs {
  jobs: WireJob[]
  items: (Payload | null)[]
}

/** One slice of a long piece of work. Send the operation again with `cursor` while there is one. */
export interface Slice {
  count: number
  cursor?: string
}

/** A take that gives fewer jobs than were asked for found no more, unless it `mayHaveMore`. */
export interface Taken {
  mayHaveMore?: boolean
}

export interface Results extends ForwardingResults, TransferResults {
  push: string[]
  pop: Taken & { items: Payload[] }
  reserve: Taken & WireJobs & { token: string }
  ack: undefined
  release: undefined
  fail: undefined
  extend: undefined
  progress: undefined
  abandon: undefined
  reconnect: boolean
  stats: EngineStats
  get: WireJobs
  peek: WireJobs
  /** Unless it `isFull`, a page with a cursor only ran out of time, and may even be empty. */
  list: WireJobs & { cursor?: string; isFull?: boolean }
  /** `id` is the job's successor, if a push replaced it. */
  outcome: {
    id: string
    state: 'unfinished' | 'done' | 'failed' | 'cancelled'
    result?: string
    error?: JobError
  }
  schedules: { schedules: Schedule<string>[]; cursor?: string }
  cancel: Found
  reschedule: Found
  retry: undefined
  retryAll: Slice
  clear: Slice
  pause: undefined
  resume: undefined
  configure: undefined
  schedule: undefined
  unschedule: boolean
  destroy: boolean
  holders: string[]
  failures: WireJobs & { through?: string }
  confirmFailures: undefined
}
