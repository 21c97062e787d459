import { invalid } from '../../errors.ts'
import { checkCallBytes } from '../../items/payload.ts'
import type { Payload } from '../../protocol/messages.ts'
import { type DumpedJob, MAX_ORDER, type RememberedKey } from '../../protocol/transfer.ts'
import { partitionFor } from '../forwarding/destinations.ts'
import { storeItem } from '../item-storage.ts'
import { type JobRecord, policyOf } from '../job-record.ts'
import { isEnding } from '../jobs.ts'
import { scopedKey } from '../layout.ts'
import type { Handler } from '../operations/handler.ts'
import { addJob } from '../rules/adding.ts'
import { aliasTo } from '../rules/aliases.ts'
import { withinMaxLength } from '../rules/capacity.ts'
import { adoptParents } from '../rules/dependencies.ts'
import { joinGroup, leaveGroup } from '../rules/groups.ts'
import { claimKey, holderOf } from '../rules/keys.ts'
import { admit, rankAt } from '../rules/placement.ts'
import { trimDone } from '../rules/timers.ts'
import type { Transaction } from '../transaction.ts'

const IMPORT_MEMORY_MS = 30 * 86_400_000
/** Each batch renews the hold, so an import that dies does not stop the queue for long. */
const HOLD_MS = 60_000
const HOLD_REASON = 'An import is under way.'

/** Adds exported jobs as they were, all of them or none. */
export const restore: Handler<'restore'> = async (tx, operation) => {
  const { from, jobs, items, keys = [], hold } = operation
  if (jobs.length !== items.length) throw invalid('items must hold one entry for each job.')
  checkCallBytes(items, tx.environment.limits.callBytes)
  const addAll = async (): Promise<number> => {
    let added = 0
    for (const [at, job] of jobs.entries()) {
      const mark = from && `${from}/${job.id}`
      if (mark && (await tx.table('imports').get(mark)) !== undefined) continue
      if (await restoreJob(tx, job, items[at] as Payload)) added++
      if (mark) tx.table('imports').set(mark, '', tx.now + IMPORT_MEMORY_MS)
    }
    return added
  }
  const added = await (operation.ignoreMaxLength ? addAll() : withinMaxLength(tx, addAll))
  for (const key of keys) await rememberKey(tx, key)
  await trimDone(tx)
  const { paused } = tx.meta
  if (hold !== undefined && (!paused || paused.reason === HOLD_REASON)) {
    tx.meta.paused = hold && { until: tx.now + HOLD_MS, reason: HOLD_REASON }
  }
  return added
}

/** False if the queue holds this job already, or another that its key says stands for it. */
async function restoreJob(tx: Transaction, job: DumpedJob, payload: Payload): Promise<boolean> {
  const found = await tx.jobs.trace(job.id)
  if (found && (!isEnding(found) || found.successor)) return false
  // Later pushes must come after it, and never be given its id.
  const idSeq = Math.min(tx.pendingSeqOf(job.id) ?? 0, MAX_ORDER)
  tx.meta.seq = Math.max(tx.meta.seq, job.order, idSeq)
  for (const { id, ...ending } of job.endedParents ?? []) {
    if (!(await tx.jobs.trace(id))) await tx.outcomes.save(id, ending)
  }
  if (job.after?.includes(job.id)) throw invalid('after names the job itself.')

  const { id, createdAt, attempt, failures, revision, error, reason, progress } = job
  const partition = job.destination ? await partitionFor(tx, job.destination) : tx.meta.partition
  const firstRank = job.groupRank && rankAt(tx, job.groupRank)
  const origin = {
    ...{ id, createdAt, attempt, failures, revision, error, reason, progress },
    ...{ rank: rankAt(tx, job.rank ?? job.eta), firstRank, seq: job.order, isImported: true },
    ...{ pins: found?.pins, keepsOutcome: job.hasDependants, partition: partition || undefined },
  }
  if (job.state === 'done' || job.state === 'failed') {
    const { state, eta, expires, result, after, finishedAt = tx.now } = job
    const item = storeItem(tx, payload)
    const record = {
      ...policyOf(job),
      ...origin,
      state,
      eta,
      expires,
      item,
      result,
      after,
      finishedAt,
    }
    await restoreEnded(tx, record, job)
    return true
  }

  const isDue = job.state !== 'delayed'
  const eta = isDue ? Math.min(job.eta, tx.now) : job.eta
  const policy = { ...policyOf(job), after: job.after }
  const standIn = await addJob(tx, payload, {
    policy,
    eta,
    expires: job.expires,
    partition,
    origin,
  })
  const held = await tx.jobs.find(standIn)
  if (held?.id !== id) {
    if (!found) await aliasTo(tx, id, standIn, job.hasDependants)
    return false
  }
  // The queue that it came from may have had a clock that ran ahead of this one.
  if (isDue && job.rank === undefined) tx.meta.stamp = Math.max(tx.meta.stamp, origin.rank)
  if (job.holdsPlace || job.keepsHead || job.groupOrder) await takePlace(tx, held, job)
  return true
}

/** It ended in the other queue, so nothing here reports it or counts it again. */
async function restoreEnded(tx: Transaction, record: JobRecord, job: DumpedJob): Promise<void> {
  const { id, key, after, state } = record
  if (key !== undefined && !(await isInUse(tx, record.partition, key))) claimKey(tx, record)
  if (after && state === 'failed') record.after = await adoptParents(tx, after)
  tx.jobs.save(record)
  tx.meta.totals.pushed++
  tx.emit('pushed', id)
  if (job.holdsPlace && state === 'failed') await takePlace(tx, record, job)
}

async function takePlace(tx: Transaction, record: JobRecord, job: DumpedJob): Promise<void> {
  if (record.group === undefined) return
  // One that waits for a parent stays where the rules have put it, which is never ahead of that.
  const isFree = !record.awaitsParents
  if (job.groupOrder && isFree) {
    await leaveGroup(tx, record)
    record.seq = job.groupOrder
  }
  const isHead = await joinGroup(tx, record)
  record.seq = job.order
  if (isHead && job.keepsHead && isFree) record.keepsHead = true
  if (record.state === 'ready' || record.state === 'blocked') await admit(tx, record)
  else tx.jobs.save(record)
}

async function isInUse(
  tx: Transaction,
  partition: number | undefined,
  key: string,
): Promise<boolean> {
  const holder = await holderOf(tx, partition, key)
  if (!holder) return false
  const job = await tx.jobs.find(holder.id)
  return job && job.state !== 'done' ? true : (holder.rememberedUntil ?? 0) > tx.now
}

async function rememberKey(tx: Transaction, { key, ...holder }: RememberedKey): Promise<void> {
  const { partition } = tx.meta
  if (holder.rememberedUntil <= tx.now || (await isInUse(tx, partition, key))) return
  const job = await tx.jobs.find(holder.id)
  if (job && job.state !== 'done') return
  const expiresAt = job ? undefined : holder.rememberedUntil
  tx.table('keys').set(scopedKey(partition, key), JSON.stringify(holder), expiresAt)
}
