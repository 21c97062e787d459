import { invalid } from '../../errors.ts'
import { checkCallBytes } from '../../items/payload.ts'
import { addJob, type NewJob, withinCapacity } from '../rules/adding.ts'
import { resolveOptions } from '../rules/push-options.ts'
import type { Transaction } from '../transaction.ts'
import type { Handler } from './handler.ts'

/** Ids made one after another, which a receipt need not list. */
interface IdRange {
  firstSeq: number
  count: number
  suffix: string
}

export const push: Handler<'push'> = (tx, { items, options = {}, each }, call) => {
  if (each && each.length !== items.length) throw invalid('each must hold one entry for each item.')
  checkCallBytes(items, tx.environment.limits.callBytes)
  const specs = (each ?? [options]).map((given) => resolveOptions(given, tx.now, call.timeZone))
  return withinCapacity(tx, async () => {
    const ids: string[] = []
    const seqBefore = tx.meta.seq
    for (const item of items) {
      ids.push(await addJob(tx, item, specs[each ? ids.length : 0] as NewJob))
    }
    // A key may give an older id, and a large item takes a number of its own.
    const isRange =
      tx.meta.seq - seqBefore === ids.length &&
      specs.every(({ policy }) => policy.key === undefined)
    if (isRange)
      call.stub = { firstSeq: seqBefore + 1, count: ids.length, suffix: tx.environment.idSuffix }
    return ids
  })
}

/** Answers a resent `push` from its receipt. */
export async function replayPush(tx: Transaction, ids: string[] | IdRange): Promise<string[]> {
  if (Array.isArray(ids)) return ids
  return Array.from({ length: ids.count }, (_, at) => tx.idFor(ids.firstSeq + at, ids.suffix))
}
