import { invalid, QueueError } from '../../errors.ts'
import { checkCallBytes } from '../../items/payload.ts'
import type { WirePushOptions } from '../../protocol/fields.ts'
import { partitionFor } from '../forwarding/destinations.ts'
import { addJob, type NewJob } from '../rules/adding.ts'
import { withinCapacity } from '../rules/capacity.ts'
import { resolveOptions } from '../rules/push-options.ts'
import type { Transaction } from '../transaction.ts'
import type { Handler } from './handler.ts'

/** What the link from a job to one parent takes, stored and in memory. */
const LINK_BYTES = 512

/** Ids made one after another, which a receipt need not list. */
interface IdRange {
  firstSeq: number
  count: number
  suffix: string
}

export const push: Handler<'push'> = async (tx, operation, call) => {
  const { items, options = {}, each, defaults, destination } = operation
  if (each && each.length !== items.length) throw invalid('each must hold one entry for each item.')
  checkCallBytes(items, tx.environment.limits.callBytes)
  checkLinks(tx, each ?? [options], each ? 1 : items.length)
  const context = { now: tx.now, timeZone: call.timeZone }
  const specs = (each ?? [options]).map((given) => resolveOptions(given, context, defaults))
  const partition = destination ? await partitionFor(tx, destination) : tx.meta.partition
  if (partition) for (const spec of specs) spec.partition = partition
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

/** A call that names many parents for many jobs is small, but what it stores is not. */
function checkLinks(tx: Transaction, options: WirePushOptions[], jobsEach: number): void {
  const links = jobsEach * options.reduce((sum, { after }) => sum + (after?.length ?? 0), 0)
  const limit = Math.floor(tx.environment.limits.callBytes / LINK_BYTES)
  if (links <= limit) return
  throw new QueueError(
    'TOO_LARGE',
    `The jobs of one call may name ${limit} parents in all, and these name ${links}. Split it.`,
  )
}

/** Answers a resent `push` from its receipt. */
export async function replayPush(tx: Transaction, ids: string[] | IdRange): Promise<string[]> {
  if (Array.isArray(ids)) return ids
  return Array.from({ length: ids.count }, (_, at) => tx.idFor(ids.firstSeq + at, ids.suffix))
}
