import { hasCode, invalid, QueueError } from '../../errors.ts'
import { checkCallBytes } from '../../items/payload.ts'
import { FORWARDING_MEMORY_MS } from '../../limits.ts'
import type { Verdict } from '../../protocol/forwarding.ts'
import type { Payload } from '../../protocol/messages.ts'
import type { OperationOf } from '../../protocol/operations.ts'
import { randomId } from '../../random.ts'
import type { Handler } from '../operations/handler.ts'
import { RECEIPT_CHARS, spendOnIdleReceipt } from '../receipts.ts'
import { withinCapacity } from '../rules/capacity.ts'
import type { Transaction } from '../transaction.ts'
import { Arrivals } from './arrivals.ts'
import { isOwnSource, lineageOf } from './outbound.ts'
import { Stragglers } from './stragglers.ts'

/** With these the verdict stays small. The rest of the batch comes again in the next. */
const MAX_REFUSALS = 16
const MAX_REASON_CHARS = 500
/** Longer than a copy of a batch can be on its way. */
const IDLE_SOURCE_LIFE_MS = 10 * 60_000

/** All that a queue remembers of one source. */
interface Source {
  number: number
  token: string
  verdict: Verdict
  /** The rank of its last job that was due. */
  rank: number
  /** None of its jobs has been taken yet, so forgetting it can double none. */
  isIdle?: boolean
}

type Batch = OperationOf<'accept'>
type Judged = Pick<Source, 'rank'> & Omit<Verdict, 'receipt'>

/** Adds the jobs of a forwarded batch, and gives the same verdict however often it comes again. */
export const accept: Handler<'accept'> = async (tx, batch) => {
  await checkBatch(tx, batch)
  const { source, number, token } = batch
  let known = await tx.read<Source>('sources', source)
  if (known?.token !== token) {
    if (known && number <= known.number) return null
    const { rank, ...judged } = await judge(tx, batch, known?.rank ?? -1e14)
    const isIdle = ((!known || known.isIdle) && judged.taken === '') || undefined
    known = { number, token, rank, isIdle, verdict: { ...judged, receipt: await issueReceipt(tx) } }
  }
  const text = JSON.stringify(known)
  // No other limit keeps batches that add no job from filling storage.
  if (known.isIdle && !spendOnIdleReceipt(tx, RECEIPT_CHARS + text.length, false)) {
    throw new QueueError('UNAVAILABLE', 'Too many calls have changed nothing. Try again later.')
  }
  const lifeMs = known.isIdle ? IDLE_SOURCE_LIFE_MS : FORWARDING_MEMORY_MS
  tx.table('sources').set(source, text, tx.now + lifeMs)
  return known.verdict
}

async function checkBatch(tx: Transaction, { source, jobs, items }: Batch): Promise<void> {
  if (jobs.length !== items.length) throw invalid('items must hold one entry for each job.')
  checkCallBytes(items, tx.environment.limits.callBytes)
  if (await isOwnSource(tx, source)) throw invalid('A queue cannot forward to itself.')
}

/** Says that this queue, as it has been since it was last cleared, took a batch now. */
async function issueReceipt(tx: Transaction): Promise<string> {
  let epoch = await tx.table('epoch').get('epoch')
  if (!epoch) {
    epoch = randomId(tx.environment.random)
    tx.table('epoch').set('epoch', epoch)
  }
  return `${epoch}:${tx.now}`
}

function isRefusal(error: unknown): error is QueueError {
  return hasCode(error, 'INVALID_ARGUMENT', 'TOO_LARGE', 'NOT_FOUND')
}

/** Nearly every batch goes in whole, which is much faster than a savepoint for each job. */
async function judge(tx: Transaction, batch: Batch, rank: number): Promise<Judged> {
  try {
    return await tx.atomically(() => withinCapacity(tx, () => addEach(tx, batch, rank, false)))
  } catch (error) {
    if (!isRefusal(error) && !hasCode(error, 'QUEUE_FULL')) throw error
    return addEach(tx, batch, rank, true)
  }
}

async function addEach(
  tx: Transaction,
  { source, sentAt, jobs, items }: Batch,
  rank: number,
  oneByOne: boolean,
): Promise<Judged> {
  const judged: Judged = { rank, taken: '', aliases: [], refusals: [], isFull: false }
  const arrivals = new Arrivals(tx, lineageOf(source), rank, sentAt)
  const stragglers = new Stragglers()
  for (const [index, job] of jobs.entries()) {
    if (judged.isFull || judged.refusals.length === MAX_REFUSALS) break
    if (job.at < judged.taken.length) throw invalid('The jobs of a batch must be in order.')
    const add = (): Promise<string> => arrivals.add(job, items[index] as Payload)
    try {
      if (!stragglers.holdBack(job.policy.group, job.parents)) {
        const id = await (oneByOne ? tx.atomically(() => withinCapacity(tx, add)) : add())
        if (id !== job.id) judged.aliases.push([job.at, id])
        judged.taken = `${judged.taken.padEnd(job.at)}+`
        judged.rank = arrivals.lastRank
        continue
      }
    } catch (error) {
      judged.isFull = hasCode(error, 'QUEUE_FULL') && judged.taken !== ''
      if (oneByOne && isRefusal(error)) {
        const message = error.message.slice(0, MAX_REASON_CHARS)
        judged.refusals.push([job.at, { name: error.code, message }])
      } else if (!oneByOne || !judged.isFull) throw error
    }
    stragglers.add(job.id, job.policy.group)
  }
  return judged
}
