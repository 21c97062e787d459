import { keyAfter } from '../../storage/run.ts'
import type { Row } from '../../storage/table.ts'
import { blobIdOf } from '../item-storage.ts'
import { decodeJob, encodeJob, isWaiting, type JobRecord } from '../job-record.ts'
import { pointerTo } from '../jobs.ts'
import { seqKey, stateOfTable } from '../layout.ts'
import type { Ending } from '../outcomes.ts'
import { pin, reviewParents } from '../rules/dependencies.ts'
import { fail } from '../rules/endings.ts'
import { rejoinGroup } from '../rules/groups.ts'
import { claimKey } from '../rules/keys.ts'
import { reconsider } from '../rules/placement.ts'
import { saveSchedule } from '../rules/schedules.ts'
import type { Transaction } from '../transaction.ts'
import type { Repair } from './rebuild.ts'

// What rebuilding does with each row. A lost page also bares the older copies of the rows on it,
// and rows that it had deleted, so a row that is found is not always one that counts.

const isPointer = (entry: string): boolean => entry !== '' && entry[0] !== '{'

function rowAt(tx: Transaction, pointer: string): Promise<string | undefined> {
  const [table, key] = pointer.split('\t') as [string, string]
  return tx.map.table(table).get(key)
}

async function isCurrent(tx: Transaction, job: JobRecord, { trustsIds }: Repair): Promise<boolean> {
  const { table, key, revision } = job.row as NonNullable<JobRecord['row']>
  const entry = await tx.table('ids').get(job.id)
  if (entry === undefined) return !trustsIds && !(await tx.outcomes.markOf(job.id))
  if (!isPointer(entry)) return false
  const [ownTable, ownKey, ownRevision = 0] = entry.split('\t')
  if (ownTable === table && ownKey === key) return (revision ?? 0) >= Number(ownRevision)
  return !trustsIds && (await rowAt(tx, entry)) === undefined
}

/** Counts and indexes a job, or deletes an old copy of one. */
export async function restoreRow(
  tx: Transaction,
  [key, text]: Row,
  table: string,
  repair: Repair,
): Promise<void> {
  const job = decodeJob(stateOfTable(table), table, key, text)
  if (!(await isCurrent(tx, job, repair))) return tx.map.table(table).delete(key)
  if (!repair.trustsIds) tx.table('ids').set(job.id, pointerTo(job.row as never))
  // Its dependants pin it again.
  if (job.pins) tx.map.table(table).set(key, encodeJob({ ...job, pins: undefined }))
  tx.meta.seq = Math.max(tx.meta.seq, job.seq, blobIdOf(job.item) ?? 0)
  keepBlob(tx, blobIdOf(job.item))
  tx.jobs.reindex(job)
}

/** Ends the jobs whose rows are gone. */
export async function checkId(tx: Transaction, [id, entry]: Row): Promise<void> {
  if (isPointer(entry)) {
    if ((await rowAt(tx, entry)) !== undefined) return
    await tx.outcomes.save(id, (await tx.outcomes.markOf(id)) ?? { ended: 'forgotten' })
  } else if (entry !== '') {
    const ending: Ending = JSON.parse(entry)
    if (ending.pins) await tx.outcomes.save(id, { ...ending, pins: undefined })
  }
}

/** Ties a job to its key, group and parents again. */
export async function retie(tx: Transaction, [id, entry]: Row): Promise<void> {
  const job = isPointer(entry) ? await tx.jobs.find(id) : undefined
  if (!job || job.state === 'done') return
  const before = encodeJob(job)
  if (job.behind && (await tx.jobs.find(job.behind))?.successor !== id) job.behind = undefined
  const isReplaced = job.successor !== undefined && (await tx.jobs.find(job.successor))
  if (job.key !== undefined && !isReplaced) claimKey(tx, job)
  for (const parent of job.after ?? []) {
    if (!(await tx.jobs.trace(parent))) await tx.outcomes.save(parent, { ended: 'forgotten' })
    await pin(tx, parent, 1)
  }
  if (job.place) await rejoinGroup(tx, job)
  if (!isWaiting(job)) return encodeJob(job) === before ? undefined : tx.jobs.save(job)
  const error = job.after && (await reviewParents(tx, job))
  if (error) await fail(tx, job, error)
  else if (job.group !== undefined || job.state === 'blocked' || encodeJob(job) !== before) {
    await reconsider(tx, job)
  }
}

export function restoreSlot(tx: Transaction, [, text]: Row): void {
  saveSchedule(tx, JSON.parse(text))
}

export function keepBlob(tx: Transaction, id: number | undefined): void {
  if (id !== undefined) tx.table('blobs').set(seqKey(id), String(id))
}

export function keepHeld(tx: Transaction, [, id]: Row): void {
  keepBlob(tx, Number(id))
}

/** Deletes the blobs between one that is needed and the next, which were those of lost rows. */
export async function freeBlobsAfter(tx: Transaction, [key, id]: Row): Promise<void> {
  const [next] = await tx.table('blobs').scan(1, keyAfter(key))
  tx.map.blobs.delete(Number(id) + 1, next ? Number(next[1]) : tx.meta.seq + 1)
}
