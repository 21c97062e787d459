import { JOB_STATES } from '../../api/job.ts'
import { QueueError } from '../../errors.ts'
import { keyAfter } from '../../storage/run.ts'
import type { Row } from '../../storage/table.ts'
import { type IndexName, stateOfTable } from '../layout.ts'
import { noJobs, statsOf } from '../meta.ts'
import { SLICE, type Transaction } from '../transaction.ts'
import type { Loss } from './damage.ts'
import {
  checkId,
  freeBlobsAfter,
  keepBlob,
  keepHeld,
  restoreRow,
  restoreSlot,
  retie,
} from './steps.ts'

// A job's own row says all there is to know of it. So after damage, every index is thrown away and
// made again from the rows that are left, a slice in each commit. Calls wait until that has ended.

const SLICE_CHARS = 2 ** 20
/** Far more than a commit of the largest size can use. */
const MAX_NUMBERS_PER_COMMIT = 2 ** 24

const DERIVED: IndexName[] = [
  'names',
  'byName',
  'pins',
  'groups',
  'members',
  'dependants',
  'cascades',
  'expiries',
  'slots',
  'blobs',
]

/** Comes across all the damage first, since each later find would have the rebuilding start over. */
const read = (): void => {}

const STEPS = { read, restoreRow, checkId, retie, restoreSlot, keepHeld, freeBlobsAfter }

export interface Repair {
  /** What was damaged, for the report. */
  causes: string[]
  /** How many jobs there were, less those that are done. */
  expected: number
  /** Whether the `ids` table is whole, and so can tell a job's row from an older copy of it. */
  trustsIds: boolean
  /** Each step that is left, with the table that it goes through. */
  plan: [step: keyof typeof STEPS, table: string][]
  cursor: string
}

/** Begins again if one is under way, unless that has only been reading. */
export function startRebuild(tx: Transaction, losses: Loss[]): void {
  const { meta, map } = tx
  const earlier = meta.repair
  const jobTables = [...map.tables.keys()].filter((name) => JOB_STATES.includes(stateOfTable(name)))
  const causes = losses.map(({ error: { key, problem }, table }) => {
    const held = table ? `a page of "${table}"` : 'one commit, whose changes are undone'
    return `The stored record "${key}" ${problem}. It was ${held}.`
  })
  meta.repair = {
    causes: [...(earlier?.causes ?? []), ...causes].slice(0, 10),
    expected: earlier?.expected ?? statsOf(meta).outstanding,
    trustsIds:
      (earlier?.trustsIds ?? true) && losses.every(({ table }) => table && table !== 'ids'),
    plan: [
      ...[...map.tables.keys()].map((table): Repair['plan'][number] => ['read', table]),
      ...jobTables.map((table): Repair['plan'][number] => ['restoreRow', table]),
      ['checkId', 'ids'],
      ['retie', 'ids'],
      ['restoreSlot', 'schedules'],
      ['keepHeld', 'held'],
      ['freeBlobsAfter', 'blobs'],
    ],
    cursor: '',
  }
  // The numbers that a lost commit gave out are not given again, and its large items are freed.
  if (losses.some(({ table }) => !table)) meta.seq += MAX_NUMBERS_PER_COMMIT
  if (earlier?.plan[0]?.[0] === 'read') {
    meta.repair = { ...meta.repair, plan: earlier.plan, cursor: earlier.cursor }
  }
  for (const name of DERIVED) tx.table(name).truncate()
  Object.assign(meta, { counts: noJobs(), lanes: new Map(), backlogs: {} })
  tx.names.forgetAll()
  keepBlob(tx, 0)
}

/** Does one slice of the rebuilding. */
export async function rebuild(tx: Transaction): Promise<void> {
  for (let room = SLICE; tx.meta.repair && room > 0 && !tx.isFull; ) {
    const { repair } = tx.meta
    const [next, ...later] = repair.plan
    if (!next) return finish(tx, repair)
    const [step, table] = next
    const rows = await tx.map.table(table).scan(room, repair.cursor, undefined, SLICE_CHARS)
    let last: Row | undefined
    for (last of rows) {
      await STEPS[step](tx, last, table, repair)
      if (tx.isFull) break
    }
    tx.jobs.forgetLoaded()
    room -= rows.length
    tx.meta.repair = last
      ? { ...repair, cursor: keyAfter(last[0]) }
      : { ...repair, plan: later, cursor: '' }
  }
}

function finish(tx: Transaction, { causes, expected }: Repair): void {
  const lost = Math.max(0, expected - statsOf(tx.meta).outstanding)
  tx.meta.repair = undefined
  tx.table('blobs').truncate()
  tx.meta.lost += lost
  const message = `${causes.join(' ')} The queue goes on, and has lost ${lost} ${lost === 1 ? 'job' : 'jobs'}.`
  tx.warnings.push(Object.assign(new QueueError('STORAGE', message), { lost }))
  tx.emit('missed')
}
