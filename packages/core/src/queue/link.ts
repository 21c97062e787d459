import type { Codec } from '../api/options.ts'
import type { Destination, WirePushOptions } from '../protocol/fields.ts'
import type { WatchLevel } from '../protocol/messages.ts'
import type { Clock } from '../time/clock.ts'
import type { Connection } from './connection.ts'
import type { Waiters } from './waiters.ts'
import type { Watcher } from './watcher.ts'

/** What the parts of one `Queue` share. */
export interface Link {
  readonly name: string
  readonly connection: Connection
  readonly watcher: Watcher
  readonly waiters: Record<WatchLevel, Waiters>
  readonly clock: Clock
  readonly codec: Codec<unknown> | undefined
  /** The push options given to `openQueue`. */
  readonly pushDefaults: WirePushOptions | undefined
  /** Set while a forwarder runs: where a job that is pushed now is to go. */
  destination?: () => Destination | Promise<Destination>
  /** For errors that no call can throw. */
  report(error: unknown): void
  /** How many leases and large items the engine may hold for this session, for `close` to free. */
  holdings: number
}
