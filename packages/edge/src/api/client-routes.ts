import { invalid, QueueError } from '@dueq/core/errors.ts'
import * as field from '@dueq/core/protocol/fields.ts'
import { checkBatch } from '@dueq/core/protocol/validate.ts'
import * as v from 'valibot'
import { actionsIn, WATCH_ACTIONS } from '../access/grant.ts'
import { ACTIONS } from '../access/token.ts'
import { callObject, readRegistry, upgrade } from '../remote/stub.ts'
import { decodeOutline, FRAME_TYPE, MAX_FRAME_BYTES } from '../wire/frame.ts'
import type { NamePage } from '../wire/names.ts'
import { POLL_MS, SUBPROTOCOL } from '../wire/socket-messages.ts'
import { grantFor, protocolsOf } from './caller.ts'
import { readInput } from './input.ts'
import { wantedNotices } from './notices.ts'
import type { QueueVisit, Visit } from './visit.ts'

// The routes that dueq/client uses.

/** How many pages of names one request looks through for one that its caller may see. */
const MAX_HIDDEN_PAGES = 20
/** Only a batch says which actions it needs. A larger one is read once its caller has any. */
const MAX_UNJUDGED_BYTES = 64 * 1024

const watchQuery = v.strictObject({
  level: v.picklist(['hints', 'events'], "must be 'hints' or 'events'"),
  instance: v.optional(field.text(64)),
  commit: v.optional(field.integer(0, Number.MAX_SAFE_INTEGER)),
})

export const namesQuery = v.strictObject({
  prefix: v.optional(field.text(256)),
  cursor: v.optional(field.text(256)),
})

/** Passes a frame on whole. The object checks each of its operations against the grant. */
export async function batch(visit: QueueVisit): Promise<Response> {
  const { request, caller, namespace, queue } = visit
  const isSmall = Number(request.headers.get('content-length') ?? Infinity) <= MAX_UNJUDGED_BYTES
  const early = isSmall ? undefined : await grantFor(caller, queue, ACTIONS)
  const frame = await visit.readBody(MAX_FRAME_BYTES)
  const outline = decodeOutline(frame)
  checkBatch(outline)
  const grant = early ?? (await grantFor(caller, queue, actionsIn(outline)))
  const reply = await callObject(namespace, queue, frame, { grant })
  return new Response(reply, { headers: { 'content-type': FRAME_TYPE } })
}

export async function socket({ request, caller, namespace, queue }: QueueVisit): Promise<Response> {
  const isUpgrade = request.headers.get('upgrade')?.toLowerCase() === 'websocket'
  if (!isUpgrade || !protocolsOf(request).includes(SUBPROTOCOL)) {
    throw invalid(`This route opens a WebSocket with the subprotocol ${SUBPROTOCOL}.`)
  }
  const webSocket = await upgrade(namespace, queue, await grantFor(caller, queue, ACTIONS))
  // Node drops a socket on a compressed message of several MiB. The runtime compresses unless it
  // is offered an extension that it does not know, and then it agrees to none.
  const headers = { 'sec-websocket-protocol': SUBPROTOCOL, 'sec-websocket-extensions': 'identity' }
  return new Response(null, { status: 101, webSocket, headers })
}

/** A long-poll for the next notice. It takes nothing, so a caller that has gone loses nothing. */
export async function watch(visit: QueueVisit): Promise<Response> {
  const { level, instance, commit } = readInput(watchQuery, new URL(visit.request.url))
  await grantFor(visit.caller, visit.queue, [WATCH_ACTIONS[level]])
  const after = commit === undefined ? undefined : { instance, commit }
  const until = Date.now() + POLL_MS
  for await (const notice of wantedNotices(visit, { level, after, until, isWanted: () => true })) {
    return Response.json(notice)
  }
  return new Response(null, { status: 204 })
}

export async function names({ request, caller, namespace }: Visit): Promise<Response> {
  let { prefix = '', cursor } = readInput(namesQuery, new URL(request.url))
  if (!(await caller.mayList(prefix))) throw caller.refusal('read')
  for (let pages = 0; pages < MAX_HIDDEN_PAGES; pages++) {
    const page = await readRegistry(namespace, prefix, cursor)
    const mayRead = await Promise.all(page.queues.map((name) => caller.may(name, 'read')))
    const queues = page.queues.filter((_, at) => mayRead[at])
    cursor = page.cursor
    if (queues.length === 0 && cursor !== undefined) continue
    // A cursor is a name, so it has to be one that the caller may see.
    return Response.json({ queues, cursor: cursor && queues.at(-1) } satisfies NamePage)
  }
  throw new QueueError(
    'TOO_LARGE',
    'There are too many other queues to look through. Give a prefix.',
  )
}
