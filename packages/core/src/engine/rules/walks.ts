import { keyAfter } from '../../storage/run.ts'
import type { JobRecord } from '../job-record.ts'
import { seqKey } from '../layout.ts'
import type { Transaction } from '../transaction.ts'
import { release } from './attempts.ts'
import { blocksGroup } from './endings.ts'
import { leaveGroup } from './groups.ts'
import { loseHolder } from './leases.ts'
import type { Timer } from './timers.ts'

/** A change to all the jobs of one state that match. It may take more than one commit. */
export type Walk =
  | { kind: 'abandon'; holder: string; crashed: boolean }
  /** Lets the groups go on whose failed jobs no longer block them. */
  | { kind: 'unblock' }

/** Jobs that entered the state in `era` or later came after the walk began. */
type Progress = Walk & { from?: string; era?: number }

async function visit(tx: Transaction, walk: Walk, job: JobRecord): Promise<void> {
  if (walk.kind === 'abandon') {
    if (job.lease?.holder === walk.holder)
      await (walk.crashed ? loseHolder(tx, job) : release(tx, job))
  } else if (job.place && !blocksGroup(tx, job)) {
    await leaveGroup(tx, job)
    tx.jobs.save(job)
  }
}

/** Does one slice of a walk now, and leaves the rest to later commits. */
export async function walk(tx: Transaction, progress: Progress): Promise<void> {
  const state = progress.kind === 'abandon' ? 'reserved' : 'failed'
  const total = tx.meta.counts[state]
  const jobs = await tx.jobs.slice(state, { from: progress.from })
  const lastKey = jobs.at(-1)?.row?.key
  for (const job of jobs) {
    const isOld = progress.era === undefined || (job.era ?? 0) < progress.era
    if (isOld && job.state === state) await visit(tx, progress, job)
  }
  if (lastKey === undefined || jobs.length === total) return
  const rest = { ...progress, from: keyAfter(lastKey), era: progress.era ?? ++tx.meta.era }
  tx.table('walks').set(seqKey(tx.nextSeq()), JSON.stringify(rest))
}

export const walks: Timer = {
  dueAt: (tx) => tx.dueIfAny('walks'),
  async run(tx) {
    const [key, text] = (await tx.table('walks').first()) as [string, string]
    tx.table('walks').delete(key)
    await walk(tx, JSON.parse(text))
  },
}
