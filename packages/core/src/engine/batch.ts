import { invalid, QueueError, toWireError } from '../errors.ts'
import type { WireSettings } from '../protocol/fields.ts'
import type { Batch, Outcome } from '../protocol/messages.ts'
import { OPERATIONS, type Operation, type OperationName } from '../protocol/operations.ts'
import { checkOperation, operationName } from '../protocol/validate.ts'
import type { DamageError } from '../storage/record.ts'
import { Call, Deferred } from './call.ts'
import type { Handler } from './operations/handler.ts'
import { HANDLERS, REPLAYS } from './operations/index.ts'
import { applyOpeningSettings, checkShards } from './operations/settings.ts'
import {
  confirmReceipt,
  idleRoom,
  RECEIPT_CHARS,
  type ReceiptEntry,
  readReceipt,
  saveReceipt,
  spendOnIdleReceipt,
} from './receipts.ts'
import { isPageDamage } from './repair/damage.ts'
import type { Transaction } from './transaction.ts'

/** What stands in the way of some operations in this commit. */
export interface Obstacles {
  /** Storage is full: nothing may be added. */
  full?: unknown
  /** The timers could not run: only a whole `clear` may go on. */
  fault?: unknown
  /** The pages that have turned out to be damaged. */
  damage?: DamageError[]
}

/** Runs a batch's operations in order, each to fail alone, and none a second time. */
export async function runBatch(
  tx: Transaction,
  batch: Batch,
  obstacles: Obstacles,
): Promise<Outcome[]> {
  if (batch.shards) checkShards(tx, batch.shards)
  const call = new Call(batch, tx.environment.limits.callBytes)
  const number = batch.number as number
  const receipt = call.keepsReceipt ? await readReceipt(tx, call, batch.resent) : undefined
  if (receipt && receipt.number > number) throw invalid('This batch was overtaken by a later one.')
  const earlier = receipt && receipt.number === number ? receipt.entries : undefined
  if (earlier && receipt?.digest !== batch.digest) {
    throw invalid('This Idempotency-Key was used for a different request. Use a new key.')
  }
  if (earlier) call.held.push(...(receipt?.held ?? []))
  else if (batch.settings) await applyOpeningSettings(tx, batch.settings as WireSettings)

  const changesBefore = tx.map.changes.length
  const outcomes: Outcome[] = []
  const entries: ReceiptEntry[] = []
  // What the receipt spends on operations that changed nothing, which cost their caller nothing.
  let idleChars = 0
  const isThrifty = call.keepsReceipt && idleRoom(tx) <= 0
  for (const operation of earlier ? batch.operations.slice(0, earlier.length) : batch.operations) {
    const isFull = tx.isFull || call.isSpent || (isThrifty && idleChars > 0)
    if (isFull && outcomes.length > 0 && !earlier) break
    const entry = earlier?.[outcomes.length]
    const changes = tx.map.changes.length
    const replayed = entry && (await replay(tx, call, operation, entry))
    const outcome = replayed || (await run(tx, call, operation, obstacles, Boolean(earlier)))
    if (!outcome) break
    outcomes.push(outcome)
    entries.push(replayed ? entry : entryFor(operation, outcome, call))
    const isIdle = call.keepsReceipt && entries.at(-1) && tx.map.changes.length === changes
    if (isIdle && !earlier) idleChars += JSON.stringify(entries.at(-1)).length
  }
  if (outcomes.length === 0 && batch.operations.length > 0) throw new Deferred()

  // Even an operation that found nothing to do must not be done by a late copy of this batch.
  const mustNotRepeat = (entry: ReceiptEntry): boolean =>
    entry !== null && !earlier && !mayRunAgain(batch, entry)
  // Nor may a late copy go further than this one, since the caller sends the rest again.
  const isCutShort = !earlier && outcomes.length < batch.operations.length
  const hasChanged = tx.map.changes.length > changesBefore
  const isWorthKeeping = hasChanged || isCutShort || entries.some(mustNotRepeat)
  // Only what it adds to the session's last receipt counts.
  const idleCost =
    idleChars + (receipt ? -(receipt.idleChars ?? 0) : hasChanged ? 0 : RECEIPT_CHARS)
  if (call.keepsReceipt && isWorthKeeping && getsReceipt(tx, batch, idleCost, hasChanged)) {
    if (receipt && !earlier) await confirmReceipt(tx, receipt)
    saveReceipt(tx, call, {
      number,
      digest: batch.digest,
      entries,
      held: call.held,
      idleChars: idleChars || undefined,
    })
  }
  tx.replyBytes += call.spentBytes
  return outcomes
}

/** Charges a receipt's idle part to the budget. A batch that changed something always gets one. */
function getsReceipt(
  tx: Transaction,
  batch: Batch,
  idleCost: number,
  hasChanged: boolean,
): boolean {
  const isInDoubt = batch.resent || batch.digest !== undefined
  if (spendOnIdleReceipt(tx, Math.max(0, idleCost), isInDoubt) || hasChanged) return true
  if (!isInDoubt) return false
  throw new QueueError('UNAVAILABLE', 'Too many calls to this queue have done nothing. Try again.')
}

/** Whether an operation that changed nothing can do without a receipt. */
function mayRunAgain(batch: Batch, [name, outcome]: NonNullable<ReceiptEntry>): boolean {
  if (batch.digest) return outcome.error !== undefined || name === 'pop' || name === 'reserve'
  // An idle consumer's look: a stray lease expires, and nothing is lost.
  return name === 'reserve' && !batch.resent
}

/** `undefined` if the operation has to wait for the next batch. */
async function run(
  tx: Transaction,
  call: Call,
  operation: Operation,
  obstacles: Obstacles,
  mustAnswer: boolean,
): Promise<Outcome | undefined> {
  call.stub = undefined
  try {
    checkOperation(operation)
    const grows = OPERATIONS[operation.op].effect === 'grows'
    if (grows && obstacles.full) throw obstacles.full
    if (obstacles.fault && (operation.op !== 'clear' || operation.state)) throw obstacles.fault
    const handler = HANDLERS[operation.op] as Handler<OperationName>
    const value = await tx.atomically(() => handler(tx, operation as never, call))
    tx.grows ||= grows
    return { value }
  } catch (error) {
    if (isPageDamage(error)) throw error
    if (!(error instanceof Deferred)) return { error: toWireError(error) }
    // Deferring would have the caller send again the later operations, which have already run.
    if (!mustAnswer) return undefined
    return {
      error: toWireError(new QueueError('UNAVAILABLE', 'It cannot be answered now. Ask again.')),
    }
  }
}

function entryFor(operation: Operation, outcome: Outcome, call: Call): ReceiptEntry {
  const name = operationName(operation)
  if (!name || OPERATIONS[name].effect === 'reads') return null
  return [name, outcome.error || call.stub === undefined ? outcome : { value: call.stub }]
}

async function replay(
  tx: Transaction,
  call: Call,
  operation: Operation,
  [name, outcome]: NonNullable<ReceiptEntry>,
): Promise<Outcome | undefined> {
  if (operationName(operation) !== name) throw invalid('This batch number was used for another.')
  const rebuild = REPLAYS[name]
  if (!rebuild || outcome.error) return outcome
  const value = await rebuild(tx, outcome.value as never, call)
  return value === undefined ? undefined : { value }
}
