import { invalid, messageOf, QueueError } from '../errors.ts'
import type { Destination } from '../protocol/fields.ts'
import type { ForwardOptions } from './types.ts'

/** Gives the destination that is in force at the moment of the call. */
export type AskDestination = () => Destination | Promise<Destination>

export function destinationAsker(to: string, askOwner: ForwardOptions['owner']): AskDestination {
  if (!askOwner) return () => ({ to })
  return async () => {
    const owner = await (async () => askOwner())().catch((cause) => {
      throw new QueueError('UNAUTHORIZED', `owner threw: ${messageOf(cause)}`, { cause })
    })
    if (owner === undefined || owner === null || owner === '') {
      const message = 'Nobody is signed in, so no job can be pushed or forwarded.'
      throw new QueueError('UNAUTHORIZED', message)
    }
    if (typeof owner === 'string') return { to, owner }
    throw invalid(`An owner must be text, such as a user's id; got a ${typeof owner}.`)
  }
}
