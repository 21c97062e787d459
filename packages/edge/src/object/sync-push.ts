import type { Time } from '@dueq/core/api/job.ts'
import type { PushOptions } from '@dueq/core/api/options.ts'
import { DEFAULT_PRIORITY } from '@dueq/core/engine/job-record.ts'
import { resolveOptions } from '@dueq/core/engine/rules/push-options.ts'
import { invalid, type QueueError } from '@dueq/core/errors.ts'
import { encodeError } from '@dueq/core/items/error.ts'
import type { Operation, OperationOf } from '@dueq/core/protocol/operations.ts'
import { checkOperation } from '@dueq/core/protocol/validate.ts'
import { toPushOptions } from '@dueq/core/queue/arguments.ts'
import type { Link } from '@dueq/core/queue/link.ts'
import { pushOperation } from '@dueq/core/queue/pushing.ts'

type Push = OperationOf<'push'>

const dateOf = (time: number | undefined): Date | undefined =>
  time === undefined ? undefined : new Date(time)

/** A push that the engine will get later, with its options checked and its times worked out now. */
export function syncPush(link: Link, item: unknown, given: Time | PushOptions | undefined): Push {
  if (typeof given === 'function') throw invalid('Options must be an object.')
  const operation = pushOperation(link, [item], given)
  if (operation instanceof Promise) {
    operation.catch(() => {})
    throw invalid('pushSync cannot wait for a Blob to be read. Give it the bytes, or use push.')
  }
  checkOperation(operation)
  const { options = {}, defaults } = operation
  const spec = resolveOptions(options, { now: Date.now(), timeZone: 'UTC' }, defaults)
  const { inOrder, group, replace } = { ...spec.defaults, ...spec.policy }
  // A replacement may get its group from the job that it replaces.
  if (inOrder && group === undefined && !replace) throw invalid('inOrder needs a group.')
  const times = toPushOptions({ eta: dateOf(spec.eta), expires: dateOf(spec.expires) })
  // With no time, a delay of 0 keeps a default one from applying.
  const delay = spec.eta === undefined ? 0 : undefined
  return { ...operation, options: { ...options, ...times, delay } }
}

/** Keeps the item of a push that the engine has refused, since its caller is past hearing of it. */
export function asFailedJob({ items, options = {}, defaults }: Push, error: QueueError): Operation {
  const now = Date.now()
  const {
    priority = DEFAULT_PRIORITY,
    name,
    group,
    maxAttempts,
    backoff,
  } = policyOf(options, defaults)
  const job = {
    ...{ id: crypto.randomUUID(), state: 'failed' as const, error: { ...encodeError(error) } },
    ...{ priority, name, group, maxAttempts, backoff, createdAt: now, eta: now, order: 0 },
  }
  return { op: 'restore', jobs: [job], items, ignoreMaxLength: true }
}

function policyOf(options: NonNullable<Push['options']>, defaults: Push['defaults']) {
  const untimed = { ...options, eta: undefined, expires: undefined }
  const fallback = { ...defaults, expires: undefined }
  const spec = resolveOptions(untimed, { now: Date.now(), timeZone: 'UTC' }, fallback)
  return { ...spec.defaults, ...spec.policy }
}
