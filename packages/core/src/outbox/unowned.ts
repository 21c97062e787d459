import type { JobInfo } from '../api/job.ts'
import type { ExchangeContext } from './exchange.ts'
import { listStates, Trouble, UNFINISHED } from './holds.ts'
import { isAnonymous, isDefaultLine, ownerOfJob, scopeTo, UNOWNED } from './owners.ts'

/**
 * Keeps the order of requests across an app's gaining an `owner`. Those that it queued before then
 * are in lines of their own, which the user's new requests would overtake.
 */
export class UnownedBacklog {
  readonly #context: ExchangeContext
  #isEmpty: boolean

  constructor(context: ExchangeContext) {
    this.#context = context
    this.#isEmpty = isAnonymous({ name: UNOWNED }, context.options)
  }

  /** Throws `Trouble` if an unowned request must go before this one. */
  async admit(job: Pick<JobInfo, 'id' | 'name' | 'group'>): Promise<void> {
    const owner = ownerOfJob(job)
    if (this.#isEmpty || owner === undefined) return
    const isUnowned = ({ name }: JobInfo): boolean => name === UNOWNED
    const backlog = await listStates(this.#context.queue, UNFINISHED, isUnowned)
    this.#isEmpty = backlog.length === 0
    const line = backlog.filter(
      ({ id, group }) => id < job.id && scopeTo(owner, group) === job.group,
    )
    // A default line that is only blocked waits for a stopped group, and lets others pass.
    const isAhead = ({ state, attempt, group }: JobInfo): boolean =>
      state === 'delayed' ? attempt > 0 : state !== 'blocked' || !isDefaultLine(group)
    if (line.some(isAhead)) throw new Trouble('app', 'It waits for an earlier request.')
  }
}
