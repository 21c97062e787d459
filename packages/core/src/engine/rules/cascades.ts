import { isWaiting, type JobRecord } from '../job-record.ts'
import type { Transaction } from '../transaction.ts'
import { dependantsOf, followParents, forgetDependant, reviewParents } from './dependencies.ts'
import { fail } from './endings.ts'
import { reconsider } from './placement.ts'
import type { Timer } from './timers.ts'

// A change to a job can reach any number of dependants, and theirs in turn. What does not fit in
// this commit is noted in the `cascades` table, with the last dependant that has heard of it.

const CHUNK = 100
/** In one commit. A cascade of up to this many is over by the time its call resolves. */
export const MAX_REVIEWS = 2500
/** A longer one goes on in smaller steps, since any other call may have to wait for each. */
const STEP_REVIEWS = 500

/** A sweep holds back the news of the jobs that it removes, but not that of a job that `isDone`. */
function hasRoom(tx: Transaction, isDone = false): boolean {
  return tx.reviews < MAX_REVIEWS && !tx.isFull && (isDone || tx.meta.cascadesAt <= tx.now)
}

/** Has each job that waits for this one look again at what it waits for, now or soon. */
export async function reviewDependants(tx: Transaction, parent: JobRecord): Promise<void> {
  if (parent.pins) await reviewFrom(tx, parent.id, '', parent.state === 'done')
}

async function reviewFrom(
  tx: Transaction,
  parentId: string,
  cursor: string,
  isDone = false,
): Promise<void> {
  for (let last = cursor; ; ) {
    const ids = await dependantsOf(tx, parentId, CHUNK, last)
    for (const id of ids) {
      if (!hasRoom(tx, isDone)) return noteCascade(tx, parentId, last)
      tx.reviews++
      await review(tx, parentId, id)
      last = id
    }
    if (ids.length < CHUNK) return
  }
}

async function noteCascade(tx: Transaction, parentId: string, cursor: string): Promise<void> {
  const noted = await tx.table('cascades').get(parentId)
  if (noted === undefined || cursor < noted) tx.table('cascades').set(parentId, cursor)
}

async function review(tx: Transaction, parentId: string, id: string): Promise<void> {
  forgetDependant(tx, parentId, id)
  const child = await tx.jobs.find(id)
  // It may have failed meanwhile through another parent, or been forwarded with this one.
  if (!child || !isWaiting(child)) return
  const { rank } = child
  tx.reviews += (child.after?.length ?? 1) - 1
  await followParents(tx, child)
  const error = await reviewParents(tx, child)
  if (error) return fail(tx, child, error)
  await reconsider(tx, child)
  if (child.rank !== rank) await reviewDependants(tx, child)
}

/** Goes on with the cascades that are noted, as far as this commit has room. */
export async function resumeCascades(tx: Transaction): Promise<void> {
  const table = tx.table('cascades')
  for (let row = await table.first(); row && hasRoom(tx); row = await table.first()) {
    table.delete(row[0])
    await reviewFrom(tx, ...row)
    // Even one with no dependant left has cost something.
    tx.reviews++
  }
}

export const cascades: Timer = {
  dueAt: async (tx) => Math.max(await tx.dueIfAny('cascades'), tx.meta.cascadesAt),
  async run(tx) {
    // The rest of the room is for this commit's calls, whose dependants must not wait in line.
    const reserved = Math.max(0, MAX_REVIEWS - STEP_REVIEWS - tx.reviews)
    tx.reviews += reserved
    await resumeCascades(tx)
    tx.reviews -= reserved
  },
}
