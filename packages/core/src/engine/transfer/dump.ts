import type { JobState } from '../../api/job.ts'
import type { Destination } from '../../protocol/fields.ts'
import type { Dump, DumpedJob, RememberedKey } from '../../protocol/transfer.ts'
import { DamageError } from '../../storage/record.ts'
import { keyAfter } from '../../storage/run.ts'
import type { Call } from '../call.ts'
import { destinationsOf } from '../forwarding/destinations.ts'
import { DAMAGED_ITEM, loadItem } from '../item-storage.ts'
import { hasEnded, type JobRecord, policyOf } from '../job-record.ts'
import { isEnding } from '../jobs.ts'
import { seqKey, textKey, timeKey, timeOfKey } from '../layout.ts'
import type { Handler } from '../operations/handler.ts'
import { claimWhole, describedBytes } from '../operations/replies.ts'
import { follow, parentResults, type Traced } from '../rules/dependencies.ts'
import { groupKey, inheritsPlace, membersOf } from '../rules/groups.ts'
import type { KeyHolder } from '../rules/keys.ts'
import { SLICE, type Transaction } from '../transaction.ts'

const PAGE_BYTES = 4 * 2 ** 20
/** Stands in for an item that is lost, and reads as damaged in turn. */
const UNREADABLE = 'b'

/** Pages through the jobs by id, which is the one order that no change of state disturbs. */
export const dump: Handler<'dump'> = async (
  tx,
  { lastOrder = tx.meta.seq, cursor, only },
  call,
) => {
  const page: Dump = { jobs: [], items: [], parents: [], successors: [], lastOrder }
  const rows = only
    ? [[only]]
    : await tx.table('ids').scan(SLICE, cursor && keyAfter(cursor), undefined, PAGE_BYTES)
  const destinations = await destinationsOf(tx)
  let bytes = 0
  for (const [id] of rows as [string][]) {
    const found = await toExport(tx, id, lastOrder, only)
    const job = found && !isEnding(found) ? found : undefined
    const isNew = job !== undefined && job.seq > lastOrder
    if (job && job.id !== id) {
      if (isNew) page.successors.push(job.id)
    } else if (job && (only || !isNew)) {
      const jobBytes = await bytesOf(tx, job)
      bytes += jobBytes
      if (!hasRoom(call, page, bytes, jobBytes)) return page
      // With only one, the jobs are free to go wherever the queue that imports them forwards to.
      const destination = destinations.size > 1 ? destinations.get(job.partition ?? 0) : undefined
      await addToPage(tx, page, job, destination)
    }
    page.cursor = id
  }
  const isLast =
    only || !page.cursor || (await tx.table('ids').scan(1, keyAfter(page.cursor))).length === 0
  return isLast ? { ...page, cursor: undefined } : page
}

/** Of a line of jobs that replaced one another, only the last from before the export is followed. */
async function toExport(
  tx: Transaction,
  id: string,
  lastOrder: number,
  only: string | undefined,
): Promise<Traced['found']> {
  const found = await tx.jobs.trace(id)
  const seqs = found && isEnding(found) && !only ? found.seqs : undefined
  if (seqs && !(seqs[0] <= lastOrder && lastOrder < seqs[1])) return undefined
  return (await current(tx, id)).found
}

function hasRoom(call: Call, page: Dump, pageBytes: number, jobBytes: number): boolean {
  const isFirst = page.jobs.length === 0
  return (isFirst || pageBytes <= PAGE_BYTES) && call.claim(jobBytes, isFirst)
}

async function bytesOf(tx: Transaction, job: JobRecord): Promise<number> {
  const results = job.after ? JSON.stringify(await parentResults(tx, job)) : ''
  return (await describedBytes(tx, job, true)) + results.length
}

/** As `follow`, and also past a running job that has been replaced, as it never runs again. */
async function current(tx: Transaction, id: string): Promise<Traced> {
  const traced = await follow(tx, id)
  const { found } = traced
  const isReplaced = found && !isEnding(found) && found.state === 'reserved' && found.successor
  return isReplaced ? follow(tx, found.successor as string) : traced
}

async function addToPage(
  tx: Transaction,
  page: Dump,
  job: JobRecord,
  destination: Destination | undefined,
): Promise<void> {
  const { id, createdAt, eta, finishedAt, attempt, failures, revision, error, reason } = job
  const dumped: DumpedJob = {
    id,
    state: stateOf(job),
    ...policyOf(job),
    ...{ createdAt, eta, expires: job.expires ?? job.lease?.sealed?.expires, finishedAt },
    ...{ attempt, failures, revision, error, reason, progress: job.progress, result: job.result },
    ...(await positionOf(tx, job)),
    destination,
    hasDependants: job.pins ? true : undefined,
  }
  const payload = await loadItem(tx, job.item)
  if (payload instanceof DamageError && !hasEnded(job)) {
    Object.assign(dumped, { state: 'failed', error: DAMAGED_ITEM, holdsPlace: Boolean(job.place) })
  }
  page.parents.push(await addParents(tx, dumped, job, page.lastOrder))
  page.items.push(payload instanceof DamageError ? UNREADABLE : payload)
  page.jobs.push(dumped)
}

/** A delayed job is `reserved` while it is being forwarded, and must not run early for that. */
function stateOf(job: JobRecord): JobState {
  return job.lease?.sealed?.isDelayed ? 'delayed' : job.state
}

type Position = Pick<
  DumpedJob,
  'rank' | 'order' | 'groupRank' | 'groupOrder' | 'holdsPlace' | 'keepsHead'
>

async function positionOf(tx: Transaction, job: JobRecord): Promise<Position> {
  // The running job that it has replaced is left out, so it takes over that one's place now.
  const old = job.behind ? await tx.jobs.find(job.behind) : undefined
  const isHeir = old && inheritsPlace(old, job)
  const { place, keepsHead } = isHeir ? old : job
  const ownRank = isHeir ? Math.min(job.rank, old.firstRank ?? old.rank) : job.rank
  // The lead of ranks over the clock is this queue's own.
  const { lead } = tx.meta
  const rank = ownRank - lead === job.eta ? undefined : ownRank - lead
  if (!place) return { rank, order: job.seq, groupRank: job.firstRank && job.firstRank - lead }

  let groupRank = timeOfKey(place)
  const groupOrder = Number.parseInt(place.slice(timeKey(0).length).slice(0, seqKey(0).length), 36)
  if (keepsHead) {
    // Jobs that would have gone before it may have arrived since it began.
    const members = membersOf(tx, groupKey(job))
    await members.next()
    const { value: nextId } = await members.next()
    const nextPlace = nextId && (await tx.jobs.load(nextId)).place
    if (nextPlace && nextPlace < place) groupRank = timeOfKey(nextPlace) - 1
  }
  return {
    rank,
    order: job.seq,
    groupOrder: groupOrder === job.seq ? undefined : groupOrder,
    groupRank: groupRank === ownRank ? undefined : groupRank - lead,
    holdsPlace: job.state === 'delayed' || job.state === 'failed' || undefined,
    keepsHead,
  }
}

/** Returns the parents that are still jobs. */
async function addParents(
  tx: Transaction,
  dumped: DumpedJob,
  job: JobRecord,
  lastOrder: number,
): Promise<Dump['parents'][number]> {
  const needed: Dump['parents'][number] = []
  if (!job.after) return needed
  dumped.after = job.state === 'done' ? job.after : []
  if (job.state === 'done') return needed
  for (const given of job.after) {
    const { id, found } = await current(tx, given)
    dumped.after.push(id)
    if (found && !isEnding(found) && found.state !== 'done') {
      needed.push([id, found.seq > lastOrder])
      continue
    }
    const ended = found && (!isEnding(found) || found.ended === 'done') ? 'done' : 'cancelled'
    dumped.endedParents ??= []
    dumped.endedParents.push({ id, ended, result: found?.result })
  }
  return needed
}

/** Pages through the keys whose jobs are done, but which still turn pushes away. */
export const dumpKeys: Handler<'dumpKeys'> = async (tx, { cursor }, call) => {
  // The keys of other partitions sort after these, and are remembered where their jobs went.
  const rows = await tx.table('keys').scan(SLICE, cursor && keyAfter(textKey(cursor)), '[')
  const keys: RememberedKey[] = []
  for (const [key, text] of rows) {
    const { id, rememberedUntil = 0 }: KeyHolder = JSON.parse(text)
    if (rememberedUntil > tx.now) keys.push({ key: JSON.parse(key), id, rememberedUntil })
  }
  claimWhole(call, keys)
  const last = rows[SLICE - 1]
  return { keys, cursor: last && JSON.parse(last[0]) }
}
