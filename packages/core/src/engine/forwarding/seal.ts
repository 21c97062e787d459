import type { JobError } from '../../api/job.ts'
import type { Payload } from '../../protocol/messages.ts'
import type { OperationOf } from '../../protocol/operations.ts'
import { randomId } from '../../random.ts'
import { DamageError } from '../../storage/record.ts'
import { DAMAGED_ITEM, itemBytes, loadItem } from '../item-storage.ts'
import { type JobRecord, NEVER } from '../job-record.ts'
import { unfinishedCount } from '../meta.ts'
import type { Handler } from '../operations/handler.ts'
import { describedBytes } from '../operations/replies.ts'
import { fail } from '../rules/endings.ts'
import { deferIfBehind } from '../rules/timers.ts'
import type { Transaction } from '../transaction.ts'
import { copyOf } from './copy.ts'
import { backlogOf, partitionFor, partitionsSentBy } from './destinations.ts'
import {
  newSource,
  type Outbound,
  readOutbound,
  type SealedJob,
  saveOutbound,
  sealedJobs,
} from './outbound.ts'
import { Picker } from './picking.ts'

type Request = OperationOf<'seal'>

/** Answers with the batch that awaits the remote's verdict, and seals one if there is none. */
export const seal: Handler<'seal'> = async (tx, request, call) => {
  // Asking again gives the same batch, so the receipt need not hold it.
  call.stub = null
  if (tx.meta.paused) return { paused: true }
  await partitionFor(tx, request)
  const load = itemLoader(tx, request)
  for (const partition of await partitionsSentBy(tx, request)) {
    if (backlogOf(tx, partition).pending === 0) continue
    const outbound = (await readOutbound(tx, partition)) ?? { source: newSource(tx), number: 0 }
    let jobs = await sealedJobs(tx, outbound)
    if (jobs.size === 0) jobs = await sealNext(tx, partition, outbound, request, load)
    const { source, number, sealed } = outbound
    if (!sealed || jobs.size === 0) continue
    const { bytes, ...copy } = await copyOf(tx, jobs, request, load)
    call.claim(bytes, true)
    return { source, number, token: sealed.token, ...(partition && { partition }), ...copy }
  }
  return { paused: false }
}

/** A job's payload, or why it cannot be sent. */
export type ItemLoader = (job: JobRecord) => Promise<{ payload: Payload } | { error: JobError }>

function itemLoader(tx: Transaction, request: Request): ItemLoader {
  const loaded = new Map<string, Payload | DamageError>()
  return async ({ id, item }) => {
    const bytes = itemBytes(item)
    if (bytes > request.itemBytes) {
      const message =
        `Its item is ${bytes} bytes, more than can be sent to "${request.to}". ` +
        'Retry it with a smaller item, or cancel it.'
      return { error: { name: 'TOO_LARGE', message } }
    }
    const payload = loaded.get(id) ?? (await loadItem(tx, item))
    loaded.set(id, payload)
    return payload instanceof DamageError ? { error: DAMAGED_ITEM } : { payload }
  }
}

async function sealNext(
  tx: Transaction,
  partition: number,
  outbound: Outbound,
  request: Request,
  load: ItemLoader,
): Promise<Map<number, SealedJob>> {
  const jobs = await pickBatch(tx, partition, request, load)
  if (jobs.length === 0) return new Map()
  const token = randomId(tx.environment.random)
  // Another partition's jobs may lie between these.
  if (backlogOf(tx, partition).pending === unfinishedCount(tx.meta)) {
    tx.jobs.liftHead(jobs.filter((job) => job.state === 'ready'))
  }
  for (const job of jobs) {
    const sealed = { isDelayed: job.state === 'delayed' || undefined, expires: job.expires }
    job.lease = { token, ends: NEVER, lengthMs: 0, sealed }
    // From here on the remote may have it: it cannot expire, and a push cannot replace its item.
    job.attempt = (job.attempt ?? 0) + 1
    job.expires = undefined
    tx.jobs.save(job, 'reserved')
    tx.emit('reserved', job.id)
  }
  outbound.number++
  outbound.sealed = { to: request.to, token, ids: jobs.map((job) => job.id) }
  saveOutbound(tx, partition, outbound)
  return new Map((jobs as SealedJob[]).entries())
}

/** Also fails each job that it comes to which can never be sent. */
async function pickBatch(
  tx: Transaction,
  partition: number,
  request: Request,
  load: ItemLoader,
): Promise<JobRecord[]> {
  for (;;) {
    const picker = new Picker(tx, partition)
    const jobs: JobRecord[] = []
    const unfit: [id: string, error: JobError][] = []
    let bytes = 0
    for await (const job of picker.candidates(request.count)) {
      const jobBytes = await describedBytes(tx, job, true)
      if (jobs.length > 0 && bytes + jobBytes > request.batchBytes) break
      const item = await load(job)
      if ('error' in item) {
        unfit.push([job.id, item.error])
        continue
      }
      bytes += jobBytes
      jobs.push(job)
      await picker.pick(job)
    }
    if (unfit.length + jobs.length === 0) await deferIfBehind(tx)
    if (unfit.length === 0) return jobs
    // A failure changes what may follow, so the picking starts again.
    for (const [id, error] of unfit) await fail(tx, await tx.jobs.load(id), error)
  }
}
