import type { JobState } from '../../api/job.ts'
import { invalid } from '../../errors.ts'
import type { Slice } from '../../protocol/operations.ts'
import { keyAfter } from '../../storage/run.ts'
import { Deferred } from '../call.ts'
import type { JobRecord } from '../job-record.ts'
import { cascades } from '../rules/cascades.ts'
import type { Transaction } from '../transaction.ts'

/** Has a sweep wait until the dependants of the calls before it are in the states they end up in. */
export async function awaitCascades(tx: Transaction, cursor: string | undefined): Promise<void> {
  if (cursor === undefined && (await cascades.dueAt(tx)) <= tx.now) throw new Deferred()
}

/**
 * Hands `change` one slice of the jobs that were in a state when the sweep began. Jobs that enter
 * it later, through a push or through the sweep itself, are left alone.
 */
export async function sweep(
  tx: Transaction,
  state: JobState,
  cursor: string | undefined,
  change: (jobs: Iterable<JobRecord>) => Promise<number>,
): Promise<Slice> {
  await awaitCascades(tx, cursor)
  if (tx.meta.counts[state] === 0) return { count: 0 }
  const [era, lastKey] = cursor?.split('.') ?? [String(++tx.meta.era), '']
  if (lastKey === undefined || !(Number(era) > 0)) {
    throw invalid('cursor is not one that this operation returned.')
  }
  const jobs = await tx.jobs.slice(state, { from: lastKey && keyAfter(lastKey) })
  const isLast = jobs.length === 0 || jobs.length === tx.meta.counts[state]
  let next = isLast ? undefined : `${era}.${jobs.at(-1)?.row?.key}`
  const old = jobs.filter((job) => (job.era ?? 0) < Number(era))
  const keys = old.map((job) => job.row?.key)
  // A small job may write much more than its own row, such as the results of its parents.
  function* untilFull(): Generator<JobRecord> {
    for (const [at, job] of old.entries()) {
      if (at > 0 && tx.isFull) {
        next = `${era}.${keys[at - 1]}`
        return
      }
      yield job
    }
  }
  const count = await change(untilFull())
  return { count, cursor: next }
}
