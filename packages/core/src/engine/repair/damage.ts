import { QueueError } from '../../errors.ts'
import type { Journal } from '../../storage/journal.ts'
import { DamageError } from '../../storage/record.ts'
import { type PageAddress, pageAddressOf } from '../../storage/segment.ts'
import type { IndexName } from '../layout.ts'
import { clearStarts } from '../rules/throttle.ts'
import type { Transaction } from '../transaction.ts'
import { startRebuild } from './rebuild.ts'

/** Nothing else refers to the rows of these tables, and the queue can do without them. */
const EXPENDABLE: readonly string[] = [
  'ended',
  'outcomes',
  'offline',
  'starts',
  'receipts',
  'failures',
  'sources',
  'epoch',
  'imports',
  'walks',
] satisfies IndexName[]

export function isPageDamage(error: unknown): error is DamageError {
  return error instanceof DamageError && pageAddressOf(error.key) !== undefined
}

/** Damage that a commit has to deal with. `table` is absent for a record of the journal. */
export interface Loss {
  error: DamageError
  table?: string
}

/** Has damaged pages read as empty. It comes before anything is read. */
export function dropDamaged(journal: Journal, pages: readonly DamageError[]): Loss[] {
  return pages.flatMap((error) => {
    const table = journal.map.dropPage(pageAddressOf(error.key) as PageAddress)
    return table === undefined ? [] : [{ error, table }]
  })
}

export function damageWarning({ key, problem }: DamageError, consequence: string): QueueError {
  return new QueueError('STORAGE', `The stored record "${key}" ${problem}. ${consequence}`)
}

export const NOTHING_LOST = 'It has been made good, and nothing was lost.'

/** Reports damage, and begins to rebuild what it has left out of step. */
export function contain(tx: Transaction, journal: Journal, pages: Loss[]): void {
  if (pages.length + journal.damage.length === 0) return
  tx.wantsCheckpoint = true
  const losses: Loss[] = []
  for (const { error, isLost } of journal.damage) {
    if (isLost) losses.push({ error })
    else tx.warnings.push(damageWarning(error, NOTHING_LOST))
  }
  for (const page of pages) {
    if (page.table === 'starts') clearStarts(tx)
    if (!EXPENDABLE.includes(page.table as string)) losses.push(page)
    else tx.warnings.push(damageWarning(page.error, `It held no job, only "${page.table}".`))
  }
  if (losses.length > 0) startRebuild(tx, losses)
}
