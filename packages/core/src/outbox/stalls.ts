import type { JobInfo } from '../api/job.ts'
import type { Queue } from '../api/queue.ts'
import { linkOf } from '../queue/create.ts'
import { listAll, listStates, UNFINISHED } from './holds.ts'
import { isDefaultLine } from './owners.ts'

// A refusal stops its own group and no other. But a request in a default line may wait, by `after`,
// for one in the stopped group, and would hold up its whole line until someone mends the refusal.

/** A look reads every waiting job, so a busy queue gets one now and then. */
const LOOK_AFTER_MS = 1000

/** Calls `unstall` soon after each change that may call for it. Returns a function that stops it. */
export function watchForStalls(
  queue: Queue<unknown>,
  report: (error: unknown) => void,
): () => void {
  const { clock, connection } = linkOf(queue)
  let cancel: (() => void) | undefined
  const look = (): void => {
    cancel = undefined
    unstall(queue).catch((error) => connection.closed.aborted || report(error))
  }
  const unsubscribe = queue.subscribe(({ failed, blocked }) => {
    if (failed > 0 && blocked > 0) cancel ??= clock.setTimer(look, LOOK_AFTER_MS)
  })
  return () => {
    unsubscribe()
    cancel?.()
  }
}

/** Sends the requests that a refusal has stranded to the back of their line, in their order. */
export async function unstall(queue: Queue<unknown>): Promise<void> {
  const failed = await listAll(queue, 'failed', ({ group }) => !isDefaultLine(group))
  if (failed.length === 0) return
  const unfinished = await listStates(queue, UNFINISHED, () => true)
  const jobs = [...failed, ...unfinished].sort((a, b) => (a.id < b.id ? -1 : 1))
  const stranded = findStranded(jobs)
  const waiting = jobs.filter(({ state, group }) => state === 'blocked' && isDefaultLine(group))
  for (const name of new Set(waiting.map(({ group }) => group))) {
    const line = waiting.filter(({ group }) => group === name).sort((a, b) => a.eta - b.eta)
    const moving = line.filter(({ id }) => stranded.has(id))
    const areLast = line.slice(line.length - moving.length).every(({ id }) => stranded.has(id))
    if (areLast) continue
    const eta = Math.max(linkOf(queue).clock.now(), line.at(-1)?.eta ?? 0) + 1
    await Promise.all(moving.map(({ id }) => queue.reschedule(id, eta)))
  }
}

/** The ids of those that cannot go until a failed one is mended. `jobs` are in push order. */
function findStranded(jobs: JobInfo[]): Set<string> {
  const isUnderWay = ({ state, attempt }: JobInfo): boolean =>
    state === 'reserved' || state === 'ready' || (state === 'delayed' && attempt > 0)
  const live = new Set(jobs.filter(isUnderWay).map(({ group }) => group))
  const stopped = new Set<string | undefined>()
  const stranded = new Set<string>()
  for (const { id, state, group, after = [] } of jobs) {
    if (stopped.has(group) || after.some((parent) => stranded.has(parent))) stranded.add(id)
    const stopsGroup = state === 'failed' || (state === 'blocked' && stranded.has(id))
    if (stopsGroup && group && !isDefaultLine(group) && !live.has(group)) stopped.add(group)
  }
  return stranded
}
