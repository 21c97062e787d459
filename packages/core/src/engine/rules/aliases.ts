import { isEnding } from '../jobs.ts'
import type { Ending } from '../outcomes.ts'
import type { Transaction } from '../transaction.ts'

/**
 * For a job from another queue whose key says that the job `absorberId` stands for it. An alias
 * only ever names a job that the queue holds, so aliases cannot form a circle.
 */
export async function aliasTo(
  tx: Transaction,
  id: string,
  absorberId: string,
  lasts?: boolean,
): Promise<void> {
  const found = await tx.jobs.trace(absorberId)
  let ending: Ending = { ended: 'forgotten' }
  if (found && !isEnding(found)) ending = { ended: 'superseded', successor: found.id }
  else if (found?.ended === 'done') ending = { ended: 'done', result: found.result }
  await tx.outcomes.save(id, { ...ending, lasts })
}
