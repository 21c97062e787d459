import { invalid, QueueError } from '@dueq/core/errors.ts'
import type { Notice } from '@dueq/core/protocol/messages.ts'
import { check } from '@dueq/core/protocol/validate.ts'
import type { Bytes } from '@dueq/core/storage/store.ts'
import * as v from 'valibot'
import { checkAllowed, type Grant, WATCH_ACTIONS } from '../access/grant.ts'
import { type CallerMessage, PING, PONG } from '../wire/socket-messages.ts'
import { type Attachment, Peer } from './peer.ts'
import { RecentEvents } from './recent-events.ts'
import { WakeLine } from './wake-line.ts'

/** Ten pings. A hidden tab's timers may run only once a minute. */
const SILENCE_MS = 5 * 60_000
const SWEEP_INTERVAL_MS = 10_000
const MAX_TEXT_CHARS = 1024
/** Sets dueq's sockets apart from any that a subclass accepts. */
const TAG = 'dueq'
const GOING_AWAY = 1001
const POLICY_VIOLATION = 1008

const whole = v.pipe(v.number(), v.safeInteger())
const callerMessage = v.variant('type', [
  v.strictObject({ type: v.picklist(['ack', 'unwatch']), id: whole }),
  v.strictObject({
    type: v.literal('watch'),
    id: whole,
    level: v.picklist(['hints', 'events']),
    after: v.optional(v.strictObject({ instance: v.optional(v.string()), commit: whole })),
  }),
])

export interface SocketHost {
  maxSockets(): number
  /** Never rejects. */
  call(frame: Bytes, grant: Grant): Promise<Bytes>
  /** Runs a round of the engine, which ends in a call of `announce`. */
  refresh(): Promise<void>
}

function parse(text: string): CallerMessage | undefined {
  try {
    if (text.length > MAX_TEXT_CHARS) throw invalid('The message is too long.')
    const message: unknown = JSON.parse(text)
    check(callerMessage, message, 'The message')
    return message
  } catch {
    return undefined
  }
}

/** The object's hibernating WebSockets, which carry batches in and notices out. */
export class Sockets {
  readonly #ctx: DurableObjectState
  readonly #host: SocketHost
  readonly #peers = new Map<WebSocket, Peer>()
  readonly #recent = new RecentEvents()
  readonly #line = new WakeLine()
  #latest: Notice | undefined
  #sweptAt = 0

  constructor(ctx: DurableObjectState, host: SocketHost) {
    this.#ctx = ctx
    this.#host = host
    ctx.setWebSocketAutoResponse(new WebSocketRequestResponsePair(PING, PONG))
    for (const socket of ctx.getWebSockets(TAG))
      this.#peers.set(socket, new Peer(socket, this.#line))
  }

  /** Returns the caller's end of a new socket. */
  accept(grant: Grant): WebSocket {
    this.#sweep()
    const limit = this.#host.maxSockets()
    if (this.#peers.size >= limit) {
      const message = `The queue has its ${limit} sockets and waiters. Close some, or raise maxSockets.`
      throw new QueueError('UNAVAILABLE', message)
    }
    const { 0: theirs, 1: ours } = new WebSocketPair()
    this.#ctx.acceptWebSocket(ours, [TAG])
    ours.serializeAttachment({ grant, openedAt: Date.now() } satisfies Attachment)
    this.#peers.set(ours, new Peer(ours, this.#line))
    return theirs
  }

  announce(notice: Notice): void {
    this.#latest = notice
    this.#recent.add(notice)
    this.#line.follow(notice)
    this.#sweep()
    for (const peer of this.#peers.values()) peer.offer(notice)
  }

  async hear(socket: WebSocket, data: string | ArrayBuffer): Promise<void> {
    const peer = this.#peers.get(socket)
    if (!peer) return
    if (typeof data !== 'string') return this.#call(peer, new Uint8Array(data))
    const message = parse(data)
    if (!message) return this.close(socket, POLICY_VIOLATION, 'That is not a dueq message.')
    if (message.type === 'watch') return this.#watch(peer, message)
    if (message.id !== peer.state.watch?.id) return
    if (message.type === 'unwatch') return peer.setWatch(undefined)
    peer.acknowledge()
    if (peer.hasLostEvents) await this.#host.refresh().catch((error) => peer.failWatch(error))
  }

  close(socket: WebSocket, code = 1000, reason?: string): void {
    if (this.#peers.delete(socket)) socket.close(code, reason)
  }

  async #call(peer: Peer, frame: Bytes): Promise<void> {
    if (peer.isCalling)
      return this.close(peer.socket, POLICY_VIOLATION, 'Send one batch at a time.')
    peer.isCalling = true
    const reply = await this.#host.call(frame, peer.state.grant)
    peer.isCalling = false
    peer.send(reply)
  }

  async #watch(peer: Peer, message: CallerMessage & { type: 'watch' }): Promise<void> {
    const { id, level, after } = message
    const watch = { id, level }
    peer.setWatch(watch)
    try {
      checkAllowed(peer.state.grant, WATCH_ACTIONS[level])
      this.#recent.keep()
      await this.#host.refresh()
      if (peer.state.watch !== watch) return
      const latest = this.#latest as Notice
      peer.startWatch({ ...latest, events: after ? this.#recent.since(after, latest) : [] }, after)
    } catch (error) {
      if (peer.state.watch === watch) peer.failWatch(error)
    }
  }

  /** Runs when the object is awake anyway, so that a dead socket needs no timer. */
  #sweep(): void {
    const now = Date.now()
    if (now < this.#sweptAt + SWEEP_INTERVAL_MS) return
    this.#sweptAt = now
    for (const [socket, { state }] of this.#peers) {
      const pingedAt = this.#ctx.getWebSocketAutoResponseTimestamp(socket)?.getTime()
      const usefulAt = Math.min(pingedAt ?? state.openedAt, state.grant.expiresAt ?? Infinity)
      if (usefulAt < now - SILENCE_MS) this.close(socket, GOING_AWAY, 'Silent or expired.')
    }
  }
}
