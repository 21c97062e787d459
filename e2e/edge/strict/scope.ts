// Production's rules for a Durable Object, which local workerd leaves out. Each names its source:
// a path in github.com/cloudflare/workerd under src/workerd, or a page of developers.cloudflare.com.
import { AsyncLocalStorage } from 'node:async_hooks'

export const realNow = Date.now.bind(Date)

/** What the runtime knows of one life of an object. */
export class Life {
  /** The time that the object sees. Unset until it looks, or something happens. */
  now: number | undefined
  /** The time of the last event or I/O. */
  tickedAt = 0
  /** The scheduled time of the alarm that is ringing. */
  ringingAt: number | undefined
  subrequests = { external: 0, internal: 0 }
  /** How many calls lie between a client and the latest event. */
  depth = 0
  /** The object is evicted at the end of this many more steps. */
  stepsLeft = Infinity
  readonly ctx

  constructor(ctx) {
    this.ctx = ctx
  }

  tick() {
    this.now = realNow()
    this.tickedAt = this.now
  }

  /**
   * Only a new event tops up an object's limits (io/limit-enforcer.h, topUpActor). Its subrequests
   * count against the latest event, whichever caused them (io/io-context.h,
   * getCurrentIncomingRequest).
   */
  beginEvent(depth: number) {
    this.subrequests = { external: 0, internal: 0 }
    this.depth = depth
  }

  /**
   * An object can be shut down at any time, and is not told
   * (/durable-objects/concepts/durable-object-lifecycle/). A step is one use of its storage.
   */
  step() {
    if (--this.stepsLeft === 0) this.ctx.abort(EVICTED)
  }
}

export const EVICTED = 'evicted by the strict runtime'

/** The life that the running code belongs to. A stateless Worker has none. */
export const lives = new AsyncLocalStorage<Life>()

/** Has the clock catch up when some I/O ends. */
export function afterIo<T>(io: Promise<T>): Promise<T> {
  const life = lives.getStore()
  return io.finally(() => life?.tick())
}
