import { invalid } from '../../errors.ts'
import type { Payload } from '../../protocol/messages.ts'
import { deleteItem, storeItem } from '../item-storage.ts'
import { DEFAULT_PRIORITY, type JobPolicy, type JobRecord, policyOf } from '../job-record.ts'
import type { Transaction } from '../transaction.ts'
import { reviewDependants } from './cascades.ts'
import { adoptParents, dropParents, precedesAny, reviewParents } from './dependencies.ts'
import { fail, supersede } from './endings.ts'
import { leaveGroup, membersBehind } from './groups.ts'
import { claimKey, holderOf, isRemembered } from './keys.ts'
import { enqueue, rankAt, rerank, setEta, stamp } from './placement.ts'
import { checkExpiry } from './push-options.ts'

/** A replacement looks this far down its group for a job that it must not pass. */
const MAX_PASSED = 100

/** A push's options, with every time worked out. */
export interface NewJob extends Pick<JobRecord, 'waitMs' | 'expires' | 'isExpiryRelative'> {
  /** Only what the push gave. */
  policy: Partial<JobPolicy>
  /** For what neither the push nor a job that it replaces has. */
  defaults?: Partial<JobPolicy>
  /** `undefined` for a job pushed with no time. */
  eta?: number
  partition?: number
  /** For a job that was first pushed to another queue. */
  origin?: Pick<JobRecord, 'id' | 'createdAt' | 'rank'> & Partial<JobRecord>
}

/** Adds a job, unless its key says otherwise. Returns the id of the job that stands for it. */
export async function addJob(tx: Transaction, payload: Payload, spec: NewJob): Promise<string> {
  const { key, replace } = spec.policy
  const holder = key === undefined ? undefined : await holderOf(tx, spec.partition, key)
  if (!holder) return (await create(tx, payload, spec)).id

  const old = await tx.jobs.find(holder.id)
  if (!old || old.state === 'done') {
    const isIgnored = !replace && isRemembered(tx, spec.partition, key as string, holder)
    return isIgnored ? holder.id : (await create(tx, payload, spec)).id
  }
  const isCurrent = old.state !== 'failed' && !old.successor
  if (!replace) return isCurrent ? old.id : createSuccessor(tx, old, payload, spec)

  const merged = keepingOptionsOf(tx, old, spec)
  if (isCurrent && (await isAwaitedInGroup(tx, old, merged))) {
    tx.jobs.save(Object.assign(old, { key: undefined, replace: undefined }))
    return (await create(tx, payload, merged)).id
  }
  // Once delivered, the old item may have reached a server under this id.
  if (isCurrent && !old.attempt) return replaceInPlace(tx, old, payload, merged)
  return createSuccessor(tx, old, payload, merged)
}

/** A replacement has the options of the job that it replaces, but for those that it gives. */
function keepingOptionsOf(tx: Transaction, old: JobRecord, spec: NewJob): NewJob {
  const policy = { ...policyOf(old), ...(old.after && { after: old.after }), ...spec.policy }
  const merged = { ...spec, policy }
  if (spec.expires === undefined && (old.expires ?? 0) > tx.now) {
    Object.assign(merged, { expires: old.expires, isExpiryRelative: old.isExpiryRelative })
    checkExpiry(merged)
  }
  return merged
}

/**
 * Whether an `inOrder` job must run as it is, since something pushed after it, such as a form's
 * submission after its draft, may count on it. Only jobs that are themselves replaceable do not.
 */
async function isAwaitedInGroup(
  tx: Transaction,
  old: JobRecord,
  { policy }: NewJob,
): Promise<boolean> {
  if (!policy.inOrder || policy.group !== old.group) return false
  const ids = await membersBehind(tx, old, MAX_PASSED)
  for (const id of ids) if (!(await tx.jobs.load(id)).replace) return true
  return ids.length === MAX_PASSED
}

function withDefaults({ defaults, policy }: NewJob): Partial<JobPolicy> {
  const whole = defaults ? { ...defaults, ...policy } : policy
  if (!whole.inOrder || whole.group !== undefined) return whole
  if (policy.inOrder) throw invalid('inOrder needs a group.')
  // As a queue's default, it is only for the jobs that have a group.
  return { ...whole, inOrder: undefined }
}

async function create(
  tx: Transaction,
  payload: Payload,
  spec: NewJob,
  behind?: string,
): Promise<JobRecord> {
  const seq = tx.nextSeq()
  const policy = withDefaults(spec)
  const isStamped = spec.eta === undefined || policy.inOrder
  const job: JobRecord = {
    id: tx.idFor(seq),
    state: 'ready',
    item: storeItem(tx, payload),
    priority: DEFAULT_PRIORITY,
    eta: spec.eta ?? tx.now,
    rank: isStamped ? stamp(tx) : rankAt(tx, spec.eta as number),
    createdAt: tx.now,
    seq,
    row: undefined,
    ...policy,
    ...spec.origin,
  }
  if (spec.waitMs) job.waitMs = spec.waitMs
  // A wait never puts a job ahead of earlier pushes, though the clock has slipped back a little.
  if (spec.waitMs && !spec.origin) job.rank = Math.max(job.rank, tx.meta.stamp)
  if (spec.partition) job.partition = spec.partition
  if (behind) job.behind = behind
  if (job.key !== undefined) claimKey(tx, job)
  if (job.after) job.after = await adoptParents(tx, job.after)
  tx.meta.totals.pushed++
  tx.emit('pushed', job.id)
  await start(tx, job, spec)
  return job
}

async function start(tx: Transaction, job: JobRecord, spec: NewJob): Promise<void> {
  if (job.expires !== spec.expires) {
    Object.assign(job, { expires: spec.expires, isExpiryRelative: spec.isExpiryRelative })
  }
  const error = job.after && (await reviewParents(tx, job))
  await (error ? fail(tx, job, error) : enqueue(tx, job))
}

async function replaceInPlace(
  tx: Transaction,
  job: JobRecord,
  payload: Payload,
  spec: NewJob,
): Promise<string> {
  const { after, ...policy } = withDefaults(spec)
  if (after !== job.after) {
    const parents = after && (await adoptParents(tx, after))
    if (parents) await refuseCycle(tx, job, parents)
    await dropParents(tx, job)
    job.after = parents
    job.awaitsParents = undefined
  }
  if (policy.group !== job.group) await leaveGroup(tx, job)
  deleteItem(tx, job.item)
  Object.assign(job, policy, { item: storeItem(tx, payload), revision: (job.revision ?? 0) + 1 })

  const wanted = spec.eta ?? tx.now
  const eta = Math.min(wanted, latestEta(tx, job))
  setEta(tx, job, eta, eta < wanted || spec.waitMs !== undefined)
  await rerank(tx, job, await rankOnReplacing(tx, job, spec))
  tx.emit('updated', job.id)
  await start(tx, job, spec)
  await reviewDependants(tx, job)
  return job.id
}

/** How far `maxDelay` lets a job be put off. It never makes one earlier than it already is. */
function latestEta(tx: Transaction, job: JobRecord): number {
  // A first push that lies in the future was made under a wrong clock.
  job.createdAt = Math.min(job.createdAt, tx.now)
  return Math.max(job.createdAt + (job.maxDelayMs ?? Infinity), job.eta)
}

async function rankOnReplacing(tx: Transaction, job: JobRecord, spec: NewJob): Promise<number> {
  if (!job.inOrder) {
    return spec.eta === undefined ? Math.min(job.rank, stamp(tx)) : rankAt(tx, job.eta)
  }
  if (job.place && (await membersBehind(tx, job, 1)).length === 0) return job.rank
  // To the end of its group. In a tie its older push number would put it ahead.
  tx.meta.stamp = stamp(tx) + 1
  return tx.meta.stamp
}

async function createSuccessor(
  tx: Transaction,
  old: JobRecord,
  payload: Payload,
  spec: NewJob,
): Promise<string> {
  if (spec.policy.after) await refuseCycle(tx, old, spec.policy.after)
  // A failed job may itself have been waiting for a running one.
  const running = old.behind ? await tx.jobs.load(old.behind) : undefined
  const { id } = await create(tx, payload, spec, old.id)
  old.successor = id
  if (old.state === 'reserved') tx.jobs.save(old)
  else await supersede(tx, old)
  if (running) await lineUpBehind(tx, await tx.jobs.load(id), running)
  return id
}

async function lineUpBehind(tx: Transaction, job: JobRecord, running: JobRecord): Promise<void> {
  running.successor = job.id
  tx.jobs.save(running)
  job.behind = running.id
  tx.jobs.save(job, job.state === 'ready' ? 'blocked' : job.state)
}

async function refuseCycle(tx: Transaction, job: JobRecord, after: string[]): Promise<void> {
  if (await precedesAny(tx, job, after)) {
    throw invalid(`after names job ${job.id}, which this push replaces, or one that waits for it.`)
  }
}
