import type { ForwardedJob, ForwardedParent, SealedBatch } from '../../protocol/forwarding.ts'
import type { OperationOf } from '../../protocol/operations.ts'
import { policyOf } from '../job-record.ts'
import { isEnding } from '../jobs.ts'
import { describedBytes } from '../operations/replies.ts'
import { waitEndOf } from '../rules/clock-steps.ts'
import { follow, pinsOn } from '../rules/dependencies.ts'
import type { Transaction } from '../transaction.ts'
import { departureOf, type SealedJob } from './outbound.ts'
import type { ItemLoader } from './seal.ts'
import { Stragglers } from './stragglers.ts'

type Copy = Pick<SealedBatch, 'jobs' | 'items'> & { bytes: number }

/** As much of a sealed batch as can be sent now. What it leaves out is put back when it settles. */
export async function copyOf(
  tx: Transaction,
  sealed: Map<number, SealedJob>,
  { count, batchBytes }: OperationOf<'seal'>,
  load: ItemLoader,
): Promise<Copy> {
  const copy: Copy = { jobs: [], items: [], bytes: 0 }
  const stragglers = new Stragglers()
  for (const [at, job] of sealed) {
    const bytes = await describedBytes(tx, job, true)
    const isFull = copy.jobs.length > 0 && copy.bytes + bytes > batchBytes
    if (isFull || copy.jobs.length === count) break
    const parents = job.after ? await parentsOf(tx, job) : []
    const canGo = parents && !stragglers.holdBack(job.group, parents) && !hasMissedItsTurn(tx, job)
    const item = canGo && (await load(job))
    if (!item || 'error' in item) {
      stragglers.add(job.id, job.group)
      continue
    }
    copy.bytes += bytes
    copy.jobs.push(describe(tx, at, job, parents))
    copy.items.push(item.payload)
  }
  await markLastingOutcomes(tx, copy.jobs, sealed)
  return copy
}

/** It fell due while it was sealed, and jobs pushed since may belong ahead of it in its group. */
function hasMissedItsTurn(tx: Transaction, job: SealedJob): boolean {
  const isOutside = job.group !== undefined && !job.place
  return isOutside && job.eta <= tx.now
}

/** `undefined` if one has been cancelled since the job was sealed. */
async function parentsOf(tx: Transaction, job: SealedJob): Promise<ForwardedParent[] | undefined> {
  const parents: ForwardedParent[] = []
  for (const given of job.after ?? []) {
    const { id, found } = await follow(tx, given)
    const state = found && (isEnding(found) ? found.ended : found.state)
    const departure = departureOf(found?.result)
    if (state === 'reserved') parents.push({ id })
    else if (state !== 'done') return undefined
    else if (departure) parents.push({ id: departure.id, receipt: departure.receipt })
    else parents.push({ id, result: found?.result ?? null })
  }
  return parents
}

function describe(
  tx: Transaction,
  at: number,
  job: SealedJob,
  parents: ForwardedParent[],
): ForwardedJob {
  const { id, createdAt, firstRank, rank } = job
  const eta = waitEndOf(tx, job)
  const { isDelayed, expires } = job.lease.sealed ?? {}
  const policy = policyOf(job)
  const ownRank = (firstRank ?? rank) - tx.meta.lead
  const described: ForwardedJob = { at, id, createdAt, eta, rank: ownRank, policy }
  if (expires !== undefined) described.expires = expires
  if (expires !== undefined && job.isExpiryRelative) described.isExpiryRelative = true
  if (isDelayed && eta > tx.now) described.isDelayed = true
  if (described.isDelayed && job.waitMs) described.waitMs = job.waitMs
  if (described.isDelayed && job.place) described.holdsPlace = true
  if (job.resetsPriority) described.resetsPriority = true
  if (parents.length > 0) described.parents = parents
  return described
}

/** Marks the jobs that have more dependants than go with them. */
async function markLastingOutcomes(
  tx: Transaction,
  jobs: ForwardedJob[],
  sealed: Map<number, SealedJob>,
): Promise<void> {
  const companions = new Map<string, number>()
  for (const { parents = [] } of jobs) {
    for (const { id } of parents) companions.set(id, (companions.get(id) ?? 0) + 1)
  }
  for (const job of jobs) {
    const dependants = await pinsOn(tx, job.id, sealed.get(job.at) ?? {})
    if (dependants > (companions.get(job.id) ?? 0)) job.keepsOutcome = true
  }
}
