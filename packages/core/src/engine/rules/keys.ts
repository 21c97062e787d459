import { OUTCOME_LIFE_MS } from '../../limits.ts'
import type { JobRecord } from '../job-record.ts'
import { scopedKey } from '../layout.ts'
import type { Transaction } from '../transaction.ts'

/** A key's newest job. The row outlives the job, so that its outcome can be asked for by key. */
export interface KeyHolder {
  id: string
  /** Until when pushes with this key are ignored, though the job is done. */
  rememberedUntil?: number
  /** When the job was removed or done. Absent while the queue holds it. */
  releasedAt?: number
}

export function holderOf(
  tx: Transaction,
  partition: number | undefined,
  key: string,
): Promise<KeyHolder | undefined> {
  return tx.read<KeyHolder>('keys', scopedKey(partition, key))
}

/** Has a job's key name it, or else the job `id`. */
export function claimKey(tx: Transaction, job: JobRecord, id = job.id): void {
  tx.table('keys').set(scopedKey(job.partition, job.key as string), JSON.stringify({ id }))
}

/** Whether a key whose job is done still turns pushes away. */
export function isRemembered(
  tx: Transaction,
  partition: number | undefined,
  key: string,
  { id, rememberedUntil = 0, releasedAt = 0 }: KeyHolder,
): boolean {
  if (rememberedUntil <= tx.now) return false
  if (releasedAt > tx.now) {
    // The clock has stepped back, and must not keep the key for that much longer.
    const until = rememberedUntil - releasedAt + tx.now
    saveReleased(tx, scopedKey(partition, key), { id, rememberedUntil: until, releasedAt: tx.now })
  }
  return true
}

/** For a job that is done or gone. While it `isKept`, its key goes on naming it. */
export async function releaseKey(tx: Transaction, job: JobRecord, isKept: boolean): Promise<void> {
  const { key, id, partition, finishedAt, rememberMs } = job
  if (key === undefined || (await holderOf(tx, partition, key))?.id !== id) return
  // The job that this one was to follow is still running, and the next push must wait for it too.
  if (job.behind) return claimKey(tx, job, job.behind)
  const rememberedUntil =
    job.state === 'done' && rememberMs ? (finishedAt as number) + rememberMs : undefined
  const row = scopedKey(partition, key)
  if (isKept) tx.table('keys').set(row, JSON.stringify({ id, rememberedUntil }))
  else saveReleased(tx, row, { id, rememberedUntil, releasedAt: tx.now })
}

function saveReleased(tx: Transaction, row: string, holder: KeyHolder): void {
  const rememberMs = (holder.rememberedUntil ?? 0) - tx.now
  // The budget cannot drop a key that is remembered, so such a key is not counted against it.
  if (rememberMs > 0) {
    tx.table('keys').set(
      row,
      JSON.stringify(holder),
      tx.now + Math.max(rememberMs, OUTCOME_LIFE_MS),
    )
  } else tx.outcomes.keep('keys', row, JSON.stringify(holder), OUTCOME_LIFE_MS)
}
