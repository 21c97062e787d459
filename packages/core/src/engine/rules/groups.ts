import { keyAfter } from '../../storage/run.ts'
import type { JobRecord } from '../job-record.ts'
import { scopedKey, seqKey, timeKey } from '../layout.ts'
import type { Transaction } from '../transaction.ts'

// A job joins its group when it falls due, or with `inOrder` when it is pushed.
// Only the head may run; the other members are blocked.

interface Group {
  head: string
  headPlace: string
  /** No member's place is lower. It spares each scan the deleted rows of earlier members. */
  from?: string
}

function placeOf(job: JobRecord): string {
  return timeKey(job.firstRank ?? job.rank) + seqKey(job.seq) + job.id
}

/** Whether a job stands further forward in its group than its own rank would put it. */
export function hasBorrowedPlace(job: JobRecord): boolean {
  return job.place !== undefined && (job.keepsHead === true || job.place !== placeOf(job))
}

/** The key of a job's group, with which the keys of its members begin. */
export function groupKey({ partition, group }: JobRecord): string {
  return scopedKey(partition, group as string)
}

function readGroup(tx: Transaction, prefix: string): Promise<Group | undefined> {
  return tx.read<Group>('groups', prefix)
}

function saveGroup(tx: Transaction, prefix: string, group: Group): void {
  tx.table('groups').set(prefix, JSON.stringify(group))
}

/** Returns the group's new `from`. */
function addMember(tx: Transaction, prefix: string, group: Group, job: JobRecord): string {
  const place = job.place as string
  tx.table('members').set(prefix + place, job.id)
  return group.from !== undefined && group.from < place ? group.from : place
}

/** The ids of a group's members in order, from its head. */
export async function* membersOf(tx: Transaction, prefix: string): AsyncGenerator<string, void> {
  const group = await readGroup(tx, prefix)
  if (group) yield group.head
  for (let from = group?.from && prefix + group.from, chunk = 2; from; chunk *= 2) {
    const rows = await tx.table('members').scan(chunk, from, `${prefix}~`)
    for (const [, id] of rows) yield id
    const last = rows[chunk - 1]
    from = last && keyAfter(last[0])
  }
}

/** The ids of up to `limit` jobs that stand behind this one in its group. */
export async function membersBehind(
  tx: Transaction,
  job: JobRecord,
  limit: number,
): Promise<string[]> {
  const prefix = groupKey(job)
  const group = job.place ? await readGroup(tx, prefix) : undefined
  if (!group?.from) return []
  const from = group.head === job.id ? group.from : keyAfter(job.place as string)
  const rows = await tx.table('members').scan(limit, prefix + from, `${prefix}~`)
  return rows.map(([, id]) => id)
}

export async function headsGroup(tx: Transaction, job: JobRecord): Promise<boolean> {
  return job.place !== undefined && (await readGroup(tx, groupKey(job)))?.head === job.id
}

/** Joins the job's group, unless it has already, and says whether the job heads it. */
export async function joinGroup(tx: Transaction, job: JobRecord): Promise<boolean> {
  const group = await readGroup(tx, groupKey(job))
  if (job.place) return group?.head === job.id
  job.place = placeOf(job)
  return enter(tx, job, group)
}

/** Gives a job the place that it had, in a group whose rows are being made again. */
export async function rejoinGroup(tx: Transaction, job: JobRecord): Promise<void> {
  await enter(tx, job, await readGroup(tx, groupKey(job)))
}

async function enter(tx: Transaction, job: JobRecord, group: Group | undefined): Promise<boolean> {
  const prefix = groupKey(job)
  const asHead = { head: job.id, headPlace: job.place as string }
  if (!group) {
    saveGroup(tx, prefix, asHead)
    return true
  }
  const goesFirst = job.keepsHead || asHead.headPlace < group.headPlace
  const head = goesFirst ? await tx.jobs.load(group.head) : undefined
  if (head && !head.keepsHead) {
    saveGroup(tx, prefix, { ...asHead, from: addMember(tx, prefix, group, head) })
    if (head.state === 'ready') tx.jobs.save(head, 'blocked')
    return true
  }
  const from = addMember(tx, prefix, group, job)
  if (from !== group.from) saveGroup(tx, prefix, { ...group, from })
  return false
}

/** Takes a job out of its group, if it is in one, and lets the next member run. */
export async function leaveGroup(tx: Transaction, job: JobRecord): Promise<void> {
  const { place } = job
  if (place === undefined) return
  job.place = undefined
  job.keepsHead = undefined
  const prefix = groupKey(job)
  const members = tx.table('members')
  const group = await readGroup(tx, prefix)
  if (group?.head !== job.id) return members.delete(prefix + place)

  const [row] = group.from ? await members.scan(1, prefix + group.from, `${prefix}~`) : []
  if (!row) return tx.table('groups').delete(prefix)
  const [key, id] = row
  const headPlace = key.slice(prefix.length)
  members.delete(key)
  saveGroup(tx, prefix, { head: id, headPlace, from: headPlace })
  const next = await tx.jobs.load(id)
  if (next.state === 'blocked' && !next.awaitsParents && !next.behind) tx.jobs.save(next, 'ready')
}

/** Whether `heir` gets the place of `old` in their group, once it supersedes it. */
export function inheritsPlace({ group, place, state }: JobRecord, heir: JobRecord): boolean {
  // It goes by its own push, unless it mends a failure that has stopped the group.
  if (heir.inOrder && state !== 'failed') return false
  // An heir with parents of its own could end up ahead of one of them.
  if (place === undefined || heir.group !== group || heir.awaitsParents) return false
  // A failed job has a place only if it is meant to block its group.
  return heir.place === undefined ? heir.state !== 'failed' : heir.place >= place
}

/** Gives `heir` the place of `old` in their group, so that nothing behind overtakes the work. */
export async function inheritPlace(
  tx: Transaction,
  old: JobRecord,
  heir: JobRecord,
): Promise<void> {
  if (!inheritsPlace(old, heir)) return
  const { place } = old
  const prefix = groupKey(old)
  await leaveGroup(tx, heir)
  const group = (await readGroup(tx, prefix)) as Group
  heir.place = place
  heir.rank = Math.min(heir.rank, old.firstRank ?? old.rank)
  old.place = undefined
  if (group.head !== old.id) return void addMember(tx, prefix, group, heir)
  heir.keepsHead = old.keepsHead
  saveGroup(tx, prefix, { ...group, head: heir.id })
}
