import { toBytes, toText } from '../items/payload.ts'
import type { Outcome } from '../protocol/messages.ts'
import type { OperationName } from '../protocol/operations.ts'
import type { Call } from './call.ts'
import { blobIdOf, loadWholeItem, storeItem } from './item-storage.ts'
import { seqKey, textKey, timeKey } from './layout.ts'
import type { Transaction } from './transaction.ts'

/** Well past the two minutes for which a caller resends. */
const RECEIPT_LIFE_MS = 10 * 60_000

/** What receipts may spend in their lifetime on operations that changed nothing. */
const IDLE_BUDGET_CHARS = 2 ** 19
/** A receipt's key and fields. */
export const RECEIPT_CHARS = 128

/** More popped text than this would soon fill the journal, and so is kept apart. */
const BUNDLE_CHARS = 48 * 1024

/** The items of a `pop`, as its jobs held them: the earlier ones in bundles, a line each. */
export type PoppedItems = (string | [bundle: string])[]

/** What one operation answered, or its stub. `null` for one that only reads, and can run again. */
export type ReceiptEntry = [op: OperationName, outcome: Outcome] | null

/** A session's last batch. It commits with that batch's effects, and the next one replaces it. */
export interface Receipt {
  number: number
  digest?: string
  entries: ReceiptEntry[]
  held: string[]
  /** How much of it is about operations that changed nothing. */
  idleChars?: number
}

export async function readReceipt(
  tx: Transaction,
  call: Call,
  isResent = false,
): Promise<Receipt | undefined> {
  // A resent batch is minutes old at most. If its receipt has expired, the clock has leapt.
  // So may it have under a first copy that is late, which is why doubt counts here too.
  const asOf = isResent ? 0 : tx.map.reclaimTime
  const text = await tx.table('receipts').get(textKey(call.session), asOf)
  return text === undefined ? undefined : JSON.parse(text)
}

export function saveReceipt(tx: Transaction, call: Call, receipt: Receipt): void {
  tx.table('receipts').set(textKey(call.session), JSON.stringify(receipt), tx.now + RECEIPT_LIFE_MS)
}

/** What is left of the budget for operations that changed nothing. */
export function idleRoom({ meta, now }: Transaction): number {
  const { since, chars } = meta.idleReceipts
  return IDLE_BUDGET_CHARS - (Math.abs(now - since) < RECEIPT_LIFE_MS ? chars : 0)
}

/**
 * Empty pops and refused pushes add no job, so no other limit keeps their receipts from filling
 * storage. False if there is no room. A call that `isInDoubt` needs one most, and has a reserve.
 */
export function spendOnIdleReceipt(tx: Transaction, chars: number, isInDoubt: boolean): boolean {
  if (chars === 0) return true
  const room = idleRoom(tx)
  if (room + (isInDoubt ? IDLE_BUDGET_CHARS : 0) <= 0) return false
  const since = room === IDLE_BUDGET_CHARS ? tx.now : tx.meta.idleReceipts.since
  tx.meta.idleReceipts = { since, chars: IDLE_BUDGET_CHARS - room + chars }
  return true
}

/** Keeps a popped large item, or a bundle, until its caller is known to have it. */
export function holdForReceipt(tx: Transaction, call: Call, item: string): void {
  const blobId = blobIdOf(item)
  if (blobId === undefined) return
  const key = timeKey(tx.now + RECEIPT_LIFE_MS) + seqKey(blobId)
  tx.table('held').set(key, String(blobId))
  call.held.push(key)
  tx.map.onRollback(() => call.held.pop())
}

export function packPopped(tx: Transaction, call: Call, items: readonly string[]): PoppedItems {
  const bundles: PoppedItems = []
  let start = 0
  let chars = 0
  for (const [at, item] of items.entries()) {
    chars += item.length + 1
    if (chars < BUNDLE_CHARS) continue
    const bundle = storeItem(tx, toBytes(items.slice(start, at + 1).join('\n')))
    holdForReceipt(tx, call, bundle)
    bundles.push([bundle])
    start = at + 1
    chars = 0
  }
  return [...bundles, ...items.slice(start)]
}

export async function unpackPopped(tx: Transaction, popped: PoppedItems): Promise<string[]> {
  const items: string[] = []
  for (const each of popped) {
    if (typeof each === 'string') items.push(each)
    else items.push(...toText(await loadWholeItem(tx, each[0])).split('\n'))
  }
  return items
}

/** Frees what a receipt held, now that its caller has moved on. */
export async function confirmReceipt(tx: Transaction, receipt: Receipt): Promise<void> {
  for (const key of receipt.held) {
    const blobId = await tx.read<number>('held', key)
    if (blobId === undefined) continue
    tx.table('held').delete(key)
    tx.map.blobs.delete(blobId)
  }
}
