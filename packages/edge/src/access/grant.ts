import { invalid, QueueError, toWireError } from '@dueq/core/errors.ts'
import type { Batch, Reply, WatchLevel } from '@dueq/core/protocol/messages.ts'
import { type Action, OPERATIONS, type Operation } from '@dueq/core/protocol/operations.ts'
import { checkBatch, operationName } from '@dueq/core/protocol/validate.ts'

/** What one caller may do to one queue. The API decides it, and the object enforces it. */
export interface Grant {
  actions: readonly Action[]
  expiresAt?: number
}

export const WATCH_ACTIONS: Record<WatchLevel, Action> = { hints: 'consume', events: 'read' }

/** The caller is known, and may not do this. */
export class Forbidden extends QueueError {
  constructor(message: string) {
    super('UNAUTHORIZED', message)
  }
}

export function lacks(action: Action): Forbidden {
  return new Forbidden(
    `The token does not give the "${action}" action on this queue. Check its queues and actions.`,
  )
}

export function checkUnexpired({ expiresAt = Infinity }: Pick<Grant, 'expiresAt'>): void {
  if (Date.now() < expiresAt) return
  throw new QueueError('UNAUTHORIZED', 'The token has expired. Give token a function to renew it.')
}

export function checkAllowed(grant: Grant, action: Action): void {
  checkUnexpired(grant)
  if (!grant.actions.includes(action)) throw lacks(action)
}

/** What is not an operation fails in the engine, and only the most trusted caller gets so far. */
function actionsOf(operation: unknown): Action[] {
  const name = operationName(operation)
  if (!name) return ['manage']
  // A queue has room for only so many destinations, so only a forwarder may name one.
  const forwards = name === 'push' && Object(operation).destination !== undefined
  return forwards ? ['push', 'consume'] : [OPERATIONS[name].action]
}

export function actionsIn({ operations, settings }: Batch): Action[] {
  const actions = new Set(operations.flatMap(actionsOf))
  if (settings !== undefined) actions.add('manage')
  return [...actions]
}

function refusalOf(operation: Operation, batch: Batch, grant: Grant): QueueError | undefined {
  const missing = actionsOf(operation).find((action) => !grant.actions.includes(action))
  if (missing) return lacks(missing)
  if (operation?.op !== 'abandon' || operation.holder === batch.session) return undefined
  return new Forbidden('A session can abandon only its own leases.')
}

/** Runs what `grant` allows of a batch from outside. Each other operation fails alone. */
export async function executeGranted(
  batch: unknown,
  grant: Grant,
  execute: (batch: Batch) => Promise<Reply>,
): Promise<Reply> {
  checkUnexpired(grant)
  checkBatch(batch)
  // The object's own sessions, and those of an Idempotency-Key, hold a colon.
  if (batch.session !== undefined && !/^[\w-]{1,64}$/.test(batch.session)) {
    throw invalid('session must be up to 64 letters and digits.')
  }
  if (batch.operations.length === 0) throw invalid('A batch needs at least one operation.')
  if (batch.settings !== undefined) checkAllowed(grant, 'manage')
  const refusals = batch.operations.map((operation) => refusalOf(operation, batch, grant))
  if (!refusals.some(Boolean)) return execute(batch)
  if (refusals.every(Boolean)) throw refusals[0]

  // A blank keeps the others in their places, by which a receipt knows them.
  const operations = batch.operations.map((each, at) => (refusals[at] ? ({} as Operation) : each))
  const reply = await execute({ ...batch, operations })
  if (reply.error) return reply
  const outcomes = reply.outcomes.map((outcome, at) =>
    refusals[at] ? { error: toWireError(refusals[at]) } : outcome,
  )
  return { ...reply, outcomes }
}
