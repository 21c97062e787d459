import { hasCode, QueueError, toWireError } from '../errors.ts'
import type { Batch, EventRun, Notice, Outcome, Reply } from '../protocol/messages.ts'
import { checkOperation } from '../protocol/validate.ts'
import type { Journal } from '../storage/journal.ts'
import { DamageError } from '../storage/record.ts'
import { type Obstacles, runBatch } from './batch.ts'
import { Deferred } from './call.ts'
import { type Meta, statsOf } from './meta.ts'
import { contain, dropDamaged, isPageDamage } from './repair/damage.ts'
import { rebuild } from './repair/rebuild.ts'
import { allowance, freeSlots } from './rules/throttle.ts'
import { advance, nextWakeAt } from './rules/timers.ts'
import { COMMIT_CHARS, type Environment, Transaction } from './transaction.ts'

/** What a host must know to wake the engine, and its own consumers, in time. */
export interface Outlook extends Pick<Notice, 'available' | 'saturated' | 'turnedAway'> {
  /** `Infinity` when there is nothing to wake for. */
  wakeAt: number
  /** Whether the `failures` operation has any to report. */
  hasFailures: boolean
}

export interface Round {
  journal: Journal
  environment: Environment
  now: number
  /** The time for which a timer that has just rung was set. */
  expectedNow: number
  batches: readonly Batch[]
  /** Set for a wake-up, which may spend a commit on tidying alone. */
  mayTidy: boolean
  obstacles: Obstacles
  beforeCommit(outlook: Outlook): void
}

export interface Committed {
  /** For the first of the batches, or all of them. `undefined` for one that has to wait. */
  replies: (Reply | undefined)[]
  warnings: QueueError[]
  events: EventRun[]
  meta: Meta
  outlook: Outlook
}

/** Why a round has to run again: another engine got in first, or it has met an obstacle. */
export type Setback = 'stale' | 'obstacle'

function checkInstance({ instance }: Batch, journal: Journal): void {
  if (instance === undefined || instance === journal.instance) return
  throw new QueueError('CLOSED', 'The queue was destroyed. Open it again to make a new one.')
}

function replyWith(journal: Journal, outcomes: Outcome[]): Reply {
  return { instance: journal.instance, commit: journal.commitNumber, outcomes }
}

export function isDestroy(batch: Batch | undefined): boolean {
  return batch?.operations.length === 1 && batch.operations[0]?.op === 'destroy'
}

export function isWholeClear(batch: Batch | undefined): boolean {
  const operation = batch?.operations[0]
  return operation?.op === 'clear' && !operation.state
}

/** Runs the timers and as many batches as fit, and commits them as one. */
export async function commitRound(round: Round): Promise<Committed | Setback> {
  const { journal, obstacles } = round
  let tx: Transaction | undefined
  try {
    const losses = dropDamaged(journal, obstacles.damage ?? [])
    tx = await Transaction.begin(journal.map, round.now, round.environment)
    if (losses.some(({ table }) => table === 'names')) tx.table('names').truncate()
    await tx.names.load()
    contain(tx, journal, losses)
    return await runAndCommit(tx, round)
  } catch (error) {
    journal.map.rollback()
    if (error instanceof DamageError && !(await journal.isCurrent())) return 'stale'
    const { damage = [] } = obstacles
    if (isPageDamage(error) && !damage.some(({ key }) => key === error.key)) {
      obstacles.damage = [...damage, error]
    } else if (hasCode(error, 'STORAGE_FULL') && tx?.grows) obstacles.full = error
    else throw error
    return 'obstacle'
  }
}

async function runAndCommit(tx: Transaction, round: Round): Promise<Committed | Setback> {
  const { journal } = round
  const obstacles = { ...round.obstacles }
  tx.isStorageFull = obstacles.full !== undefined
  // A repair needs room, which a `clear` may be the only way to make.
  const skipsRepair = tx.meta.repair !== undefined && isWholeClear(round.batches[0])
  try {
    if (skipsRepair) obstacles.fault = new Deferred()
    else if (tx.meta.repair) await rebuild(tx)
    if (!tx.meta.repair) await tx.atomically(() => advance(tx, round.expectedNow))
  } catch (error) {
    if (round.batches.length === 0 || tx.meta.repair || isPageDamage(error)) throw error
    obstacles.fault = error
  }

  const results: (Outcome[] | Reply | undefined)[] = []
  let mustExist = tx.wantsCheckpoint
  for (const batch of round.batches) {
    const isFull = tx.isFull || tx.replyBytes > COMMIT_CHARS
    const mustWait = tx.meta.repair && !(skipsRepair && results.length === 0)
    if (mustWait || isDestroy(batch) || (isFull && results.some(Boolean))) break
    try {
      checkInstance(batch, journal)
      results.push(await tx.atomically(() => runBatch(tx, batch, obstacles)))
      // A `Queue` binds to an instance with its first call, so that it hears of a `destroy`.
      mustExist ||= batch.session !== undefined && journal.instance === undefined
    } catch (error) {
      if (isPageDamage(error)) throw error
      results.push(error instanceof Deferred ? undefined : { error: toWireError(error) })
    }
  }

  const events = tx.finish(mustExist || (round.mayTidy && (await isPutOffByNewDoubt(tx, journal))))
  const outlook = await outlookOf(tx)
  if (
    tx.map.changes.length > 0 ||
    tx.wantsCheckpoint ||
    (round.mayTidy && journal.tidyAt <= tx.now)
  ) {
    round.beforeCommit(outlook)
    const note = JSON.stringify(events)
    if (!(await journal.commit({ grows: tx.grows, checkpoint: tx.wantsCheckpoint, note }))) {
      tx.map.rollback()
      return 'stale'
    }
  } else {
    tx.map.settle()
    if (!(await journal.isCurrent())) return 'stale'
  }
  const replies = results.map((each) => (Array.isArray(each) ? replyWith(journal, each) : each))
  const wakeAt = Math.min(outlook.wakeAt, journal.tidyAt)
  return { replies, warnings: tx.warnings, events, meta: tx.meta, outlook: { ...outlook, wakeAt } }
}

/** If so, the doubt must be stored. Otherwise the next wake-up would find the same gap. */
async function isPutOffByNewDoubt(tx: Transaction, journal: Journal): Promise<boolean> {
  const { doubt } = tx.map
  if (!doubt || doubt.until === tx.meta.doubt?.until) return false
  return Math.min(await nextWakeAt(tx), journal.tidyAt) === doubt.until
}

async function outlookOf(tx: Transaction): Promise<Outlook> {
  return {
    available: allowance(tx) > 0 ? tx.names.list : [],
    saturated: freeSlots(tx) === 0,
    turnedAway: tx.turnedAway,
    wakeAt: tx.meta.repair ? tx.now : await nextWakeAt(tx),
    hasFailures: (await tx.table('failures').first()) !== undefined,
  }
}

/** Runs the `destroy` that is the round's first batch. */
export async function destroyRound(round: Round): Promise<Reply | 'stale'> {
  const { journal } = round
  const batch = round.batches[0] as Batch
  const [operation] = batch.operations
  try {
    checkOperation(operation)
    if (journal.isLoaded) checkInstance(batch, journal)
    if (operation.op === 'destroy' && operation.ifEmpty) {
      const { meta } = await Transaction.begin(journal.map, round.now, round.environment)
      if ((meta.repair?.expected ?? statsOf(meta).outstanding) > 0) {
        return (await journal.isCurrent()) ? replyWith(journal, [{ value: false }]) : 'stale'
      }
    }
  } catch (error) {
    return (await journal.isCurrent()) ? { error: toWireError(error) } : 'stale'
  }
  return (await journal.destroy()) ? replyWith(journal, [{ value: true }]) : 'stale'
}
