import { QueueError } from '../../errors.ts'
import type { Backlog } from '../../forward/types.ts'
import type { Destination } from '../../protocol/fields.ts'
import type { OperationOf } from '../../protocol/operations.ts'
import { unfinishedCount } from '../meta.ts'
import type { Handler } from '../operations/handler.ts'
import type { Transaction } from '../transaction.ts'
import { readOutbound } from './outbound.ts'

// The jobs for each destination are a partition of the queue, with keys and groups of its own. The
// first destination gets partition 0, and with it the jobs that were pushed before any was named.

/** Each has a row for good, and a count in every commit while it has jobs. */
const MAX_DESTINATIONS = 1000

const keyOf = ({ to, owner }: Destination): string => JSON.stringify([to, owner])

/** Each destination that the queue has had, by its partition. */
export async function destinationsOf(tx: Transaction): Promise<Map<number, Destination>> {
  const destinations = new Map<number, Destination>()
  for (const [key, partition] of await tx.table('destinations').scan(Infinity)) {
    const [to, owner] = JSON.parse(key)
    destinations.set(Number(partition), owner === null ? { to } : { to, owner })
  }
  return destinations
}

/** The partition in which to look for a key. `undefined` for a destination that has no jobs yet. */
export async function partitionOfKey(
  tx: Transaction,
  { destination }: { key: string; destination?: Destination },
): Promise<number | undefined> {
  if (!destination) return tx.meta.partition
  const known = await tx.read<number>('destinations', keyOf(destination))
  if (known !== undefined) return known
  if (!(await tx.table('destinations').first())) return 0
  return (await ownerlessOf(tx, destination.to))?.[0]
}

/** The first owner to be named for a remote gets the jobs that were pushed for it with none. */
async function ownerlessOf(
  tx: Transaction,
  to: string,
): Promise<[number, Destination] | undefined> {
  const others = [...(await destinationsOf(tx))].filter(([, each]) => each.to === to)
  return others.some(([, { owner }]) => owner !== undefined) ? undefined : others[0]
}

/** The partition of a destination's jobs, which is made if it has none. */
export async function partitionFor(tx: Transaction, destination: Destination): Promise<number> {
  const table = tx.table('destinations')
  const known = await tx.read<number>('destinations', keyOf(destination))
  if (known !== undefined) return known
  const count = (await table.scan(MAX_DESTINATIONS)).length
  if (count === MAX_DESTINATIONS) {
    throw new QueueError(
      'TOO_LARGE',
      `A queue forwards for at most ${MAX_DESTINATIONS} remotes and owners. Open one for each user.`,
    )
  }
  if (count === 0) {
    // Format 1 recorded a destination only while a batch was on its way there.
    const sealed = (await readOutbound(tx, 0))?.sealed
    table.set(keyOf({ to: sealed?.to ?? destination.to }), '0')
  }
  const ownerless = await ownerlessOf(tx, destination.to)
  if (ownerless) table.delete(keyOf(ownerless[1]))
  const partition = ownerless?.[0] ?? tx.nextSeq()
  table.set(keyOf(destination), String(partition))
  return partition
}

/** The partitions that one forwarder sends, oldest first. */
export async function partitionsSentBy(
  tx: Transaction,
  { to, owner, takeOver }: OperationOf<'backlog' | 'seal'>,
): Promise<number[]> {
  const partitions: number[] = []
  for (const [partition, each] of await destinationsOf(tx)) {
    const isOwn = each.owner === owner || (takeOver && each.owner === undefined)
    if (isOwn && (takeOver || each.to === to)) partitions.push(partition)
  }
  return partitions.sort((a, b) => a - b)
}

export function backlogOf({ meta }: Transaction, partition: number): Backlog {
  if (partition) return meta.backlogs[partition] ?? { pending: 0, failed: 0 }
  const others = addUp(Object.values(meta.backlogs))
  return {
    pending: unfinishedCount(meta) - others.pending,
    failed: meta.counts.failed - others.failed,
  }
}

function addUp(backlogs: Backlog[]): Backlog {
  const sumOf = (field: keyof Backlog): number =>
    backlogs.reduce((sum, each) => sum + each[field], 0)
  return { pending: sumOf('pending'), failed: sumOf('failed') }
}

export const route: Handler<'route'> = async (tx, { destination }) => {
  tx.meta.partition = await partitionFor(tx, destination)
}

export const backlog: Handler<'backlog'> = async (tx, operation) =>
  addUp((await partitionsSentBy(tx, operation)).map((partition) => backlogOf(tx, partition)))
