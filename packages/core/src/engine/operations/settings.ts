import type { StoredSettings } from '../../api/job.ts'
import { invalid, QueueError } from '../../errors.ts'
import type { WireSettings } from '../../protocol/fields.ts'
import { toMilliseconds } from '../../time/duration.ts'
import { resolveTime } from '../../time/eta.ts'
import { isRelative } from '../rules/push-options.ts'
import { clearStarts } from '../rules/throttle.ts'
import { trimDone } from '../rules/timers.ts'
import { walk } from '../rules/walks.ts'
import type { Transaction } from '../transaction.ts'
import type { Handler } from './handler.ts'

export const pause: Handler<'pause'> = (tx, { until, reason }, { timeZone }) => {
  const context = { now: tx.now, timeZone }
  const paused: { until?: number; reason?: string } = {}
  if (until !== undefined) paused.until = resolveTime(until, context, 'until')
  tx.meta.isPauseRelative =
    (until !== undefined && isRelative(until, paused.until as number, context)) || undefined
  if (reason !== undefined) paused.reason = reason
  tx.meta.paused = (paused.until ?? Infinity) > tx.now && paused
}

export const resume: Handler<'resume'> = (tx) => {
  tx.meta.paused = false
}

export const configure: Handler<'configure'> = async (tx, { settings }) => {
  await applySettings(tx, settings)
}

/** A setting in the program's code applies once, so that it does not undo a later `configure`. */
export async function applyOpeningSettings(tx: Transaction, given: WireSettings): Promise<void> {
  const openedWith = { ...tx.meta.openedWith }
  const changes: Record<string, unknown> = {}
  for (const [name, value] of Object.entries(given)) {
    if (value === undefined) continue
    if (openedWith[name] !== JSON.stringify(value)) changes[name] = value
    openedWith[name] = JSON.stringify(value)
  }
  tx.meta.openedWith = openedWith
  await applySettings(tx, changes)
}

async function applySettings(tx: Transaction, changes: WireSettings): Promise<void> {
  const before = tx.meta.settings
  if (changes.shards && before.shards) checkShards(tx, changes.shards)
  const given = { ...changes, keep: keepOf(changes.keep), rateLimit: rateOf(changes.rateLimit) }
  const settings: Record<string, unknown> = { ...before }
  for (const [name, value] of Object.entries(given)) {
    if (value === null) delete settings[name]
    else if (value !== undefined) settings[name] = value
  }
  tx.meta.settings = settings

  if (!settings.rateLimit) clearStarts(tx)
  await trimDone(tx)
  if (settings.groupFailure === 'continue' && before.groupFailure !== 'continue') {
    await walk(tx, { kind: 'unblock' })
  }
}

export function checkShards(tx: Transaction, count: number): void {
  const { shards } = tx.meta.settings
  if (!shards) throw new QueueError('NOT_FOUND', 'This queue is not a shard yet.')
  if (shards === count) return
  throw invalid(
    `This queue was made with ${shards} shards, not ${count}. ` +
      `Open it with ${shards}, or jobs would be stranded.`,
  )
}

function keepOf(keep: WireSettings['keep']): StoredSettings['keep'] | null {
  if (typeof keep === 'boolean') return keep ? {} : null
  if (!keep) return keep
  const stored: StoredSettings['keep'] = {}
  if (keep.age !== undefined) stored.age = toMilliseconds(keep.age, 'keep.age')
  if (keep.count !== undefined) stored.count = keep.count
  return stored
}

function rateOf(rateLimit: WireSettings['rateLimit']): StoredSettings['rateLimit'] | null {
  if (!rateLimit) return rateLimit
  const per = toMilliseconds(rateLimit.per, 'rateLimit.per')
  if (per === 0) throw invalid('rateLimit.per must be longer than 0.')
  return { max: rateLimit.max, per }
}
