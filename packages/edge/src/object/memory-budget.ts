import { limitCache } from '@dueq/core/storage/page-cache.ts'

// An isolate has 128 MB for all of its objects. The queues in it together keep to this budget, which
// leaves room for the copies that are made of a frame or an item on its way.

const MIB = 2 ** 20
const TOTAL_BYTES = 60 * MIB
/** Neither use can take so much that the other stops. Two of the largest items can run at once. */
const SHARES = { frames: 40 * MIB, items: 34 * MIB }
/** An object is not told of its end, so what it held is forgotten once it has been silent this long. */
const SILENCE_MS = 60_000

/** `frames` are calls that wait for a commit, and `items` those of the jobs that are running. */
type Use = keyof typeof SHARES

/** By object, so that its next life replaces what it held. */
const holders = new Map<string, MemoryAccount>()

function heldInIsolate(): Record<Use, number> {
  const total = { frames: 0, items: 0 }
  const now = Date.now()
  for (const [id, { held, heardAt }] of holders) {
    if (heardAt < now - SILENCE_MS) holders.delete(id)
    else for (const use of ['frames', 'items'] as const) total[use] += held[use]
  }
  return total
}

/** One object's part of its isolate's budget. The page cache gets what none of them holds. */
export class MemoryAccount {
  readonly held: Record<Use, number> = { frames: 0, items: 0 }
  heardAt = 0
  readonly #id: string

  constructor(id: string) {
    this.#id = id
    holders.delete(id)
  }

  freeFor(use: Use): number {
    const total = heldInIsolate()
    return Math.min(SHARES[use] - total[use], TOTAL_BYTES - total.frames - total.items)
  }

  /** Give it a negative number to give bytes back, and 0 to show that the object lives. */
  take(use: Use, bytes: number): void {
    this.held[use] += bytes
    this.heardAt = Date.now()
    if (this.held.frames + this.held.items > 0) holders.set(this.#id, this)
    else holders.delete(this.#id)
    const { frames, items } = heldInIsolate()
    // A character can take two bytes.
    limitCache((TOTAL_BYTES - frames - items) / 2)
  }
}
