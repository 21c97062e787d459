import type { JobInfo } from '../api/job.ts'
import type { Queue } from '../api/queue.ts'
import type { StoredRequest } from './api.ts'
import type { ExchangeContext } from './exchange.ts'
import { listStates, type Note } from './holds.ts'
import { isAnonymous, UNOWNED } from './owners.ts'

/** The URL whose value a request changes, if its method says so. A range is only part of one. */
export function targetOf({ method, url, headers }: StoredRequest): string | undefined {
  return ['PUT', 'PATCH', 'DELETE'].includes(method) && !headers['content-range'] ? url : undefined
}

/**
 * Cancels the failed requests that a later PUT or DELETE has overwritten, as `replace` would have.
 * If one of them were retried, the old value would be written last.
 */
export class Overwrites {
  readonly #context: ExchangeContext
  /** By id and revision. To read an item is to read its body, so each is read once. */
  readonly #storedTargets = new Map<string, string | undefined>()

  constructor(context: ExchangeContext) {
    this.#context = context
  }

  /** Call it when the server has applied `request`, which is that of `job` as it was sent. */
  async cancelEarlier(job: Pick<JobInfo, 'id' | 'name'>, request: StoredRequest): Promise<void> {
    const { queue, options } = this.#context
    const url = targetOf(request)
    if (url === undefined || request.method === 'PATCH') return
    const isCandidate = (old: JobInfo): boolean =>
      old.id < job.id &&
      old.error !== undefined &&
      (old.name === job.name || (old.name === UNOWNED && !isAnonymous(old, options)))
    // One that has been retried meanwhile is behind this one in its line, or held in another.
    const [failed, retried] = await Promise.all([
      listStates(queue, ['failed'], isCandidate),
      oldestWaiting(queue, job.id),
    ])
    for (const old of [...failed, ...retried.filter(isCandidate)]) {
      if ((await this.#targetOfJob(old)) === url) await queue.cancel(old.id)
    }
  }

  async #targetOfJob({
    id,
    revision,
    state,
    after,
    progress,
  }: JobInfo): Promise<string | undefined> {
    const { queue, options } = this.#context
    const { target } = (progress ?? {}) as Note
    if (target?.revision === revision) return target.url
    // One that was corrected and retried is the user's last word.
    if (revision > 0 && state !== 'failed') return undefined
    // Its stored URL may be one that `prepare` has yet to fill in.
    if (after && options.prepare) return undefined
    const key = `${id} ${revision}`
    if (!this.#storedTargets.has(key)) {
      const job = await queue.get(id)
      this.#storedTargets.set(key, job && targetOf(job.item))
    }
    return this.#storedTargets.get(key)
  }
}

/** The waiting jobs that may be older than `id`, without reading a long line of newer ones. */
async function oldestWaiting(queue: Queue<unknown>, id: string): Promise<JobInfo[]> {
  const first = (state: 'ready' | 'delayed') => queue.list({ state, items: false, limit: 20 })
  const jobs = (await Promise.all([first('ready'), first('delayed')])).flatMap((page) => page.jobs)
  // Blocked jobs are listed by id.
  for (let limit = 1, cursor: string | undefined; ; limit = 1000) {
    const page = await queue.list({ state: 'blocked', items: false, limit, cursor })
    jobs.push(...page.jobs)
    cursor = page.cursor
    if (cursor === undefined || page.jobs.some((job) => job.id > id)) return jobs
  }
}
