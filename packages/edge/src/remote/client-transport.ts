import { hasCode } from '@dueq/core/errors.ts'
import { EDGE_LIMITS } from '@dueq/core/limits.ts'
import type { Batch, Notice, Reply, WatchLevel } from '@dueq/core/protocol/messages.ts'
import type { Transport } from '@dueq/core/protocol/transport.ts'
import type { Bytes } from '@dueq/core/storage/store.ts'
import { systemClock } from '@dueq/core/time/clock.ts'
import { decodeReply, encodeFrame } from '../wire/frame.ts'
import type { Position } from '../wire/socket-messages.ts'
import { failureOf } from './doubt.ts'
import type { Confirm, Endpoint } from './endpoint.ts'
import { overloadGuard } from './overload.ts'
import { QueueSocket } from './socket.ts'

/** `'auto'` makes occasional calls by HTTP, and opens a socket to wait or when calls come fast. */
export type TransportChoice = 'auto' | 'http' | 'websocket'

/** A socket costs about two requests to open, and pays for itself after a few calls. */
const BUSY_CALLS = 4
const BUSY_GAP_MS = 500
/** An unused socket is closed after this long, so that it does not keep a process alive. */
const IDLE_MS = { auto: 1000, http: 0, websocket: 30_000 }
/** Where a socket could not be opened, HTTP serves for this long before the next try. */
const RETRY_SOCKET_MS = 20_000

/** The way to a queue through a `queueApi`: on a socket while one is open, else by requests. */
export class ClientTransport implements Transport {
  kind: 'http' | 'websocket' = 'http'
  readonly limits = EDGE_LIMITS
  readonly #endpoint: Endpoint
  readonly #name: string
  readonly #path: string
  readonly #choice: TransportChoice
  readonly #unlessResting = overloadGuard()
  #socket: QueueSocket | undefined
  #opening: Promise<void> | undefined
  #noSocketBefore = 0
  #cancelIdle: (() => void) | undefined
  #streak = { calls: 0, lastAt: 0 }
  /** A socket that ended during a batch may do so each time, as on a message too large for it. */
  #mustPost = false
  #isClosed = false

  constructor(endpoint: Endpoint, name: string, choice: TransportChoice) {
    this.#endpoint = endpoint
    this.#name = name
    this.#path = `/queues/${encodeURIComponent(name)}`
    this.#choice = typeof WebSocket === 'function' ? choice : 'http'
  }

  async send(
    batch: Batch,
    onGiveUp: (cleanUp: () => void) => void,
    confirm?: Confirm,
  ): Promise<Reply> {
    const frame = encodeFrame(batch)
    const giveUp = new AbortController()
    onGiveUp(() => giveUp.abort())
    try {
      // A socket keeps the token and cookies that opened it, which may be an earlier user's.
      if (confirm) return await this.#post(frame, giveUp.signal, confirm)
      if (this.#choice === 'websocket') await this.#connect()
      else if (this.#isBusy()) void this.#connect()
      giveUp.signal.throwIfAborted()
      return (
        (await this.#sendOnSocket(frame, giveUp.signal)) ?? (await this.#post(frame, giveUp.signal))
      )
    } catch (error) {
      this.#streak.calls = 0
      throw failureOf(batch, error)
    }
  }

  async watch(level: WatchLevel, listener: (notice: Notice) => void, signal: AbortSignal) {
    let after: Position | undefined
    const hear = (notice: Notice): void => {
      after = { instance: notice.instance, commit: notice.commit }
      listener(notice)
    }
    while (!signal.aborted) {
      await this.#connect()
      const socket = this.#socket
      if (socket?.isOpen) {
        this.kind = 'websocket'
        try {
          return await socket.watch(level, hear, signal, after)
        } catch (error) {
          // The socket's token may only have expired. A request, with a new one, has the last word.
          if (!hasCode(error, 'UNAUTHORIZED')) throw error
          this.#retire(socket)
        } finally {
          this.#closeWhenIdle(socket)
        }
      }
      const notice = await this.#poll(level, after, signal)
      if (notice) hear(notice)
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true
    this.#cancelIdle?.()
    this.#socket?.close()
  }

  /** `undefined` if the batch has to go by HTTP. */
  async #sendOnSocket(frame: Bytes, signal: AbortSignal): Promise<Reply | undefined> {
    const socket = this.#socket
    if (!socket?.isOpen || socket.isCalling || this.#mustPost) return undefined
    // A socket stays open for a while on a dead line, where a request can fail with certainty.
    if (Object(globalThis.navigator).onLine === false && this.#choice === 'auto') return undefined
    signal.onabort = () => socket.close()
    this.#mustPost = true
    const reply = await socket.send(frame)
    this.#mustPost = false
    this.kind = 'websocket'
    const isRefused = reply.error?.code === 'UNAUTHORIZED'
    if (isRefused) this.#retire(socket)
    this.#closeWhenIdle(socket)
    return isRefused ? undefined : reply
  }

  async #post(frame: Bytes, signal: AbortSignal, confirm?: Confirm): Promise<Reply> {
    const path = `${this.#path}/batch`
    const reply = await this.#unlessResting(() => this.#endpoint.post(path, frame, signal, confirm))
    this.#mustPost = false
    this.kind = 'http'
    return decodeReply(reply)
  }

  async #poll(level: WatchLevel, after: Position | undefined, signal: AbortSignal) {
    try {
      return await this.#endpoint.get<Notice>(`${this.#path}/watch`, { level, ...after }, signal)
    } catch (error) {
      // So it was not sockets that failed, but the line.
      this.#noSocketBefore = 0
      throw error
    }
  }

  #isBusy(): boolean {
    const now = Date.now()
    const { calls, lastAt } = this.#streak
    this.#streak = { calls: now - lastAt < BUSY_GAP_MS ? calls + 1 : 1, lastAt: now }
    return this.#streak.calls >= BUSY_CALLS
  }

  /** Opens a socket if none is open and one may be tried. It never rejects. */
  async #connect(): Promise<void> {
    if (this.#choice === 'http' || this.#socket?.isOpen || Date.now() < this.#noSocketBefore) return
    this.#opening ??= this.#open().finally(() => {
      this.#opening = undefined
    })
    await this.#opening
  }

  async #open(): Promise<void> {
    try {
      const socket = await this.#endpoint.openSocket(`${this.#path}/socket`)
      this.#socket = new QueueSocket(socket, this.#name)
      this.#closeWhenIdle(this.#socket)
    } catch {
      this.#noSocketBefore = Date.now() + RETRY_SOCKET_MS
    }
  }

  /** Uses it for nothing new. It closes once its batch has been answered and its watch has ended. */
  #retire(socket: QueueSocket): void {
    if (this.#socket === socket) this.#socket = undefined
  }

  #closeWhenIdle(socket: QueueSocket): void {
    const closeIfIdle = (): unknown => socket.isInUse || socket.close()
    if (this.#isClosed || socket !== this.#socket) closeIfIdle()
    else {
      this.#cancelIdle?.()
      this.#cancelIdle = systemClock.setTimer(closeIfIdle, IDLE_MS[this.#choice], true)
    }
  }
}
