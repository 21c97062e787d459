import { invalid, QueueError } from '../errors.ts'
import type { OperationOf } from '../protocol/operations.ts'
import type { Link } from '../queue/link.ts'
import { EXPORT_VERSION, type Fields, type Header, isObject, takeValue } from './format.ts'

export function checkHeader(fields: Fields): Header {
  const { version, id, settings, paused, schedules = [] } = fields
  if (typeof version === 'number' && version > EXPORT_VERSION) {
    throw new QueueError(
      'NEWER_FORMAT',
      `The export has version ${version}, and this dueq reads ${EXPORT_VERSION}. Upgrade dueq.`,
    )
  }
  const isWhole =
    (version === 1 || version === EXPORT_VERSION) &&
    typeof id === 'string' &&
    isObject(settings) &&
    (paused === false || isObject(paused)) &&
    Array.isArray(schedules) &&
    schedules.every(isObject)
  if (isWhole) return fields as unknown as Header
  throw invalid('The header needs version, id, settings and paused, as they were exported.')
}

/**
 * Adds any schedules and, if `withSettings`, the settings and the pause, where the queue has none
 * of its own. Says whether the queue's `maxLength` is the one that these jobs already lived under.
 */
export async function applyHeader(
  link: Link,
  header: Header,
  withSettings: boolean | undefined,
): Promise<boolean> {
  const { connection } = link
  const stats = await connection.call({ op: 'stats' })
  // A queue that is in use is not to be paused or throttled by the jobs of one device.
  const isWanted = withSettings ?? stats.totals.pushed === 0
  const { shards: _, ...exported } = header.settings
  const settings = isWanted ? { ...exported, ...stats.settings } : stats.settings
  if (isWanted) await connection.call({ op: 'configure', settings })
  if (isWanted && header.paused && !stats.paused) {
    await connection.call({ ...header.paused, op: 'pause' })
  }
  for (const fields of header.schedules ?? []) await addSchedule(link, fields)
  return settings.maxLength !== undefined && settings.maxLength === exported.maxLength
}

/** Adds an exported schedule, unless the queue has one of that name. */
export function addSchedule({ connection }: Link, fields: Fields): Promise<void> {
  const item = takeValue(fields, 'item')
  const { dueq: _kind, name, options, nextAt: _next, ...timing } = fields
  const operation = { ...timing, ...(options as object), schedule: name, item, ifAbsent: true }
  return connection.call({ ...operation, op: 'schedule' } as OperationOf<'schedule'>)
}
