import type { JobState } from '../../api/job.ts'
import type { Slice } from '../../protocol/operations.ts'
import type { JobRecord } from '../job-record.ts'
import type { IndexName } from '../layout.ts'
import { noJobs } from '../meta.ts'
import { resumeCascades } from '../rules/cascades.ts'
import { remove } from '../rules/endings.ts'
import { headsGroup } from '../rules/groups.ts'
import type { Transaction } from '../transaction.ts'
import type { Handler } from './handler.ts'
import { awaitCascades, sweep } from './sweep.ts'

/**
 * Until a sweep has ended, dependants do not hear that their parents are gone, or they would fail
 * before it got to them. If its caller dies midway, they hear after this long.
 */
const SWEEP_PAUSE_MS = 10_000

/** The tables that are about the queue and its callers, and not about its jobs. */
const OUTLIVE_JOBS: readonly string[] = [
  'meta',
  'schedules',
  'slots',
  'starts',
  'receipts',
  'held',
  'failures',
  'destinations',
  'outbound',
  'sources',
] satisfies IndexName[]

export const clear: Handler<'clear'> = async (tx, { state, cursor }) => {
  if (state === undefined) return { count: await clearAll(tx) }
  await awaitCascades(tx, cursor)
  tx.meta.cascadesAt = tx.now + SWEEP_PAUSE_MS
  const slice = await (state === 'blocked'
    ? clearBlocked(tx, cursor)
    : removeAll(tx, state, cursor))
  if (slice.cursor !== undefined) return slice
  tx.meta.cascadesAt = 0
  await resumeCascades(tx)
  return slice
}

function removeAll(
  tx: Transaction,
  state: JobState,
  cursor: string | undefined,
  isLeft?: (job: JobRecord) => Promise<boolean>,
): Promise<Slice> {
  return sweep(tx, state, cursor, async (jobs) => {
    let count = 0
    for (const job of jobs) {
      if (await isLeft?.(job)) continue
      await remove(tx, job)
      count++
    }
    return count
  })
}

/** The heads of groups go in a second pass, or the jobs behind them would become ready and stay. */
async function clearBlocked(tx: Transaction, cursor = `${++tx.meta.era}.`): Promise<Slice> {
  const [era, , pass] = cursor.split('.')
  let count = 0
  if (!pass) {
    const first = await removeAll(tx, 'blocked', cursor, (job) => headsGroup(tx, job))
    if (first.cursor !== undefined) return first
    count = first.count
  }
  const second = await removeAll(tx, 'blocked', pass ? cursor : `${era}.`)
  return { count: count + second.count, cursor: second.cursor && `${second.cursor}.heads` }
}

/** Reads no job, so it takes no longer for a million, and works when their pages are damaged. */
async function clearAll(tx: Transaction): Promise<number> {
  for (const table of tx.map.tables.values()) {
    if (!OUTLIVE_JOBS.includes(table.name)) table.truncate()
  }
  const held = (await tx.table('held').scan(Infinity)).map(([, blobId]) => Number(blobId))
  let from = 0
  for (const blobId of [...held.sort((a, b) => a - b), tx.meta.seq + 1]) {
    tx.map.blobs.delete(from, blobId)
    from = blobId + 1
  }
  const { counts, repair } = tx.meta
  const count = repair?.expected ?? Object.values(counts).reduce((sum, each) => sum + each)
  if (repair) {
    tx.meta.repair = { ...repair, expected: 0, plan: [['restoreSlot', 'schedules']], cursor: '' }
  }
  Object.assign(tx.meta, { counts: noJobs(), lanes: new Map(), backlogs: {} })
  tx.names.forgetAll()
  tx.outcomes.forgetAll()
  tx.wantsCheckpoint = true
  tx.emit('cleared')
  return count
}
