import { invalid } from '../../errors.ts'
import { codecOf } from '../../items/payload.ts'
import { DEFAULT_LEASE_MS } from '../../limits.ts'
import type { Payload } from '../../protocol/messages.ts'
import type { Results } from '../../protocol/operations.ts'
import { randomId } from '../../random.ts'
import { DamageError } from '../../storage/record.ts'
import { toMilliseconds } from '../../time/duration.ts'
import { type Call, Deferred } from '../call.ts'
import {
  DAMAGED_ITEM,
  deleteItem,
  itemBytes,
  loadItem,
  loadWholeItem,
  storeItem,
} from '../item-storage.ts'
import type { JobRecord } from '../job-record.ts'
import { holdForReceipt, type PoppedItems, packPopped, unpackPopped } from '../receipts.ts'
import { MAX_REVIEWS } from '../rules/cascades.ts'
import { complete, fail } from '../rules/endings.ts'
import { prolong } from '../rules/leases.ts'
import { allowance, expireStarts, freeSlots, logStarts } from '../rules/throttle.ts'
import { isBehind, trimDone } from '../rules/timers.ts'
import type { Transaction } from '../transaction.ts'
import type { Handler } from './handler.ts'
import { describe, describedBytes } from './replies.ts'

/** Bounds the rows in memory that may turn out not to fit the reply. */
const CHUNK = 1000

interface Taker {
  limit: number
  names: readonly string[] | undefined
  codec: string | undefined
  maxBytes?: number
  bytesOf(job: JobRecord): number | Promise<number>
  /** Whether delivering this job can make another ready, which may then come next. */
  unblocks(job: JobRecord): boolean
  deliver(job: JobRecord, payload: Payload): Promise<void>
}

/**
 * Hands ready jobs to `taker` in order, as far as the limits and the room in the reply allow. True
 * if it stopped short of some that may be due.
 */
async function take(tx: Transaction, call: Call, taker: Taker): Promise<true | undefined> {
  await expireStarts(tx)
  const limit = Math.min(taker.limit, allowance(tx))
  let taken = 0
  let chunk = CHUNK
  let mayHaveMore = false
  let bytes = 0
  const spentBefore = call.spentBytes
  while (taken < limit && !mayHaveMore) {
    const head = await tx.jobs.slice(
      'ready',
      { names: taker.names },
      Math.min(limit - taken, chunk),
    )
    // A job that has expired is left for its timer, which is behind too.
    if (head.length === 0 || isExpired(tx, head[0] as JobRecord)) {
      mayHaveMore = head.length > 0 || (await isBehind(tx))
      if (mayHaveMore && taken === 0) throw new Deferred()
      break
    }
    const jobs: JobRecord[] = []
    for (const job of head) {
      if (isExpired(tx, job)) break
      const jobBytes = await taker.bytesOf(job)
      const isFirst = taken === 0 && jobs.length === 0
      bytes += jobBytes
      mayHaveMore =
        (bytes > (taker.maxBytes ?? Infinity) && !isFirst) || !call.claim(jobBytes, isFirst)
      if (!mayHaveMore) jobs.push(job)
      if (mayHaveMore || taker.unblocks(job)) break
    }
    // A job that lets go of its parents writes their results again, which can fill the commit.
    const mayStop = jobs.some((job) => job.after)
    if (!mayStop) tx.jobs.liftHead(jobs)
    for (const job of jobs) {
      if (mayStop && tx.isFull && taken > 0) {
        mayHaveMore = true
        break
      }
      // A damaged item fails its job and that job's children, which can block one that follows.
      if (job.state === 'ready' && (await deliver(tx, job, taker))) taken++
    }
    // Jobs with damaged items take no room, or the next would be put off in every commit.
    if (taken === 0) call.spend(spentBefore - call.spentBytes)
    mayHaveMore = taken > 0 && (mayHaveMore || (tx.reviews >= MAX_REVIEWS && taken < limit))
    // Reads about as many as it could use last time.
    chunk = Math.min(CHUNK, Math.max(1, 2 * jobs.length))
  }
  await logStarts(tx, taken)
  return mayHaveMore || undefined
}

function isExpired(tx: Transaction, job: JobRecord): boolean {
  return job.expires !== undefined && job.expires <= tx.now
}

async function deliver(tx: Transaction, job: JobRecord, taker: Taker): Promise<boolean> {
  const payload = await loadItem(tx, job.item)
  if (payload instanceof DamageError) {
    await fail(tx, job, DAMAGED_ITEM)
    return false
  }
  const needed = taker.codec === undefined ? undefined : codecOf(payload)
  if (needed !== undefined && needed !== taker.codec) {
    throw invalid(`The next item needs the codec "${needed}". Give it to openQueue.`)
  }
  job.attempt = (job.attempt ?? 0) + 1
  await taker.deliver(job, payload)
  return true
}

export const pop: Handler<'pop'> = async (tx, { count, names, codec }, call) => {
  const items: Payload[] = []
  const stored: string[] = []
  const dropItem = call.keepsReceipt
    ? (_: Transaction, item: string): void => holdForReceipt(tx, call, item)
    : deleteItem
  const mayHaveMore = await take(tx, call, {
    limit: count,
    names,
    codec,
    bytesOf: (job) => itemBytes(job.item),
    unblocks: (job) => job.group !== undefined || job.pins !== undefined,
    deliver(job, payload) {
      items.push(payload)
      // A kept job takes its item with it when it goes, so the receipt needs a copy of its own.
      const needsCopy = call.keepsReceipt && tx.meta.settings.keep !== undefined
      const item = needsCopy ? storeItem(tx, payload) : job.item
      if (needsCopy) holdForReceipt(tx, call, item)
      stored.push(item)
      return complete(tx, job, undefined, dropItem)
    },
  })
  tx.turnedAway ||= items.length < count
  await trimDone(tx)
  if (call.keepsReceipt) call.stub = packPopped(tx, call, stored)
  return { items, mayHaveMore }
}

/** Answers a resent `pop` from its receipt. */
export async function replayPop(
  tx: Transaction,
  popped: PoppedItems,
  call: Call,
): Promise<Results['pop']> {
  const items: Payload[] = []
  for (const item of await unpackPopped(tx, popped)) {
    items.push(await loadWholeItem(tx, item))
    call.spend(itemBytes(item))
  }
  return { items, mayHaveMore: items.length > 0 }
}

export function leaseLength(lease: number | string | undefined, otherwiseMs: number): number {
  const lengthMs = toMilliseconds(lease ?? otherwiseMs, 'lease')
  if (lengthMs === 0) throw invalid('lease must be longer than 0.')
  return lengthMs
}

export const reserve: Handler<'reserve'> = async (tx, operation, call) => {
  const { count, names, codec, lease, renews, maxBytes } = operation
  const lengthMs = leaseLength(lease, DEFAULT_LEASE_MS)
  const token = randomId(tx.environment.random)
  const reply: Results['reserve'] = { jobs: [], items: [], token }
  reply.mayHaveMore = await take(tx, call, {
    limit: Math.min(count, freeSlots(tx)),
    names,
    codec,
    maxBytes,
    bytesOf: (job) => describedBytes(tx, job, true),
    unblocks: () => false,
    async deliver(job, payload) {
      job.lease = { token, holder: call.session, ends: tx.now + lengthMs, lengthMs }
      if (renews) job.lease.renewedAt = tx.now
      if (operation.hidden) job.lease.isHidden = true
      prolong(tx, job.lease, lengthMs)
      job.reason = undefined
      job.lapsed = undefined
      if (job.group !== undefined) job.keepsHead = true
      tx.jobs.save(job, 'reserved')
      tx.emit('reserved', job.id)
      reply.jobs.push(await describe(tx, job))
      reply.items.push(payload)
    },
  })
  tx.turnedAway ||= reply.jobs.length < count
  call.stub = { token, ids: reply.jobs.map((job) => job.id) }
  return reply
}

/** Answers a resent `reserve` with those of its leases that still hold, if any do. */
export async function replayReserve(
  tx: Transaction,
  { token, ids }: { token: string; ids: string[] },
  call: Call,
): Promise<Results['reserve'] | undefined> {
  const reply: Results['reserve'] = { jobs: [], items: [], token, mayHaveMore: ids.length > 0 }
  for (const id of ids) {
    const job = await tx.jobs.find(id)
    if (job?.lease?.token !== token || job.lease.ends <= tx.now) continue
    const payload = await loadItem(tx, job.item)
    call.spend(await describedBytes(tx, job, true))
    reply.jobs.push(await describe(tx, job))
    reply.items.push(payload instanceof DamageError ? null : payload)
  }
  return reply.jobs.length > 0 || ids.length === 0 ? reply : undefined
}
