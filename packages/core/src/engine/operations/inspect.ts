import type { JobRef, JobState } from '../../api/job.ts'
import { invalid, QueueError } from '../../errors.ts'
import type { Results, WireJobs } from '../../protocol/operations.ts'
import { partitionOfKey } from '../forwarding/destinations.ts'
import type { JobRecord } from '../job-record.ts'
import { isEnding } from '../jobs.ts'
import { statsOf } from '../meta.ts'
import { follow } from '../rules/dependencies.ts'
import { holderOf } from '../rules/keys.ts'
import { deferIfBehind } from '../rules/timers.ts'
import { SLICE, type Transaction } from '../transaction.ts'
import type { Handler } from './handler.ts'
import { addToReply, claimWhole } from './replies.ts'

/** The order in which `list` goes through the states: what needs attention first. */
const LIST_ORDER: JobState[] = ['reserved', 'ready', 'blocked', 'delayed', 'failed', 'done']

async function idOf(tx: Transaction, ref: JobRef): Promise<string | undefined> {
  if (typeof ref === 'string') return ref.trim()
  const partition = await partitionOfKey(tx, ref)
  return partition === undefined ? undefined : (await holderOf(tx, partition, ref.key))?.id
}

export async function findJob(tx: Transaction, ref: JobRef): Promise<JobRecord | undefined> {
  const id = await idOf(tx, ref)
  return id === undefined ? undefined : tx.jobs.find(id)
}

export function notFound(ref: JobRef, advice: string): QueueError {
  const name = typeof ref === 'string' ? `the id "${ref}"` : `the key "${ref.key}"`
  return new QueueError('NOT_FOUND', `The queue has no job with ${name}. ${advice}`)
}

export const stats: Handler<'stats'> = (tx) => structuredClone(statsOf(tx.meta))

export const get: Handler<'get'> = async (tx, { job: ref }, call) => {
  const reply: WireJobs = { jobs: [], items: [] }
  const job = await findJob(tx, ref)
  if (job) await addToReply(tx, call, reply, job)
  return reply
}

export const peek: Handler<'peek'> = async (tx, { count }, call) => {
  const reply: WireJobs = { jobs: [], items: [] }
  if (tx.meta.counts.ready === 0) await deferIfBehind(tx)
  for await (const job of tx.jobs.all('ready')) {
    if (!(await addToReply(tx, call, reply, job)) || reply.jobs.length === count) break
  }
  return reply
}

export const list: Handler<'list'> = async (tx, operation, call) => {
  const { group, limit = 100, items = true } = operation
  const states = operation.state ? [operation.state] : LIST_ORDER
  const [firstState, from] = operation.cursor?.split('.') ?? [states[0], '']
  const start = states.indexOf(firstState as JobState)
  if (start < 0 || from === undefined) throw invalid('cursor is not one that this list returned.')

  const reply: Results['list'] = { jobs: [], items: [] }
  let looked = 0
  for (const state of states.slice(start)) {
    for await (const job of tx.jobs.all(state, state === firstState ? from : '')) {
      const isWanted = group === undefined || job.group === group
      const cursor = `${state}.${job.row?.key}`
      if (looked++ === SLICE) return { ...reply, cursor }
      if (!isWanted) continue
      if (reply.jobs.length === limit || !(await addToReply(tx, call, reply, job, items))) {
        return { ...reply, cursor, isFull: true }
      }
    }
  }
  return reply
}

export const outcome: Handler<'outcome'> = async (tx, { job: ref }, call) => {
  const given = await idOf(tx, ref)
  const { id, found } = given === undefined ? { id: '', found: undefined } : await follow(tx, given)
  if (!found || (isEnding(found) && found.ended === 'forgotten')) {
    throw notFound(ref, 'Outcomes are kept for 30 days, up to 16 MiB of them.')
  }
  const { result } = found
  const error = isEnding(found) ? undefined : found.error
  claimWhole(call, [result, error])
  if (isEnding(found)) return { id, state: found.ended === 'done' ? 'done' : 'cancelled', result }
  if (found.state === 'failed') return { id, state: 'failed', error }
  return { id, state: found.state === 'done' ? 'done' : 'unfinished', result }
}
