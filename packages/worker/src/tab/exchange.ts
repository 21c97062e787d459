import type { Dialer, Line } from './line.ts'
import { listenToPage, type PageListener, whenReturned } from './page.ts'

/** A queue's part in the exchange. */
export interface Member {
  /** The page is being left. The member must let go of whatever it holds, before it returns. */
  depart(isCached: boolean): void
  /** The page has been hidden, shown, frozen or resumed. */
  tellState(isFrozen: boolean): void
}

const exchanges = new Map<Dialer, Exchange>()

/** The one line that the queues of a tab share, dialled again whenever it breaks. */
export class Exchange implements PageListener {
  readonly #dialer: Dialer
  readonly #members = new Set<Member>()
  readonly #stopListening = listenToPage(this)
  #line: Line | undefined
  #dialling: Promise<Line> | undefined

  static join(dialer: Dialer, member: Member): Exchange {
    const exchange = exchanges.get(dialer) ?? new Exchange(dialer)
    exchanges.set(dialer, exchange)
    exchange.#members.add(member)
    // Fetches the engine's code now: by the first call, the network may be gone.
    exchange.connect().catch(() => {})
    return exchange
  }

  private constructor(dialer: Dialer) {
    this.#dialer = dialer
  }

  async connect(): Promise<Line> {
    if (this.#line?.isBroken === false) return this.#line
    this.#dialling ??= this.#dial().finally(() => {
      this.#dialling = undefined
    })
    return this.#dialling
  }

  leave(member: Member): void {
    this.#members.delete(member)
    if (this.#members.size > 0) return
    exchanges.delete(this.#dialer)
    this.#stopListening()
    this.#line?.break()
  }

  onHide(isCached: boolean): void {
    for (const member of this.#members) member.depart(isCached)
    // A page that holds or awaits a lock is not cached.
    if (isCached) this.#line?.retire()
  }

  onReturn(): void {
    this.#line?.break()
  }

  onBackground(): void {
    for (const member of this.#members) member.tellState(false)
  }

  onFreeze(): void {
    for (const member of this.#members) member.tellState(true)
    // A frozen engine would only pile up the other engines' messages.
    if (this.#line?.kind === 'direct') this.#line.break()
  }

  onWake(): void {
    for (const member of this.#members) member.tellState(false)
    void this.#line?.service.wakeUp()
  }

  async #dial(): Promise<Line> {
    await whenReturned()
    this.#line = await this.#dialer.dial()
    if (this.#members.size === 0) this.#line.break()
    return this.#line
  }
}
