import { missed, NoticeFeed } from '@dueq/core/engine/notices.ts'
import { toWireError } from '@dueq/core/errors.ts'
import type { Notice, WatchLevel } from '@dueq/core/protocol/messages.ts'
import { checkUnexpired, type Grant } from '../access/grant.ts'
import type { ObjectMessage, Position } from '../wire/socket-messages.ts'
import type { Sleeper, WakeLine } from './wake-line.ts'

/** All that is known of a socket after the object has hibernated. */
export interface Attachment {
  grant: Grant
  openedAt: number
  watch?: {
    id: number
    level: WatchLevel
    /** Whether notices were waiting for an `ack`. Hibernation forgets them. */
    isBehind?: boolean
    /** The queue of the last notice, or `''` for none. Absent before the first. */
    instance?: string
  }
}

type Watch = NonNullable<Attachment['watch']>

/** No queue is here, so the next notice is sent whatever it says, and with its events. */
const BEFORE_HIBERNATION: Position = { instance: '', commit: -1 }

/** The object's side of one socket. */
export class Peer implements Sleeper {
  readonly socket: WebSocket
  readonly state: Attachment
  isCalling = false
  readonly #line: WakeLine
  #feed: NoticeFeed | undefined
  #onAck: (() => void) | undefined
  #hasLostEvents: boolean
  /** A hint from the line waits for the `ack` of the last, as other notices do. */
  #hint: 'sent' | 'owed' | undefined

  constructor(socket: WebSocket, line: WakeLine) {
    this.#line = line
    this.socket = socket
    this.state = socket.deserializeAttachment()
    const { watch } = this.state
    this.#hasLostEvents = watch?.isBehind === true
    if (watch) this.#feed = this.#feedFor(watch, BEFORE_HIBERNATION)
  }

  /** Whether it is owed a notice, even if nothing more happens. */
  get hasLostEvents(): boolean {
    return this.#hasLostEvents
  }

  /** Sets the watch, which hears nothing until it is started. */
  setWatch(watch: Attachment['watch']): void {
    this.state.watch = watch
    this.#feed = undefined
    this.#onAck = undefined
    this.#hasLostEvents = false
    this.#hint = undefined
    this.#line.delete(this)
    this.socket.serializeAttachment(this.state)
  }

  startWatch(first: Notice, after: Position | undefined): void {
    const { watch } = this.state
    if (watch && after) this.#setInstance(watch, after)
    if (watch) this.#feed = this.#feedFor(watch, after)
    this.offer(first)
  }

  failWatch(error: unknown): void {
    const id = this.state.watch?.id
    this.setWatch(undefined)
    if (id !== undefined) this.#say({ type: 'error', id, error: toWireError(error) })
  }

  offer(notice: Notice): void {
    if (!this.#feed) return
    if (this.#onAck) this.#setBehind(true)
    const events = this.#hasLostEvents ? [missed(), ...notice.events] : notice.events
    this.#hasLostEvents = false
    this.#feed.offer({ ...notice, events })
  }

  acknowledge(): void {
    if (this.#hint === 'owed') this.#line.add(this)
    this.#hint = undefined
    const onAck = this.#onAck
    this.#onAck = undefined
    if (onAck) this.#setBehind(false)
    onAck?.()
  }

  wake(notice: Notice): boolean {
    const { watch } = this.state
    if (!watch || this.socket.readyState !== WebSocket.OPEN) return false
    this.#hint = this.#hint ? 'owed' : 'sent'
    if (this.#hint === 'owed') return false
    this.#tell(watch, { ...notice, stats: undefined, events: [] })
    return true
  }

  /** A socket may close at any moment, and its caller then asks again. */
  send(message: string | Uint8Array<ArrayBuffer>): void {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(message)
  }

  #feedFor(watch: Watch, after: Position | undefined): NoticeFeed {
    const listener = (notice: Notice): unknown => {
      if (this.state.watch !== watch) return
      this.#setBehind(false)
      // A consumer must hear at once that its queue has gone, or a job has been taken from it.
      const isSameQueue = watch.instance === '' || watch.instance === notice.instance
      const isOnlyHint = watch.level === 'hints' && isSameQueue && notice.events.length === 0
      this.#setInstance(watch, notice)
      if (isOnlyHint) return this.#line.add(this)
      this.#line.delete(this)
      this.#tell(watch, notice)
      return new Promise<void>((resolve) => {
        this.#onAck = resolve
      })
    }
    return new NoticeFeed(watch.level, listener, after)
  }

  #tell(watch: Watch, notice: Notice): void {
    try {
      checkUnexpired(this.state.grant)
    } catch (error) {
      this.failWatch(error)
      return
    }
    this.#say({ type: 'notice', id: watch.id, notice })
  }

  #setInstance(watch: Watch, { instance = '' }: Position): void {
    if (watch.instance === instance) return
    watch.instance = instance
    this.socket.serializeAttachment(this.state)
  }

  #setBehind(isBehind: boolean): void {
    const { watch } = this.state
    if (!watch || Boolean(watch.isBehind) === isBehind) return
    watch.isBehind = isBehind
    this.socket.serializeAttachment(this.state)
  }

  #say(message: ObjectMessage): void {
    this.send(JSON.stringify(message))
  }
}
