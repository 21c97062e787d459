import { fromWireError, invalid, messageOf, QueueError } from '@dueq/core/errors.ts'
import type { Bytes } from '@dueq/core/storage/store.ts'
import type { Grant } from '../access/grant.ts'
import { type Enrolment, REGISTRY_NAME } from '../object/registry.ts'
import type { NamePage } from '../wire/names.ts'
import { FinalError } from './final-error.ts'
import { Overloaded } from './overload.ts'
import { QueueSocket } from './socket.ts'

/** No request from outside has this host, even if a Worker passes one on to the object. */
export const SOCKET_URL = 'https://dueq.invalid/socket'

/** The binding of a `QueueObject` or a subclass, such as `env.QUEUES`. */
export interface QueueNamespace {
  getByName(name: string): unknown
}

/** What dueq asks of a `QueueObject`. */
export interface QueueStub {
  dueqCall(frame: Bytes, grant?: Grant): Promise<Bytes>
  dueqEnrol(enrolment: Enrolment): Promise<void>
  dueqCheck(): Promise<void>
  dueqNames(prefix: string, cursor?: string): Promise<NamePage>
  fetch(request: Request): Promise<Response>
}

export function checkNamespace(namespace: unknown): asserts namespace is QueueNamespace {
  if (typeof (namespace as Partial<QueueNamespace> | null)?.getByName === 'function') return
  throw invalid('namespace must be the Durable Object binding of a QueueObject, like env.QUEUES.')
}

/** A stub is tied to one request, and broken by any exception. */
export function objectNamed(namespace: QueueNamespace, name: string): QueueStub {
  return namespace.getByName(name) as QueueStub
}

/** A `QueueError` only if the exception shows that the call never ran. */
function explain(error: unknown): unknown {
  const message = messageOf(error)
  if (/does not (implement the method|support RPC)|SQL is not enabled/.test(message)) {
    return invalid(`The binding must be of a QueueObject with SQLite storage: ${message}`)
  }
  // An object that was reset for want of memory or time is `overloaded` too, and may have committed.
  const isTurnedAway = Object(error).overloaded && /overloaded/i.test(message)
  return isTurnedAway ? new Overloaded(error) : error
}

/** For calls with no effect, of which any failure can be called "unavailable". */
function unreachable(error: unknown): never {
  const explained = explain(error)
  if (explained instanceof QueueError) throw explained
  const message = `The queue's object could not be reached: ${messageOf(error)}`
  throw new QueueError('UNAVAILABLE', message, { cause: error })
}

/** What the runtime adds to an exception from a Durable Object. */
interface ObjectError {
  retryable?: boolean
  overloaded?: boolean
  remote?: boolean
  durableObjectReset?: boolean
}

/**
 * What became of a call that threw. Only the exception itself, given back, has it sent again: when
 * the runtime calls it `retryable`, or the object has started afresh and can say how the call ended.
 */
async function diagnose(error: unknown, namespace: QueueNamespace, name: string): Promise<unknown> {
  const inDoubt = (last: unknown): FinalError =>
    new FinalError('OUTCOME_UNKNOWN', `The queue's object failed: ${messageOf(last)}`, {
      cause: last,
    })
  const { retryable, overloaded }: ObjectError = Object(error)
  if (overloaded) return inDoubt(error)
  if (retryable) return error
  try {
    // An object that can start answers this, with a refusal, and does nothing.
    await objectNamed(namespace, name).dueqCall(new Uint8Array())
    return error
  } catch (second) {
    const again: ObjectError = Object(second)
    if (again.retryable && !again.overloaded) return error
    const isFromObject = again.remote || again.durableObjectReset
    if (!isFromObject || messageOf(second) !== messageOf(error)) return inDoubt(second)
    // It does not depend on the call, so the first was thrown before the queue saw the call too.
    const message = `The queue's object cannot start: ${messageOf(error)}`
    return new FinalError('UNAVAILABLE', message, { cause: error })
  }
}

/** Rejects as `Transport.send` does. */
export async function callObject(
  namespace: QueueNamespace,
  name: string,
  frame: Bytes,
  { grant, stub = objectNamed(namespace, name) }: { grant?: Grant; stub?: QueueStub } = {},
): Promise<Bytes> {
  try {
    return await stub.dueqCall(frame, grant)
  } catch (error) {
    const explained = explain(error)
    throw explained instanceof QueueError ? explained : await diagnose(error, namespace, name)
  }
}

export function readRegistry(
  namespace: QueueNamespace,
  prefix: string,
  cursor: string | undefined,
): Promise<NamePage> {
  return objectNamed(namespace, REGISTRY_NAME).dueqNames(prefix, cursor).catch(unreachable)
}

/** The caller's end of a new socket, not yet accepted. */
export async function upgrade(
  namespace: QueueNamespace,
  name: string,
  grant: Grant,
): Promise<WebSocket> {
  const headers = { upgrade: 'websocket', 'dueq-grant': JSON.stringify(grant) }
  const request = new Request(SOCKET_URL, { headers })
  const response = await objectNamed(namespace, name).fetch(request).catch(unreachable)
  if (response.webSocket) return response.webSocket
  if (response.status === 503) throw fromWireError(await response.json(), name)
  throw invalid("The object's fetch must pass requests that are not its own to super.fetch.")
}

/** A socket on which a Worker can wait for notices, while the object hibernates. */
export async function openWatchSocket(
  namespace: QueueNamespace,
  name: string,
): Promise<QueueSocket> {
  const socket = await upgrade(namespace, name, { actions: ['consume', 'read'] })
  socket.accept()
  return new QueueSocket(socket, name)
}
