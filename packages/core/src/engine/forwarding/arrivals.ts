import { QueueError } from '../../errors.ts'
import { payloadBytes } from '../../items/payload.ts'
import type { ForwardedJob, ForwardedParent } from '../../protocol/forwarding.ts'
import type { Payload } from '../../protocol/messages.ts'
import { itemBytes, loadItem } from '../item-storage.ts'
import { DEFAULT_PRIORITY, type JobPolicy, type JobRecord } from '../job-record.ts'
import { isEnding } from '../jobs.ts'
import { addJob, type NewJob } from '../rules/adding.ts'
import { aliasTo } from '../rules/aliases.ts'
import { follow } from '../rules/dependencies.ts'
import { joinGroup } from '../rules/groups.ts'
import { rankAt } from '../rules/placement.ts'
import type { Transaction } from '../transaction.ts'

/**
 * A smaller difference between the two clocks is taken for the time that the batch took. A slow
 * batch then passes for a slow clock, which lengthens a wait but never cuts one short.
 */
const LEAST_SKEW_MS = 1000

/**
 * Adds the jobs of one batch. Their sender may have no right but to push, so an id that it names
 * is used only if nothing here has it or ever will.
 */
export class Arrivals {
  /** No later job of the source is ranked before this, whatever its clock has done since. */
  lastRank: number
  readonly #tx: Transaction
  readonly #lineage: string
  /** How far the sender's clock is behind this one. */
  readonly #skewMs: number
  readonly #aliases = new Map<string, string>()

  constructor(tx: Transaction, lineage: string, lastRank: number, sentAt = tx.now) {
    this.#skewMs = Math.abs(tx.now - sentAt) < LEAST_SKEW_MS ? 0 : tx.now - sentAt
    this.#tx = tx
    this.#lineage = lineage
    this.lastRank = lastRank
  }

  /** Returns the id of the job that stands for it here. */
  async add(job: ForwardedJob, payload: Payload): Promise<string> {
    const tx = this.#tx
    const found = await tx.jobs.trace(job.id)
    if (found && !isEnding(found) && (await this.#isCopyOf(found, payload))) return job.id
    const keepsId = !found && !tx.pendingSeqOf(job.id)
    const spec = await this.#specOf(job, keepsId ? job.id : this.#newId())
    const id = await addJob(tx, payload, spec)
    const held = await tx.jobs.find(id)
    if (!job.isDelayed || job.holdsPlace) this.lastRank = spec.origin.rank
    if (held && id === spec.origin.id) {
      if (job.holdsPlace) await this.#holdPlace(held)
    } else {
      await this.#markAbsorber(id, job)
      if (keepsId) await aliasTo(tx, job.id, id)
    }
    if (id !== job.id || !held) this.#aliases.set(job.id, id)
    return id
  }

  /** A source that was restored from a backup sends again what it had not sent by then. */
  async #isCopyOf(held: JobRecord, payload: Payload): Promise<boolean> {
    if (held.source !== this.#lineage || itemBytes(held.item) !== payloadBytes(payload))
      return false
    const own = await loadItem(this.#tx, held.item)
    if (typeof payload === 'string') return own === payload
    return own instanceof Uint8Array && own.every((byte, at) => byte === payload[at])
  }

  async #specOf(job: ForwardedJob, id: string): Promise<NewJob & Required<Pick<NewJob, 'origin'>>> {
    const tx = this.#tx
    const { keepsOutcome, isDelayed, holdsPlace, waitMs, isExpiryRelative } = job
    // A wait keeps its length whatever the two clocks say, and a time that was named stays as it is.
    const shift = (time: number, isRelative: unknown): number =>
      time + (isRelative ? this.#skewMs : 0)
    // No more than the whole wait is left, though the sender's clock stepped back before `sentAt`.
    const waitEnds = tx.now + (waitMs ?? Infinity)
    const eta = isDelayed ? Math.min(shift(job.eta, waitMs), waitEnds) : undefined
    const expires = job.expires === undefined ? undefined : shift(job.expires, isExpiryRelative)
    // What is due there is like a push with no time here.
    const sentRank = shift(job.rank, !isDelayed || waitMs || holdsPlace)
    const ownRank = Math.min(sentRank, isDelayed && !holdsPlace ? waitEnds : tx.now)
    const rank = Math.max(rankAt(tx, ownRank), this.lastRank)
    const createdAt = shift(job.createdAt, true)
    const times = { createdAt, rank, eta: eta ?? Math.min(shift(job.eta, true), tx.now) }
    const origin = { id, ...times, source: this.#lineage, keepsOutcome }
    const { partition } = tx.meta
    const policy: Partial<JobPolicy> = { ...job.policy }
    // Every job is sent with a priority, but a replacement that was given none must keep the old one.
    if (policy.priority === DEFAULT_PRIORITY && !job.resetsPriority) delete policy.priority
    const spec = { policy, eta, waitMs, expires, isExpiryRelative, partition, origin }
    if (!job.parents?.length) return spec
    const after: string[] = []
    for (const parent of job.parents) after.push(await this.#idOf(parent))
    return { ...spec, policy: { ...policy, after } }
  }

  async #idOf({ id, receipt, result }: ForwardedParent): Promise<string> {
    if (result !== undefined) return this.#doneWith(result ?? undefined)
    const ownId = (receipt ? undefined : this.#aliases.get(id)) ?? id
    if ((await follow(this.#tx, ownId)).found) return ownId
    throw new QueueError(
      'NOT_FOUND',
      `It waits for job ${id}, which went to another queue, was cleared from this one, or ended ` +
        'too long ago. Cancel it, or push it again without that job in after.',
    )
  }

  /** Keeps the result of a parent that was done at the sender, under an id that no job has. */
  async #doneWith(result: string | undefined): Promise<string> {
    const id = this.#newId()
    await this.#tx.outcomes.save(id, { ended: 'done', result })
    return id
  }

  #newId(): string {
    return this.#tx.idFor(this.#tx.nextSeq())
  }

  /** The job that had the key is the one that later dependants will ask about. */
  async #markAbsorber(id: string, { keepsOutcome }: ForwardedJob): Promise<void> {
    const { jobs } = this.#tx
    const found = await jobs.trace(id)
    if (!found) return
    if (isEnding(found)) {
      if (keepsOutcome) await this.#tx.outcomes.save(id, { ...found, lasts: true })
      return
    }
    found.source ??= ''
    found.keepsOutcome ||= keepsOutcome
    jobs.save(found)
  }

  async #holdPlace(job: JobRecord): Promise<void> {
    if (job.state !== 'delayed' || job.group === undefined) return
    await joinGroup(this.#tx, job)
    this.#tx.jobs.save(job)
  }
}
