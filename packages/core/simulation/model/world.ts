import type { JobState } from '../../src/api/job.ts'

/** A push's options, with jobs named by the order in which they were made. */
export interface Options {
  priority?: number
  delay?: number
  eta?: number
  name?: string
  key?: string
  replace?: boolean
  maxDelay?: number
  remember?: number
  group?: string
  inOrder?: boolean
  groupFailure?: 'block' | 'continue'
  after?: number[]
  expires?: number
  maxAttempts?: number
  backoff?: number
  isSlot?: boolean
}

export interface Job extends Omit<Options, 'delay' | 'after'> {
  number: number
  item: string
  status: 'waiting' | 'reserved' | 'done' | 'failed' | 'cancelled' | 'superseded' | 'cleared'
  priority: number
  after: number[]
  createdAt: number
  eta: number
  isDue: boolean
  /** The time that orders it, and what that was before a backoff. */
  rank: number
  firstRank?: number
  /** Its turn in its group, while it is a member. */
  turn?: [rank: number, number: number]
  keepsHead?: boolean
  attempt: number
  failures: number
  leaseEnds?: number
  /** Whether its last failure was a lease that expired. */
  lostItsHolder?: boolean
  successor?: number
  result?: string
  endedAt?: number
  isKept?: boolean
}

export interface Settings {
  keep?: { age?: number; count?: number }
  concurrency?: number
  rateLimit?: { max: number; per: number }
  maxLength?: number
  groupFailure?: 'block' | 'continue'
}

/** A slot every so often: from now on, or for a cron line, this long past a round time in UTC. */
export interface Slots {
  every: number
  past?: number
}

/** A queue as plain data: every job that there ever was, and no index. */
export interface World {
  now: number
  /** The rank of the last job that was sent to the end of its group, which may be after `now`. */
  lastRank: number
  jobs: Job[]
  keys: Map<string, number>
  settings: Settings
  pausedUntil: number
  deliveries: number[]
  schedules: Map<string, Slots & { nextAt: number; item: string; options: Options }>
}

export function newWorld(now: number): World {
  const empty = { jobs: [], keys: new Map(), deliveries: [], schedules: new Map() }
  return { ...empty, now, lastRank: 0, settings: {}, pausedUntil: 0 }
}

export function sortedBy<T>(list: T[], keyOf: (each: T) => number[]): T[] {
  return list.toSorted((a, b) => compare(keyOf(a), keyOf(b)))
}

export function compare(a: number[], b: number[]): number {
  return a.map((each, at) => each - (b[at] as number)).find(Boolean) ?? 0
}

export const isUnfinished = ({ status }: Job): boolean =>
  status === 'waiting' || status === 'reserved'

export function follow(world: World, number: number): Job {
  const job = world.jobs[number] as Job
  return job.status === 'superseded' ? follow(world, job.successor as number) : job
}

export function parentsOf(world: World, job: Job): Job[] {
  return job.after.map((number) => follow(world, number))
}

/** The running job that this one will replace. */
export function predecessorOf(world: World, job: Job): Job | undefined {
  return world.jobs.find((each) => each.status === 'reserved' && each.successor === job.number)
}

export function awaitsParents(world: World, job: Job): boolean {
  return job.status === 'waiting' && parentsOf(world, job).some(isUnfinished)
}

export function hasLostParent(world: World, job: Job): boolean {
  return parentsOf(world, job).some((each) => !isUnfinished(each) && each.status !== 'done')
}

function membersOf(world: World, group: string | undefined): Job[] {
  const members = world.jobs.filter((each) => each.turn && each.group === group)
  return sortedBy(members, (each) => [each.keepsHead ? 0 : 1, ...(each.turn ?? [])])
}

export function membersBehind(world: World, job: Job): Job[] {
  const members = membersOf(world, job.group)
  return job.turn ? members.slice(members.indexOf(job) + 1) : []
}

/** The rank of a job that is pushed with no time. */
export const rankNow = ({ now, lastRank }: World): number => Math.max(now, lastRank)

/** The state that the queue must report, or `undefined` if it no longer holds the job. */
export function stateOf(world: World, job: Job): JobState | undefined {
  const { status } = job
  if (status === 'reserved' || status === 'failed') return status
  if (status !== 'waiting') return job.isKept ? 'done' : undefined
  if (!job.isDue) return 'delayed'
  const [head = job] = membersOf(world, job.group)
  return head !== job || awaitsParents(world, job) || predecessorOf(world, job)
    ? 'blocked'
    : 'ready'
}

/** Whether waiting for `after` would have a job wait for itself. */
export function isCircular(world: World, job: Job, after: number[]): boolean {
  const later = new Set([job])
  for (const each of later) {
    for (const other of world.jobs) {
      const isChild = other.status === 'waiting' && parentsOf(world, other).includes(each)
      const sharesWork =
        predecessorOf(world, each) === other || predecessorOf(world, other) === each
      if (isChild || (sharesWork && stateOf(world, other))) later.add(other)
    }
  }
  return after.some((number) => later.has(follow(world, number)))
}

export function leaveGroup(job: Job): void {
  job.turn = undefined
  job.keepsHead = false
}

export function joinGroup(job: Job): void {
  if (job.group !== undefined) job.turn ??= [job.firstRank ?? job.rank, job.number]
}

export function setRank(job: Job, rank: number): void {
  if (rank === job.rank) return
  if (!job.keepsHead) job.turn = undefined
  job.rank = rank
  job.firstRank = undefined
}

export function setEta(world: World, job: Job, eta: number): void {
  job.eta = eta
  job.isDue = eta <= world.now
}

export function blocksGroup(world: World, job: Job): boolean {
  return !job.isSlot && (job.groupFailure ?? world.settings.groupFailure) !== 'continue'
}

export function end(world: World, job: Job, status: Job['status']): void {
  job.status = status
  job.endedAt = world.now
  job.lostItsHolder = false
  if (status === 'failed' && blocksGroup(world, job)) joinGroup(job)
  else leaveGroup(job)
}

/** Draws the consequences of a change, until there are no more. */
export function settle(world: World): void {
  const waiting = world.jobs.filter((job) => job.status === 'waiting')
  const orphan = waiting.find((job) => hasLostParent(world, job))
  const early = waiting.find((job) => job.rank < leastRank(world, job))
  if (orphan) end(world, orphan, 'failed')
  else if (early) setRank(early, leastRank(world, early))
  if (orphan || early) return void settle(world)

  for (const job of waiting) {
    const isOwnTurn = !job.keepsHead && job.turn?.[1] === job.number
    if (!isOwnTurn && awaitsParents(world, job)) leaveGroup(job)
    if (job.isDue || job.inOrder) joinGroup(job)
  }
  const { keep = { count: 0 } } = world.settings
  const kept = world.jobs.filter((job) => job.isKept)
  sortedBy(kept, (job) => [-(job.endedAt as number), -job.number]).forEach((job, newer) => {
    const ageMs = world.now - (job.endedAt as number)
    job.isKept = newer < (keep.count ?? Infinity) && ageMs < (keep.age ?? Infinity)
  })
}

/** A job is never ranked ahead of a parent that its group could still hold up. */
function leastRank(world: World, job: Job): number {
  const parents = parentsOf(world, job).filter(
    (each) => isUnfinished(each) && !(each.attempt && (!each.group || each.keepsHead)),
  )
  return Math.max(...parents.map((each) => each.rank + (each.number > job.number ? 1 : 0)))
}
