import type { Codec, LocalQueueOptions } from '../api/options.ts'
import type { Queue } from '../api/queue.ts'
import { inQueue, invalid } from '../errors.ts'
import { checkQueueName } from '../names.ts'
import type { WirePushOptions } from '../protocol/fields.ts'
import type { Transport } from '../protocol/transport.ts'
import { type Random, randomId, systemRandom } from '../random.ts'
import { systemClock } from '../time/clock.ts'
import { checkFunction, checkOptions, reportTo, toWire } from './arguments.ts'
import { ClientQueue } from './client-queue.ts'
import { Connection } from './connection.ts'
import type { Link } from './link.ts'
import { Waiters } from './waiters.ts'
import { Watcher } from './watcher.ts'

const OPTIONS = [
  'timeZone',
  'delay',
  'priority',
  'name',
  'group',
  'inOrder',
  'groupFailure',
  'expires',
  'maxAttempts',
  'backoff',
  'wait',
  'lease',
  'settings',
  'codec',
  'onError',
  'clock',
] as const

/** 124 random bits: whoever knows a session's id can read its receipt. */
const SESSION_DRAWS = 4

/**
 * What every `openQueue` is made of. An entry point takes out its own options, and gives the way
 * to its engine. `connect` must not fail for want of the platform: the first call reports that.
 */
export function createQueue<T>(
  name: string,
  options: LocalQueueOptions<T>,
  connect: (session: string) => Transport,
  random: Random = systemRandom,
): Queue<T> {
  checkQueueName(name)
  try {
    const {
      wait,
      lease,
      settings,
      codec,
      clock = systemClock,
      ...rest
    } = checkOptions(options, OPTIONS)
    const { onError = (error: unknown): void => console.error(error), ...pushOptions } = rest
    checkFunction(onError, 'onError')
    if (codec !== undefined) checkCodec(codec)
    const push = toWire<WirePushOptions>(pushOptions, 'options')

    const session = randomId(random, SESSION_DRAWS)
    const route = { name, clock, transport: connect(session) }
    const report = (error: unknown): void => reportTo(onError, error)
    const connection = new Connection({
      ...route,
      session,
      report,
      settings: toWire(settings, 'settings'),
    })
    connection.timeZone = push.timeZone ?? undefined
    const watcher = new Watcher(connection)
    const pushDefaults = Object.keys(push).length > 0 ? push : undefined
    const link: Link = {
      name,
      connection,
      watcher,
      waiters: { hints: new Waiters(watcher, 'hints'), events: new Waiters(watcher, 'events') },
      clock,
      codec,
      pushDefaults,
      report,
      holdings: 0,
    }
    return new ClientQueue<T>(link, { wait, lease })
  } catch (error) {
    throw inQueue(error, name)
  }
}

/** The inside of a queue, for helpers that speak the protocol. */
export function linkOf(queue: object): Link {
  if (queue instanceof ClientQueue) return queue.link
  throw invalid('Expected a queue from openQueue.')
}

function checkCodec(codec: Codec<unknown>): void {
  if (typeof codec?.name !== 'string' || codec.name === '') throw invalid('A codec needs a name.')
  checkFunction(codec.encode, 'codec.encode')
  checkFunction(codec.decode, 'codec.decode')
}
