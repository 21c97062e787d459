import { QueueError } from '../../src/errors.ts'
import { DEFAULT_MAX_ATTEMPTS } from '../../src/limits.ts'
import {
  awaitsParents,
  blocksGroup,
  compare,
  end,
  follow,
  hasLostParent,
  isCircular,
  isUnfinished,
  type Job,
  leaveGroup,
  membersBehind,
  type Options,
  predecessorOf,
  rankNow,
  type Settings,
  type Slots,
  setEta,
  setRank,
  settle,
  sortedBy,
  stateOf,
  type World,
} from './world.ts'

// What each call does to the model. One that throws may leave it half changed: work on a copy.

/** What a replacement takes from the job that it replaces, unless its push says otherwise. */
const KEPT_OPTIONS = [
  'priority',
  'name',
  'maxDelay',
  'remember',
  'group',
  'inOrder',
  'groupFailure',
  'maxAttempts',
  'backoff',
] as const

function refuse(code: QueueError['code']): never {
  throw new QueueError(code, 'The model refuses it.')
}

const lengthOf = (world: World): number => world.jobs.filter(isUnfinished).length

export function push(world: World, items: string[], options: Options): Job[] {
  const most = Math.max(lengthOf(world), world.settings.maxLength ?? Infinity)
  const jobs = items.map((item) => add(world, item, options))
  return lengthOf(world) > most ? refuse('QUEUE_FULL') : jobs
}

function add(world: World, item: string, options: Options): Job {
  const { delay = 0, eta = world.now + delay, expires, after: given, ...rest } = options
  const isTimed = Boolean(delay || options.eta)
  const old = world.jobs[world.keys.get(options.key ?? '') ?? -1]
  const isCurrent = old && isUnfinished(old) && old.successor === undefined
  const isRemembered =
    old?.status === 'done' && world.now < (old.endedAt ?? 0) + (old.remember ?? 0)
  if (old && !options.replace && (isCurrent || isRemembered)) return old

  const holder = old && (isUnfinished(old) || old.status === 'failed') ? old : undefined
  const kept = options.replace ? holder : undefined
  const policy: Options = {
    ...(kept && Object.fromEntries(KEPT_OPTIONS.map((name) => [name, kept[name]]))),
    ...rest,
  }
  const after = given ?? kept?.after
  const keptExpiry = (kept?.expires ?? 0) > world.now ? kept?.expires : undefined
  const expiresAt = expires ? (options.isSlot ? eta : world.now) + expires : keptExpiry
  if (isTimed && (expiresAt ?? Infinity) <= eta) refuse('INVALID_ARGUMENT')
  if (policy.inOrder && policy.group === undefined) refuse('INVALID_ARGUMENT')
  const replaced = isCurrent && isCountedOn(world, old, policy) ? undefined : holder
  if (holder && !replaced) Object.assign(holder, { key: undefined, replace: undefined })
  if (replaced && after && isCircular(world, replaced, after)) refuse('INVALID_ARGUMENT')

  const isInPlace = isCurrent && replaced?.attempt === 0
  const job = isInPlace ? replaced : newJob(world)
  if (policy.group !== job.group) leaveGroup(job)
  Object.assign(job, policy, { item, expires: expiresAt })
  if (after) job.after = after.map((each) => follow(world, each).number)
  if (isInPlace) putOff(world, job, eta, isTimed)
  else {
    setEta(world, job, eta)
    if (isTimed && !job.inOrder) job.rank = delay ? Math.max(eta, job.rank) : eta
  }
  if (job.key !== undefined) world.keys.set(job.key, job.number)
  settle(world)

  if (replaced && replaced !== job) {
    const running = predecessorOf(world, replaced)
    if (running) running.successor = job.number
    replaced.successor = job.number
    if (replaced.status !== 'reserved') supersede(world, replaced)
  }
  return job
}

function newJob(world: World): Job {
  const job: Job = {
    number: world.jobs.length,
    item: '',
    status: 'waiting',
    priority: 100,
    createdAt: world.now,
    eta: world.now,
    isDue: true,
    rank: rankNow(world),
    after: [],
    attempt: 0,
    failures: 0,
  }
  world.jobs.push(job)
  return job
}

/** An `inOrder` job runs as it is once a job that cannot be replaced stands behind it. */
function isCountedOn(world: World, job: Job, { inOrder, group }: Options): boolean {
  if (!inOrder || group !== job.group) return false
  return membersBehind(world, job).some((each) => !each.replace)
}

/** Gives a job that was replaced in place its new time and rank. */
function putOff(world: World, job: Job, eta: number, isTimed: boolean): void {
  const latest = Math.max(job.createdAt + (job.maxDelay ?? Infinity), job.eta)
  setEta(world, job, Math.min(eta, latest))
  if (!job.inOrder) setRank(job, isTimed ? job.eta : Math.min(job.rank, rankNow(world)))
  else if (!job.turn || membersBehind(world, job).length > 0) {
    world.lastRank = rankNow(world) + 1
    setRank(job, world.lastRank)
  }
}

function supersede(world: World, old: Job): void {
  const heir = world.jobs[old.successor as number] as Job
  if (!stateOf(world, heir)) return void cancel(world, old)
  const goesByItsPush = heir.inOrder && old.status !== 'failed'
  const mayInherit = heir.group === old.group && !awaitsParents(world, heir) && !goesByItsPush
  const isBehind = heir.turn ? compare(heir.turn, old.turn ?? []) > 0 : heir.status !== 'failed'
  if (old.turn && mayInherit && isBehind) {
    heir.turn = old.turn
    heir.keepsHead = old.keepsHead
    heir.rank = Math.min(heir.rank, old.firstRank ?? old.rank)
  }
  end(world, old, 'superseded')
  settle(world)
}

export function nextReady(world: World, names?: string[]): Job[] {
  const ready = world.jobs.filter(
    (job) => stateOf(world, job) === 'ready' && (!names || names.includes(job.name ?? '')),
  )
  return sortedBy(ready, (job) => [job.priority, job.rank, job.number])
}

/** With no `leaseMs`, pops. */
export function take(world: World, count: number, names?: string[], leaseMs?: number): Job[] {
  const { rateLimit, concurrency = Infinity } = world.settings
  const taken: Job[] = []
  while (taken.length < count && world.pausedUntil <= world.now) {
    const recent = world.deliveries.filter((time) => time > world.now - (rateLimit?.per ?? 0))
    const running = world.jobs.filter((job) => job.status === 'reserved')
    const [job] = nextReady(world, names)
    if (!job || recent.length >= (rateLimit?.max ?? Infinity)) break
    if (leaseMs && running.length >= concurrency) break
    if (rateLimit) world.deliveries.push(world.now)
    taken.push(job)
    job.attempt++
    job.status = 'reserved'
    job.keepsHead = job.group !== undefined
    if (leaseMs) job.leaseEnds = world.now + leaseMs
    else ack(world, job)
  }
  return taken
}

export function held(job: Job, attempt: number): Job {
  return job.status === 'reserved' && job.attempt === attempt ? job : refuse('LEASE_LOST')
}

export function ack(world: World, job: Job, result?: string): void {
  end(world, job, 'done')
  job.result = result
  job.isKept = true
  settle(world)
}

export function release(world: World, job: Job, delayMs: number): void {
  if (job.successor !== undefined) return void supersede(world, job)
  job.status = 'waiting'
  if (delayMs === 0) return
  job.firstRank ??= job.rank
  job.rank = world.now + delayMs
  setEta(world, job, job.rank)
  if (job.isSlot) leaveGroup(job)
}

export function fail(world: World, job: Job, delayMs: number | 'never'): void {
  job.lostItsHolder = false
  const isLast = ++job.failures >= (job.maxAttempts ?? DEFAULT_MAX_ATTEMPTS) || delayMs === 'never'
  if (isLast && job.successor === undefined) end(world, job, 'failed')
  else release(world, job, Number(delayMs))
  settle(world)
}

export function cancel(world: World, job: Job): void {
  const running = predecessorOf(world, job)
  if (running && job.key !== undefined) world.keys.set(job.key, running.number)
  if (job.status === 'done') job.isKept = false
  else end(world, job, 'cancelled')
  settle(world)
}

export function reschedule(world: World, job: Job, eta: number): void {
  setEta(world, job, eta)
  setRank(job, eta)
  settle(world)
}

function canRetry(world: World, job: Job): boolean {
  const mayRun = !hasLostParent(world, job) && !isCircular(world, job, job.after)
  return mayRun && (job.status === 'failed' || job.status === 'waiting')
}

function revive(world: World, job: Job): void {
  job.failures = 0
  if ((job.expires ?? 0) <= world.now) job.expires = undefined
}

export function retry(world: World, job: Job | undefined, item?: string): void {
  if (!job) refuse('NOT_FOUND')
  if (!canRetry(world, job)) refuse('INVALID_ARGUMENT')
  if (job.status === 'failed') revive(world, job)
  job.status = 'waiting'
  job.item = item ?? job.item
  job.rank = job.firstRank ?? job.rank
  job.firstRank = undefined
  if (!job.isDue) setRank(job, Math.min(job.rank, rankNow(world)))
  setEta(world, job, Math.min(job.eta, job.rank, world.now))
  settle(world)
}

export function retryAll(world: World): number {
  const job = world.jobs.find((each) => each.status === 'failed' && canRetry(world, each))
  if (!job) return 0
  if (job.isDue || job.attempt) retry(world, job)
  else {
    revive(world, job)
    job.status = 'waiting'
    if (!job.keepsHead && !job.inOrder) leaveGroup(job)
    settle(world)
  }
  return 1 + retryAll(world)
}

export function clear(world: World, state?: string): number {
  const jobs = world.jobs.filter(
    (job) => stateOf(world, job) === (state ?? stateOf(world, job) ?? ''),
  )
  if (state) {
    for (const job of jobs.toReversed()) cancel(world, job)
    return jobs.length
  }
  world.keys.clear()
  for (const job of world.jobs) {
    end(world, job, 'cleared')
    job.isKept = false
  }
  return jobs.length
}

export function configure(world: World, changes: { [Name in keyof Settings]: unknown }): void {
  for (const [name, value] of Object.entries(changes)) {
    Object.assign(world.settings, { [name]: value ?? undefined })
  }
  if (!world.settings.rateLimit) world.deliveries = []
  for (const job of world.jobs) {
    if (job.status === 'failed' && !blocksGroup(world, job)) leaveGroup(job)
  }
  settle(world)
}

export function schedule(world: World, name: string, slots: Slots, options: Options): void {
  const { every, past = world.now } = slots
  const old = world.schedules.get(name)
  const isSame = old?.every === every && old.past === slots.past
  const nextAt = isSame ? old.nextAt : world.now + every - ((world.now - past) % every)
  world.schedules.set(name, { ...slots, nextAt, item: `j"${name}"`, options })
}

/** Does what has fallen due. */
export function runTimers(world: World): void {
  const dueBy = (timeOf: (job: Job) => number | undefined): Job[] => {
    const due = world.jobs.filter((job) => (timeOf(job) ?? Infinity) <= world.now)
    return sortedBy(due, (job) => [timeOf(job) as number, job.number])
  }
  for (const job of dueBy((each) => (each.status === 'reserved' ? each.leaseEnds : undefined))) {
    fail(world, job, job.failures && job.lostItsHolder ? (job.backoff ?? 0) : 0)
    job.lostItsHolder = true
  }
  for (const job of dueBy((each) => each.expires)) {
    if (job.status === 'waiting') end(world, job, 'failed')
    settle(world)
  }
  for (const job of world.jobs) setEta(world, job, job.eta)
  settle(world)
  const byName = [...world.schedules].sort(([a], [b]) => (a < b ? -1 : 1))
  for (const [, each] of sortedBy(byName, ([, { nextAt }]) => [nextAt])) {
    if (each.nextAt > world.now || lengthOf(world) >= (world.settings.maxLength ?? Infinity))
      continue
    const latest = world.now - ((world.now - each.nextAt) % each.every)
    add(world, each.item, { ...each.options, eta: latest, isSlot: true })
    each.nextAt = latest + each.every
  }
}
