import { randomId } from '../../random.ts'
import { type JobRecord, type LeaseRecord, NEVER } from '../job-record.ts'
import { timeKey } from '../layout.ts'
import type { Transaction } from '../transaction.ts'

const LINEAGE_CHARS = 12

/** What a queue stores about forwarding one partition's jobs. It outlives `clear`. */
export interface Outbound {
  source: string
  /** Of the last batch that was sealed. */
  number: number
  /** Until it is settled. */
  sealed?: { to: string; token: string; ids: string[] }
}

export type SealedJob = JobRecord & { lease: LeaseRecord }

const keyOf = (partition: number): string => `outbound${partition || ''}`

export function readOutbound(tx: Transaction, partition: number): Promise<Outbound | undefined> {
  return tx.read<Outbound>('outbound', keyOf(partition))
}

export function saveOutbound(tx: Transaction, partition: number, outbound: Outbound): void {
  tx.table('outbound').set(keyOf(partition), JSON.stringify(outbound))
}

/** Whether `source` is the name under which this queue forwards some of its own jobs. */
export async function isOwnSource(tx: Transaction, source: string): Promise<boolean> {
  const rows = await tx.table('outbound').scan(Infinity)
  return rows.some(([, text]) => (JSON.parse(text) as Outbound).source === source)
}

/** The half of a source's name that it shares with the copies restored from its backups. */
export function lineageOf(source: string): string {
  return source.slice(0, LINEAGE_CHARS)
}

export function newSource(tx: Transaction, lineage = randomId(tx.environment.random)): string {
  return lineage + randomId(tx.environment.random)
}

/** The jobs of the sealed batch by position, less any that have been cancelled or cleared. */
export async function sealedJobs(
  tx: Transaction,
  { sealed }: Outbound,
): Promise<Map<number, SealedJob>> {
  const jobs = new Map<number, SealedJob>()
  if (!sealed) return jobs
  const rows = await tx.jobs.scan('reserved', tx.meta.counts.reserved, { from: timeKey(NEVER) })
  const byId = new Map(rows.map((job) => [job.id, job]))
  for (const [at, id] of sealed.ids.entries()) {
    const job = byId.get(id)
    if (job?.lease?.token === sealed.token) jobs.set(at, job as SealedJob)
  }
  return jobs
}

/** The result that a job has in the queue that it left. */
export interface Departure {
  forwardedTo: string
  id: string
  receipt: string
}

export function encodeDeparture({ forwardedTo, id, receipt }: Departure): string {
  return `j${JSON.stringify({ forwardedTo, id, receipt })}`
}

/** A handler's own result may look like one, so it must be whole to count. */
const DEPARTURE =
  /^j\{"forwardedTo":"(?:[^"\\]|\\.)*","id":"[\w-]{1,64}","receipt":"\w{12}:-?\d+"\}$/

export function departureOf(result: string | undefined): Departure | undefined {
  return result && DEPARTURE.test(result) ? JSON.parse(result.slice(1)) : undefined
}
